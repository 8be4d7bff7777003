#include "planner/search/cheapest_plan.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "planner/search/open_list.hpp"
#include "planner/search/relevance.hpp"
#include "planner/search/search_graph.hpp"
#include "planner/search/unsettled.hpp"

namespace agley::search {
namespace {

using world::ActionId;

class CheapestSearch {
 public:
  CheapestSearch(const Subtask& subtask, const world::Condition& goal, std::vector<Cost> prices, Budget& budget,
                 Thrift thrift)
      : subtask_(subtask),
        goal_(subtask.translate(goal)),
        prices_(std::move(prices)),
        budget_(budget),
        relaxed_(subtask.task(), std::array<const world::Condition*, 1>{&goal_}),
        usable_(relaxed_.operator_count(), 1),
        estimator_(subtask.task(), relaxed_, prices_,
                   thrift == Thrift::Cheapest ? RelaxedPlanner::Combine::Largest : RelaxedPlanner::Combine::Sum),
        space_(subtask.task()),
        graph_(space_.add(subtask.start(), 0), {}) {
    std::vector<ActionId> all(subtask.task().first_axiom);
    std::iota(all.begin(), all.end(), 0);
    space_.offer(all);
  }

  Plan run() {
    std::vector<ActionId> actions;
    for (enqueue_changes(); !open_.empty(); enqueue_changes()) {
      const OpenList::Entry entry = open_.pop();
      const SearchGraph::Node node = graph_.node(entry.node);
      if (entry.priority != node.cost + estimates_[entry.node]) continue;
      if (holds(goal_, space_.state(node.vertex))) return plan_to(entry.node);
      if (!budget_.spend(space_.bytes() + graph_.bytes() + open_.bytes())) break;
      space_.applicable(node.vertex, actions);
      for (const ActionId action : actions) {
        graph_.link(entry.node, action, static_cast<std::int32_t>(prices_[action]),
                    space_.step(node.vertex, action, false), {});
      }
    }
    return {.outcome = budget_.ended() ? Outcome::OutOfBudget : Outcome::Impossible};
  }

 private:
  static constexpr Cost kUnknown = -1;

  void enqueue_changes() {
    estimates_.resize(graph_.size(), kUnknown);
    graph_.take_changes([&](SearchGraph::Index index) {
      const SearchGraph::Node& node = graph_.node(index);
      Cost& estimate = estimates_[index];
      if (estimate == kUnknown) {
        if (!budget_.in_time()) return;
        estimator_.explore(space_.state(node.vertex), usable_, relaxed_.query_nodes[0]);
        estimate = estimator_.cost(relaxed_.query_nodes[0]);
      }
      if (estimate != kUnreachable) open_.push({node.cost + estimate, estimate, index});
    });
    if (budget_.ended()) open_ = {};
  }

  Plan plan_to(SearchGraph::Index node) const {
    Plan plan{Outcome::Solved, graph_.actions_of(graph_.edges_to(node)), graph_.node(node).cost};
    for (ActionId& action : plan.steps) action = subtask_.original(action);
    return plan;
  }

  const Subtask& subtask_;
  world::Condition goal_;
  std::vector<Cost> prices_;
  Budget& budget_;
  world::RelaxedGraph relaxed_;
  std::vector<Positions> usable_;
  RelaxedPlanner estimator_;
  StateSpace space_;
  SearchGraph graph_;
  OpenList open_;
  std::vector<Cost> estimates_;
};

}  // namespace

Reach reach_towards(const world::Grounding& grounding, world::StateView start, const world::Condition& goal,
                    std::span<const PricedAction> allowed) {
  const world::RelaxedGraph& graph = grounding.relaxed();
  Reach useful(grounding, start);
  Reach everything = useful;
  for (const PricedAction& priced : allowed) everything.allow(priced.action);
  Schedule schedule(graph);
  for (world::OperatorId op = 0; op < graph.operator_count(); ++op) schedule.fired[op] = everything.fired(op) ? 1 : 0;

  Relevance relevance(grounding.task(), graph, schedule);
  std::vector<world::Literal> mentioned;
  add_mentioned(goal, mentioned);
  for (const world::Literal literal : mentioned) relevance.want(literal.index());
  const std::vector<Positions> relevant = relevance.finish();
  for (const PricedAction& priced : allowed) {
    if (relevant[priced.action] != 0) useful.allow(priced.action);
  }
  return useful;
}

Plan cheapest_plan(const world::Grounding& grounding, world::StateView start, const world::Condition& goal,
                   std::span<const PricedAction> allowed, Budget& budget, Thrift thrift) {
  if (holds(goal, start)) return {.outcome = Outcome::Solved};
  if (!budget.in_time()) return {};
  const Subtask subtask(grounding, start, reach_towards(grounding, start, goal, allowed));
  std::vector<Cost> prices(subtask.task().first_axiom);
  for (ActionId action = 0; action < prices.size(); ++action) {
    prices[action] = std::ranges::lower_bound(allowed, subtask.original(action), {}, &PricedAction::action)->cost;
  }
  return refusing_unsettled(grounding, subtask,
                            [&] { return CheapestSearch(subtask, goal, std::move(prices), budget, thrift).run(); });
}

}  // namespace agley::search
