#include "planner/search/any_plan.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <queue>

#include "planner/search/best_first.hpp"
#include "planner/search/novelty_table.hpp"
#include "planner/search/relaxed_planner.hpp"
#include "planner/search/state_registry.hpp"

namespace agley::search {
namespace {

class NoveltySearch {
 public:
  NoveltySearch(const Subtask& subtask, const task::Condition& goal, Budget& budget)
      : subtask_(subtask),
        goal_(subtask.translate(goal)),
        budget_(budget),
        relaxed_(subtask.task(), std::array<const task::Condition*, 1>{&goal_}),
        usable_(relaxed_.operator_count(), 1),
        estimator_(subtask.task(), relaxed_, std::vector<Cost>(subtask.task().first_axiom, 1),
                   RelaxedPlanner::Combine::Sum),
        registry_(subtask.task()) {
    std::vector<task::ActionId> all(subtask.task().first_axiom);
    std::iota(all.begin(), all.end(), 0);
    registry_.offer(all);
  }

  std::optional<std::vector<task::ActionId>> run() {
    const SearchStatus status = best_first(*this, budget_);
    return status.kind == SearchStatus::Kind::Solved ? std::optional(plan_to(status.goal)) : std::nullopt;
  }

  // An entry's stamp says whether its vertex is new.
  std::optional<OpenList::Entry> select() {
    if (arrivals_.empty()) return arrive(registry_.add(subtask_.start(), 0), {});
    if (open_.empty()) return std::nullopt;
    const Edge edge = open_.top();
    open_.pop();
    return arrive(registry_.step(edge.from, edge.action, false), edge);
  }

  static bool is_current(const OpenList::Entry& entry) { return entry.stamp != 0; }
  bool is_goal(VertexId vertex) const { return holds(goal_, registry_.state(vertex)); }
  std::size_t bytes() const { return registry_.bytes() + ((open_.size() + arrivals_.size()) * sizeof(Edge)); }

  bool evaluate(VertexId vertex) {
    estimator_.explore(registry_.state(vertex), usable_, relaxed_.query_nodes[0]);
    return estimator_.cost(relaxed_.query_nodes[0]) != kUnreachable;
  }

  void expand(VertexId vertex) {
    estimator_.plan_for(relaxed_.query_nodes[0]);
    const Cost distance = estimator_.plan_cost();
    const bool novel = seen_[distance].add(registry_.state(vertex), subtask_.task());
    registry_.applicable(vertex, actions_);
    for (const task::ActionId action : actions_) {
      open_.push({!novel, distance, !estimator_.in_plan(action), vertex, action});
    }
  }

 private:
  // A step that is not worked out until its turn comes, and so is judged by the state that it starts from.
  struct Edge {
    bool stale = false;
    Cost distance = 0;
    bool unhelpful = false;
    VertexId from = 0;
    task::ActionId action = 0;

    auto operator<=>(const Edge&) const = default;
  };

  OpenList::Entry arrive(VertexId vertex, const Edge& by) {
    const bool is_new = vertex == arrivals_.size();
    if (is_new) arrivals_.push_back(by);
    return {.node = vertex, .stamp = is_new ? 1U : 0U};
  }

  std::vector<task::ActionId> plan_to(VertexId vertex) const {
    std::vector<task::ActionId> steps;
    for (; vertex != 0; vertex = arrivals_[vertex].from) steps.push_back(arrivals_[vertex].action);
    std::ranges::reverse(steps);
    for (std::size_t step = 0; step < steps.size();) step = leave_out(steps, step) ? 0 : step + 1;
    return steps;
  }

  // Drops the step, with all that then cannot run, if the goal is reached without them.
  bool leave_out(std::vector<task::ActionId>& steps, std::size_t dropped) const {
    if (!budget_.in_time()) return false;
    task::State state = subtask_.start();
    std::vector<task::ActionId> kept = task::Stepper(subtask_.task()).apply_without(steps, dropped, state);
    if (!holds(goal_, state)) return false;
    steps = std::move(kept);
    return true;
  }

  const Subtask& subtask_;
  task::Condition goal_;
  Budget& budget_;
  task::RelaxedGraph relaxed_;
  std::vector<Positions> usable_;
  RelaxedPlanner estimator_;
  StateRegistry registry_;
  std::priority_queue<Edge, std::vector<Edge>, std::greater<>> open_;
  std::vector<Edge> arrivals_;  // by vertex
  std::map<Cost, NoveltyTable> seen_;
  std::vector<task::ActionId> actions_;
};

}  // namespace

std::optional<std::vector<task::ActionId>> any_plan(const Subtask& subtask, const task::Condition& goal,
                                                    Budget& budget) {
  return NoveltySearch(subtask, goal, budget).run();
}

}  // namespace agley::search
