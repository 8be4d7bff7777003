#include "planner/search/cheapest_plan.hpp"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <optional>

#include "planner/search/best_first.hpp"
#include "planner/search/landmark_cut.hpp"
#include "planner/search/search_graph.hpp"
#include "planner/search/shortfalls.hpp"

namespace agley::search {
namespace {

using task::ActionId;

constexpr std::int64_t kNodesBeforeShortCuts = 60;
constexpr Cost kGreedyWeight = 3;

class CheapestSearch {
 public:
  CheapestSearch(const Subtask& subtask, const task::Condition& goal, std::vector<Cost> prices, Budget& budget,
                 Optimality optimality)
      : goal_(subtask.translate(goal)),
        prices_(std::move(prices)),
        budget_(budget),
        relaxed_(subtask.task(), std::array<const task::Condition*, 1>{&goal_}),
        registry_(subtask.task()),
        graph_(registry_.add(subtask.start(), 0), {}),
        infos_(1) {
    if (optimality == Optimality::Cheapest) {
      landmarks_.emplace(subtask.task(), relaxed_, prices_);
    } else {
      sums_.emplace(subtask.task(), relaxed_, prices_, RelaxedPlanner::Combine::Sum);
      usable_.assign(relaxed_.operator_count(), 1);
    }
    std::vector<ActionId> all(subtask.task().first_axiom);
    std::iota(all.begin(), all.end(), 0);
    registry_.offer(all);
  }

  // Before it runs. Returns whether that makes any difference.
  bool take_short_cuts(const task::Task& task, std::optional<task::FluentId> clock, Cost weight) {
    clock_ = clock;
    weight_ = weight;
    return !shortfalls_.emplace(task, relaxed_, clock).empty() || clock;
  }

  std::optional<std::vector<ActionId>> run(std::int64_t last_node = INT64_MAX) {
    const SearchStatus status = best_first(*this, budget_, last_node);
    if (status.kind != SearchStatus::Kind::Solved) return std::nullopt;
    return graph_.actions_of(graph_.edges_to(status.goal));
  }

  std::optional<OpenList::Entry> select() {
    graph_.take_changes([&](SearchGraph::Index index) { enqueue(index); });
    return open_.empty() ? std::nullopt : std::optional(open_.pop());
  }

  bool is_current(const OpenList::Entry& entry) const {
    const Cost cost = graph_.node(entry.node).cost;
    return entry.priority == cost + infos_[entry.node].estimate && cost != infos_[entry.node].expanded_at;
  }

  bool is_goal(SearchGraph::Index index) const { return holds(goal_, registry_.state(graph_.node(index).vertex)); }

  bool evaluate(SearchGraph::Index index) {
    const Cost inherited = infos_[index].estimate;
    if (!infos_[index].examined) examine(index);
    if (infos_[index].estimate == inherited) return true;
    enqueue(index);
    return false;
  }

  void expand(SearchGraph::Index index) {
    const VertexId vertex = graph_.node(index).vertex;
    infos_[index].expanded_at = graph_.node(index).cost;
    std::size_t next_bound = infos_[index].first_bound;
    registry_.applicable(vertex, actions_);
    for (const ActionId action : actions_) {
      const Cost price = prices_[action];
      const Cost inherited = shortfalls_ ? std::max<Cost>(infos_[index].estimate - weight_ * price, 0) : 0;
      const Cost bound = landmarks_ ? bounds_[next_bound++] : inherited;
      const VertexId after = registry_.step(vertex, action, false);
      if (clock_ && was_reached_at_another_time(after, graph_.node(index).cost + price)) continue;
      const SearchGraph::Index child = graph_.link(index, action, price, after, {});
      if (child == infos_.size()) {
        infos_.push_back({bound});
      } else if (bound > infos_[child].estimate && !infos_[child].examined) {
        infos_[child].estimate = bound;
        enqueue(child);
      }
    }
  }

  std::size_t bytes() const {
    return registry_.bytes() + graph_.bytes() + open_.bytes() + infos_.size() * sizeof(NodeInfo) +
           bounds_.size() * sizeof(Cost) + landmark_bytes_;
  }

 private:
  // A node waits with what its parent's landmarks say of it. Most never come up, and so need no estimate of their own.
  struct NodeInfo {
    Cost estimate = 0;
    Cost expanded_at = kUnreachable;  // its cost then
    std::size_t first_bound = 0;
    bool examined = false;
    Landmarks landmarks;
  };

  // And as cheaply.
  bool was_reached_at_another_time(VertexId vertex, Cost cost) {
    task::State timeless(registry_.state(vertex));
    timeless.set(*clock_, 0);
    const auto [known, is_new] = least_costs_.try_emplace(task::hash_words(task::StateView(timeless).words()), cost);
    if (!is_new && known->second <= cost) return true;
    known->second = cost;
    return false;
  }

  Cost estimate(SearchGraph::Index index) {
    const SearchGraph::Node& node = graph_.node(index);
    const task::NodeId goal = relaxed_.query_nodes[0];
    if (shortfalls_)
      return std::min(weight_ * shortfalls_->estimate(*sums_, registry_.state(node.vertex), usable_, goal),
                      kUnreachable);
    if (sums_) {
      sums_->explore(registry_.state(node.vertex), usable_, goal);
      return sums_->cost(goal);
    }
    Landmarks& known = infos_[index].landmarks;
    if (node.parent != SearchGraph::kNone) {
      const SearchGraph::Edge& edge = graph_.edge(node.parent);
      known = landmarks_after(infos_[edge.from].landmarks, edge.action);
    }
    const std::size_t inherited = known.size();
    const Cost estimate = landmarks_->estimate(registry_.state(node.vertex), goal, known);
    landmark_bytes_ += known.size() * sizeof(known[0]);
    for (const auto& found : std::span(known).subspan(inherited))
      landmark_bytes_ += sizeof(Landmark) + found->actions.size() * sizeof(ActionId);
    return estimate;
  }

  void examine(SearchGraph::Index index) {
    const VertexId vertex = graph_.node(index).vertex;
    const Cost own = estimate(index);
    NodeInfo& info = infos_[index];
    info.estimate = shortfalls_ ? own : std::max(info.estimate, own);
    info.first_bound = bounds_.size();
    info.examined = true;
    if (!landmarks_ || own == kUnreachable) return;
    registry_.applicable(vertex, actions_);
    for (const ActionId action : actions_) {
      bounds_.push_back(std::max(own - landmarks_->paid_by(action), info.estimate - prices_[action]));
    }
  }

  void enqueue(SearchGraph::Index index) {
    const Cost estimate = infos_[index].estimate;
    if (estimate != kUnreachable) open_.push({graph_.node(index).cost + estimate, estimate, index});
  }

  task::Condition goal_;
  std::vector<Cost> prices_;
  Budget& budget_;
  task::RelaxedGraph relaxed_;
  std::optional<LandmarkCut> landmarks_;
  std::optional<RelaxedPlanner> sums_;
  std::optional<Shortfalls> shortfalls_;  // only with short cuts
  std::optional<task::FluentId> clock_;
  Cost weight_ = 1;
  boost::unordered_flat_map<std::uint64_t, Cost> least_costs_;  // by the hash of a state without its clock
  std::vector<Positions> usable_;
  StateRegistry registry_;
  SearchGraph graph_;
  OpenList open_;
  std::vector<NodeInfo> infos_;
  std::vector<Cost> bounds_;  // for each examined node, the estimate after each of its actions
  std::size_t landmark_bytes_ = 0;
  std::vector<ActionId> actions_;
};

}  // namespace

std::optional<std::vector<ActionId>> cheapest_plan(const Subtask& subtask, const task::Condition& goal,
                                                   std::vector<Cost> prices, Budget& budget, Optimality optimality,
                                                   std::optional<task::FluentId> clock) {
  CheapestSearch plain(subtask, goal, prices, budget, optimality);
  if (optimality == Optimality::Cheapest) return plain.run();
  const std::int64_t last_node = budget.used() + kNodesBeforeShortCuts;
  std::optional<std::vector<ActionId>> steps = plain.run(last_node);
  if (steps || budget.used() < last_node) return steps;
  for (const Cost weight : {Cost{1}, kGreedyWeight}) {
    CheapestSearch hasty(subtask, goal, prices, budget, optimality);
    if (steps || !hasty.take_short_cuts(subtask.task(), clock, weight)) break;
    steps = hasty.run(budget.used() + std::min(budget.left() / 2, weight == 1 ? kNodesBeforeShortCuts : INT64_MAX));
  }
  return steps ? steps : plain.run();
}

}  // namespace agley::search
