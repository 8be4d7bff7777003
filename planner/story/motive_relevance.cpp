#include "planner/story/motive_relevance.hpp"

#include <algorithm>

#include "planner/task/chain_walk.hpp"

namespace agley::story {

using search::Positions;
using task::IntentionId;
using task::NodeId;
using task::OperatorId;

MotiveRelevance::MotiveRelevance(const task::Task& task, const task::RelaxedGraph& graph, task::StateView start,
                                 search::Timeline& timeline, search::Budget& budget)
    : task_(task), graph_(graph), timeline_(timeline), links_(task.intentions.size()) {
  std::vector<Positions> windows(graph.operator_count(), search::kAllPositions);
  timeline.run(start, 0);
  const OperatorId action_operators = graph.first_operator[task.first_axiom];
  do {
    fired_ = timeline.schedule().fired;
    std::vector<bool> acted_on(task.intentions.size(), false);
    for (task::ActionId action = 0; action < task.first_axiom; ++action) {
      for (const task::RelaxedGraph::Gate& gate : graph.gates[action]) {
        windows[gate.op] = 0;
        if ((of_gate(gate) & of_action(action)) != 0) acted_on[gate.intention] = true;
      }
    }
    for (IntentionId id = 0; id < task.intentions.size(); ++id) {
      if (acted_on[id] && budget.in_time()) trace_back(id, windows);
    }
    timeline.restrict(windows);
    timeline.run(start, 0);
  } while (!std::equal(fired_.begin(), fired_.begin() + action_operators, timeline.schedule().fired.begin()));
  fired_ = timeline.schedule().fired;
}

MotiveRelevance::MotiveRelevance(const task::Task& task, const task::RelaxedGraph& graph,
                                 const search::Timeline& timeline, std::vector<Positions> windows)
    : task_(task), graph_(graph), timeline_(timeline), fired_(std::move(windows)), links_(task.intentions.size()) {
  task::ChainWalk walk(task, graph);
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    walk.actions_serving(id, [](OperatorId /*op*/) { return std::optional(task::Firing{}); });
    for (NodeId literal = 0; literal < task.literal_count(); ++literal)
      links_[id].push_back(walk.has_met(task::Literal::from_index(literal)) ? search::kAllPositions : 0);
  }
}

void MotiveRelevance::trace_back(IntentionId intention, std::vector<Positions>& windows) {
  links_[intention].assign(task_.literal_count(), 0);
  const Positions achieved = timeline_.at(graph_.goal_nodes[intention]);
  for (const task::Literal end : graph_.chain_ends[intention]) rely(intention, end.index(), achieved);
  while (!open_.empty()) {
    const NodeId literal = open_.back();
    open_.pop_back();
    for (const OperatorId producer : graph_.producers[literal]) follow(intention, producer, literal, windows);
  }
}

void MotiveRelevance::link(IntentionId intention, NodeId literal, Positions positions) {
  Positions& linked = links_[intention][literal];
  if ((positions & ~linked) == 0) return;
  linked |= search::since(positions, timeline_.schedule().survives[literal]);
  open_.push_back(literal);
}

void MotiveRelevance::rely(IntentionId intention, NodeId literal, Positions positions) {
  positions &= timeline_.at(literal);
  if (positions == 0) return;
  link(intention, literal, positions);
  for (const task::RelaxedGraph::Order& order : graph_.orders[literal]) {
    if (order.character != task_.intentions[intention].character) continue;
    link(intention, order.delegation.index(), search::up_to_last(positions));
  }
}

void MotiveRelevance::follow(IntentionId intention, OperatorId producer, NodeId literal,
                             std::vector<Positions>& windows) {
  const task::RuleId rule = graph_.rule[producer];
  Positions positions = timeline_.schedule().firing_for(producer, links_[intention][literal]);
  if (positions != 0 && task_.is_action(rule)) {
    if (!task_.rules[rule].involves(task_.intentions[intention].character)) return;
    positions &= timeline_.at(task_.intentions[intention].held.index()) & timeline_.at(graph_.unmet_nodes[intention]);
    for (const task::RelaxedGraph::Gate& gate : graph_.gates[rule]) {
      if (gate.intention == intention) windows[gate.op] |= positions;
    }
  }
  if (positions == 0) return;
  for (const OperatorId op : graph_.operators_of(rule)) {
    for (const NodeId need : graph_.relies[op]) {
      if (need / 2 != literal / 2) rely(intention, need, positions & timeline_.fired(op));
    }
  }
}

}  // namespace agley::story
