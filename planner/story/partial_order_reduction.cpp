#include "planner/story/partial_order_reduction.hpp"

#include <algorithm>

namespace agley::story {
namespace {

using search::Positions;
using task::ActionId;
using task::Literal;

void mark_facts(std::span<const Literal> literals, boost::dynamic_bitset<std::uint64_t>& facts) {
  for (const Literal literal : literals) facts.set(literal.fact());
}

void mark_facts(const task::Condition& condition, boost::dynamic_bitset<std::uint64_t>& facts) {
  std::vector<Literal> mentioned;
  add_mentioned(condition, mentioned);
  mark_facts(mentioned, facts);
}

void mark_reads(const task::Rule& rule, boost::dynamic_bitset<std::uint64_t>& facts) {
  std::vector<Literal> read;
  add_read(rule, read);
  mark_facts(read, facts);
}

}  // namespace

PartialOrderReduction::PartialOrderReduction(SearchContext& context, const RankBound& rank_bound,
                                             std::span<const Positions> windows)
    : context_(context),
      rank_bound_(rank_bound),
      touches_(context.task().first_axiom),
      due_(context.task().first_axiom, 0) {
  for (ActionId action = 0; action < touches_.size(); ++action) {
    if (context.is_players(action) || windows[action] != 0) touches_[action] = touch_of(action);
  }
  for (std::uint32_t position = 0; position < context.plan().size(); ++position) find_due(position, windows);
}

PartialOrderReduction::Touch PartialOrderReduction::touch_of(ActionId action) const {
  const task::Task& task = context_.task();
  Touch touch{Facts(task.fact_count), Facts(task.fact_count)};
  add_cascade(action, false, touch);
  if (touch.may_end) add_cascade(action, true, touch);
  if (context_.is_players(action)) return touch;
  // Whether it could be explained, and what it earns, depend on its agents' intentions.
  for (const task::Intention& intention : task.intentions) {
    if (!task.rules[action].involves(intention.character)) continue;
    touch.reads.set(intention.held.fact());
    mark_facts(intention.goal, touch.reads);
  }
  return touch;
}

void PartialOrderReduction::add_cascade(ActionId action, bool past_endings, Touch& touch) const {
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  std::vector<task::RuleId> rules{action};
  Facts asserted(task.literal_count());
  Facts woken(task.rules.size());
  const auto assert_literal = [&](task::NodeId literal) {
    if (asserted.test_set(literal)) return;
    (past_endings ? touch.reads : touch.writes).set(Literal::from_index(literal).fact());
    for (const task::Waking& waking : task.woken[literal]) {
      if (!woken.test_set(waking.rule)) rules.push_back(waking.rule);
    }
  };
  while (!rules.empty()) {
    const task::RuleId rule = rules.back();
    rules.pop_back();
    if (!past_endings && rank_bound_.follows_the_end(task.rules[rule])) continue;
    mark_reads(task.rules[rule], touch.reads);
    for (const task::OperatorId op : graph.operators_of(rule)) {
      if (context_.motive_relevance().by_operator()[op] == 0) continue;
      touch.may_end |= rank_bound_.ends(op);
      if (past_endings || !rank_bound_.ends(op)) std::ranges::for_each(graph.outputs[op], assert_literal);
    }
  }
}

// The positions after which the action, or one of its reasons, is ruled out.
Positions PartialOrderReduction::last_chances(ActionId action) const {
  const auto ends_of = [](Positions positions) { return positions & ~(positions >> 1U); };
  Positions last = ends_of(context_.motive_relevance().of_action(action));
  for (const auto& gate : context_.relaxed().gates[action]) last |= ends_of(context_.motive_relevance().of_gate(gate));
  return last;
}

void PartialOrderReduction::find_due(std::uint32_t position, std::span<const Positions> windows) {
  Touch due = touches_[context_.plan()[position]];
  mark_facts(context_.goal(), due.reads);
  if (position + 1 < context_.spoilable_steps())
    mark_facts(context_.task().rules[context_.plan()[position + 1]].condition, due.reads);
  const auto make_due = [&](ActionId action) {
    due_[action] |= search::only(position);
    due.reads |= touches_[action].reads;
    due.writes |= touches_[action].writes;
  };

  std::vector<ActionId> others;
  for (ActionId action = 0; action < touches_.size(); ++action) {
    if (context_.is_players(action) || !search::contains(windows[action], position)) continue;
    const bool may_score = search::contains(rank_bound_.scoring_steps()[action], position);
    if (may_score) {
      for (const world::ObjectId agent : context_.task().rules[action].agents) {
        mark_facts(context_.witness_condition(agent), due.reads);
      }
    }
    if (may_score || touches_[action].may_end || search::contains(last_chances(action), position)) {
      make_due(action);
    } else {
      others.push_back(action);
    }
  }
  const auto joins = [&](ActionId action) {
    const Touch& touch = touches_[action];
    const bool interferes =
        touch.writes.intersects(due.reads) || touch.writes.intersects(due.writes) || touch.reads.intersects(due.writes);
    if (interferes) make_due(action);
    return interferes;
  };
  while (std::erase_if(others, joins) > 0) continue;
}

// False if the step cannot be taken, or ends the story.
bool PartialOrderReduction::advance(Arrival& arrival, ActionId action) {
  const VertexId from = arrival.vertex;
  if (!context_.allows(from, action)) return false;
  arrival.vertex = context_.step(from, action);
  arrival.won = rank_bound_.after(arrival.won, action, from, arrival.vertex);
  return !context_.is_too_dear(action, from, arrival.vertex) && !context_.is_over(arrival.vertex);
}

bool PartialOrderReduction::can_postpone_one(VertexId from, Goals won, std::span<const ActionId> steps) {
  boost::container::small_vector<Arrival, 8> arrivals{{from, won}};
  for (const ActionId action : steps) {
    arrivals.push_back(arrivals.back());
    if (!advance(arrivals.back(), action)) return false;
  }
  for (std::size_t late = steps.size() - 1; late-- > 0;) {
    Arrival arrival = arrivals[late];
    const auto take = [&](ActionId action) { return advance(arrival, action); };
    if (std::ranges::all_of(steps.subspan(late + 1), take) && take(steps[late]) && arrival == arrivals.back())
      return true;
  }
  return false;
}

}  // namespace agley::story
