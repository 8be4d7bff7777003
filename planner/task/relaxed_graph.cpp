#include "planner/task/relaxed_graph.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>

namespace agley::task {

class RelaxedGraphBuilder {
 public:
  RelaxedGraphBuilder(const Task& task, RelaxedGraph& graph) : task_(task), graph_(graph) {
    graph_.node_count_ = task.literal_count();
    graph_.state_facts_ = task.fact_count - static_cast<std::uint32_t>(task.fluents.size());
    const std::size_t operators = 2 * task.rules.size() + 2 * task.intentions.size();
    graph_.first_operator.reserve(task.rules.size() + 1);
    graph_.rule.reserve(operators);
    for (Lists<NodeId>* lists : {&graph_.inputs, &graph_.outputs, &graph_.relies})
      lists->reserve(operators, 2 * operators);
  }

  void add_intentions(const Motives& motives) {
    std::vector<Lists<Literal>::Entry> ends;
    std::vector<Lists<IntentionId>::Entry> served;
    for (IntentionId id = 0; id < task_.intentions.size(); ++id) {
      graph_.goal_nodes.push_back(node_for(task_.intentions[id].goal));
      graph_.unmet_nodes.push_back(node_for(task_.intentions[id].unmet));
      add_mentioned(task_.intentions[id].goal, relied_);
      for (const Literal literal : relied_) ends.emplace_back(id, literal);
      relied_.clear();
      if (id >= motives.size()) continue;
      for (const ActionId action : motives[id]) served.emplace_back(action, id);
    }
    std::vector<Lists<RelaxedGraph::Order>::Entry> orders;
    for (const Delegation& delegation : task_.delegations) {
      for (const Literal asked : delegation.literal)
        orders.push_back({asked.index(), {delegation.character, delegation.fact}});
      for (const IntentionId own : delegation.intentions) ends.emplace_back(own, delegation.fact);
    }
    graph_.orders = {task_.literal_count(), orders};
    graph_.chain_ends = {task_.intentions.size(), ends};
    served_ = {task_.first_axiom, served};
  }

  void add_rule(RuleId id, bool recursive) {
    const Rule& rule = task_.rules[id];
    graph_.first_operator.emplace_back(graph_.operator_count());
    inputs_.clear();
    add_inputs(rule.condition, inputs_);
    if (id < task_.first_axiom && !served_[id].empty()) add_gates(id);
    // An axiom fires only if it changes something, and a derived fact is an event only if it changes.
    const bool is_derived = id >= task_.first_derived;
    if (!task_.is_action(id) && rule.effects.size() == 1 && rule.effects[0].updates.empty() &&
        rule.effects[0].literals.size() == 1) {
      add_input(!rule.effects[0].literals[0], inputs_);
    }
    add_mentioned(rule.condition, relied_);
    if (rule.varying_cost) {
      add_read(*rule.varying_cost, relied_);
      add_weighed(*rule.varying_cost);
    }
    for (const Effect& effect : rule.effects) {
      if (effect.when.is_empty()) add_outputs(effect);
    }
    end_operator(id);

    const std::size_t shared = inputs_.size();
    for (const Effect& effect : rule.effects) {
      if (effect.when.is_empty()) continue;
      inputs_.resize(shared);
      // Facts that hold each other up in a circle can all fall at once, which no order of operators would find.
      if (!recursive || effect.literals.front().positive()) add_inputs(effect.when, inputs_);
      if (is_derived) inputs_.push_back((!effect.literals.front()).index());
      add_mentioned(effect.when, relied_);
      add_outputs(effect);
      end_operator(id);
    }
    if (!task_.beliefs || task_.beliefs->side_effects[id].empty()) return;
    inputs_.resize(shared);
    for (const Literal literal : task_.beliefs->side_effects[id]) outputs_.push_back(literal.index());
    end_operator(id);
  }

  NodeId node_for(const Condition& condition) {
    Nodes inputs;
    add_inputs(condition, inputs);
    if (inputs.size() == 1) return inputs.front();
    const NodeId node = graph_.node_count_++;
    computed_.emplace_back(std::move(inputs), node);
    return node;
  }

  void finish() {
    graph_.first_operator.emplace_back(graph_.operator_count());
    for (auto& [action, gate] : gates_) gate.op = gate.op + graph_.operator_count();
    graph_.gates = {task_.first_axiom, gates_};
    for (auto& [inputs, node] : computed_) {
      inputs_ = std::move(inputs);
      outputs_.push_back(node);
      end_operator(kNoRule);
    }
    graph_.consumers = invert(graph_.inputs);
    graph_.producers = invert(graph_.outputs);
  }

 private:
  using Nodes = world::InlineVector<NodeId, 8>;

  // Nothing says what may change a belief that only perception reads, so it is taken for granted.
  void add_input(Literal literal, Nodes& inputs) const {
    const BeliefFact* belief = task_.beliefs ? task_.beliefs->find(literal.fact()) : nullptr;
    if (belief == nullptr || belief->use != BeliefFact::Use::Perception) inputs.push_back(literal.index());
  }

  void add_inputs(const Condition& condition, Nodes& inputs) {
    for (const Literal literal : condition.literals) add_input(literal, inputs);
    for (const Choice& choice : condition.choices) {
      if (choice.met) continue;
      const NodeId node = inputs.emplace_back(graph_.node_count_++);
      for (const Condition& option : choice.options) {
        Nodes option_inputs;
        add_inputs(option, option_inputs);
        computed_.emplace_back(std::move(option_inputs), node);
      }
    }
    for (const Comparison& comparison : condition.comparisons) {
      const NodeId node = inputs.emplace_back(graph_.node_count_++);
      graph_.tests.push_back({node, comparison});
      for (const Literal helper : comparison.helped_by) {
        const NodeId change = task_.is_movement(helper.fact()) ? NodeId(helper.index()) : gained(helper);
        computed_.emplace_back(Nodes{change}, node);
      }
    }
  }

  // The node for a literal's having become true. One that is true from the start cannot raise a sum by staying so.
  NodeId gained(Literal literal) {
    const auto [entry, added] = gained_.try_emplace(literal.index(), graph_.node_count_);
    if (!added) return entry->second;
    const NodeId node = graph_.node_count_++;
    const NodeId was_false = graph_.node_count_++;
    const Quantity lacking = weighted_sum(0, {{.when = {.literals = {!literal}}, .amount = {.constant = 1}}});
    graph_.tests.push_back({was_false, {.left = lacking, .relation = Comparison::Relation::Above}});
    computed_.emplace_back(Nodes{(!literal).index()}, was_false);
    computed_.emplace_back(Nodes{was_false, literal.index()}, node);
    return node;
  }

  // An amount needs none of the facts that it weighs, but they matter: so each leads to an input that is always met.
  void add_weighed(const Quantity& amount) {
    std::vector<Literal> read;
    add_read(amount, read);
    std::erase_if(read, [&](Literal literal) { return task_.is_movement(literal.fact()); });
    if (read.empty()) return;
    const NodeId node = inputs_.emplace_back(graph_.node_count_++);
    computed_.emplace_back(Nodes{}, node);
    for (const Literal literal : read) computed_.emplace_back(Nodes{literal.index()}, node);
  }

  void add_gates(ActionId action) {
    for (const ObjectId agent : task_.rules[action].agents) {
      const NodeId node = inputs_.emplace_back(graph_.node_count_++);
      for (const IntentionId id : served_[action]) {
        if (task_.intentions[id].character != agent) continue;
        gates_.push_back({action, {id, static_cast<OperatorId>(computed_.size())}});
        Nodes needs{task_.intentions[id].held.index()};
        if (!task_.beliefs) needs.push_back(graph_.unmet_nodes[id]);
        computed_.emplace_back(std::move(needs), node);
      }
    }
  }

  void add_outputs(const Effect& effect) {
    for (const Literal literal : effect.literals) outputs_.push_back(literal.index());
    for (const Update& update : effect.updates) {
      const bool known = update.relative && update.amount.kind == Quantity::Kind::Constant;
      const Literal rise(task_.fluents[update.fluent].movement, true);
      if (!known || update.amount.constant > 0) outputs_.push_back(rise.index());
      if (!known || update.amount.constant < 0) outputs_.push_back((!rise).index());
      if (update.amount.kind == Quantity::Kind::Constant) continue;
      add_read(update.amount, relied_);
      add_weighed(update.amount);
    }
  }

  void end_operator(RuleId rule) {
    graph_.rule.push_back(rule);
    graph_.inputs.push_back(inputs_);
    graph_.outputs.push_back(outputs_);
    outputs_.clear();
    for (const Literal literal : relied_) outputs_.push_back(literal.index());
    graph_.relies.push_back(outputs_);
    outputs_.clear();
    relied_.clear();
  }

  Lists<OperatorId> invert(const Lists<NodeId>& nodes) const {
    std::vector<Lists<OperatorId>::Entry> entries;
    entries.reserve(nodes.item_count());
    for (OperatorId op = 0; op < nodes.size(); ++op) {
      for (const NodeId node : nodes[op]) entries.emplace_back(node, op);
    }
    return {graph_.node_count_, entries};
  }

  const Task& task_;
  RelaxedGraph& graph_;
  Lists<IntentionId> served_;  // by action
  std::vector<Lists<RelaxedGraph::Gate>::Entry> gates_;
  Nodes inputs_;
  Nodes outputs_;
  std::vector<Literal> relied_;
  std::vector<std::pair<Nodes, NodeId>> computed_;
  boost::unordered_flat_map<NodeId, NodeId> gained_;  // by literal
};

RelaxedGraph::RelaxedGraph(const Task& task, std::span<const Condition* const> queries, const Motives& motives) {
  RelaxedGraphBuilder builder(task, *this);
  builder.add_intentions(motives);
  for (RuleId id = 0; id < task.first_derived; ++id) builder.add_rule(id, false);
  for (const Stratum& stratum : task.strata) {
    for (RuleId id = stratum.first; id < stratum.last; ++id) builder.add_rule(id, stratum.recursive);
  }
  for (const Condition* query : queries) query_nodes.push_back(builder.node_for(*query));
  builder.finish();
}

}  // namespace agley::task
