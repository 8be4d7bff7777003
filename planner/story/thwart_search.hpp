// Branch and bound over stories with a player. A node is a vertex with the goals won so far. Nodes wait in one list for
// each grade that they might still reach; the best list gets most turns, and the others get some, so that a good story
// is at hand when the budget ends.
//
// A node is dropped only if its RankBound is worse than the incumbent. So once no node is left, and no edge is in
// doubt, the incumbent is the best story within the Scope.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "planner/search/best_first.hpp"
#include "planner/story/ally_check.hpp"
#include "planner/story/lazy_validator.hpp"
#include "planner/story/pace.hpp"
#include "planner/story/partial_order_reduction.hpp"

namespace agley::story {

// The best story so far, with all its steps explained.
struct Incumbent {
  Objective objective;
  std::vector<task::ActionId> steps;  // empty if there is none
};

// Past so many actions a node has too many children to bound them all, so the search follows estimates from the start.
inline constexpr task::ActionId kCrowd = 200;

class ThwartSearch {
 public:
  using Index = search::SearchGraph::Index;

  enum class Scope : std::uint8_t {
    // The relevant steps at any pace and, once it has gone on for a while, in only some of their orders. Every valid
    // story has a twin here, so its bounds hold. A story that it finds is then rescheduled, or else passed over.
    AnyPace,
    RelevantSteps,  // in every order that keeps the pace
    EveryStep,
  };

  ThwartSearch(SearchContext& context, RankBound& rank_bound, Explainer& explainer, AllyCheck& allies, Scope scope,
               search::Budget& budget, Incumbent& best);

  // Improves on the incumbent until nothing is left that could. False if the budget ends first, or comes to that node.
  bool run(std::int64_t last_node = INT64_MAX);

  // Stops at the first story, or after so many nodes.
  void run_to_first(std::int64_t nodes);

  // After `run`: whether there is no better story even if every step that could be explained is.
  bool nothing_better_at_all();

  // Whether a story better than the incumbent was passed over, because no order of it was found that keeps the pace.
  bool was_too_fast() const { return best_too_fast_ < best_.objective; }

  AllyCheck& allies() const { return allies_; }
  LazyValidator& validator() { return validator_; }
  const search::SearchGraph& graph() const { return graph_; }

  // The ends of the stories, explained or not, that tie with the incumbent.
  std::vector<Index> tied_endings() const;

  // For search::best_first.
  std::optional<search::OpenList::Entry> select();
  bool is_current(const search::OpenList::Entry& entry) const;
  bool is_goal(Index node) const { return infos_[node].status == Status::Ending; }
  bool evaluate(Index node);
  void expand(Index node);
  std::size_t bytes() const { return context_.bytes() + graph_.bytes(); }

 private:
  enum class Status : std::uint8_t { Fresh, Bounded, Closed, Ending };

  struct NodeInfo {
    Status status = Status::Fresh;
    RankBound::Bound bound;  // a fresh node has its parent's
    search::Cost estimate = 0;
    std::uint32_t helpful = 0;  // its list in `helpful_`, once it has an estimate of its own
    std::uint32_t stamp = 0;
    bool player_waits = false;  // their step was left out, for a reason that lies in the node's path
  };

  Objective best_case(Index node) const {
    return {infos_[node].bound.grade, graph_.node(node).cost + infos_[node].bound.steps};
  }
  void enqueue(Index node);
  void enqueue_changes();
  search::OpenList* next_list();
  std::optional<Index> better_ending();
  bool work() { return search::best_first_step(*this, budget_).kind != search::SearchStatus::Kind::Exhausted; }
  bool validate(Index ending);
  bool is_stopped(Index ending);
  bool bound(Index node);
  bool is_guided() const;
  bool is_tried(task::ActionId action, const search::SearchGraph::Node& from) const;
  bool could_come_sooner(Index node, task::ActionId players_step);

  SearchContext& context_;
  RankBound& rank_bound_;
  Scope scope_;
  search::Budget& budget_;
  Incumbent& best_;
  Explainer& explainer_;
  AllyCheck& allies_;
  Objective best_too_fast_;
  Pace pace_;
  search::SearchGraph graph_;
  LazyValidator validator_;
  std::optional<PartialOrderReduction> reduction_;
  std::vector<NodeInfo> infos_;
  std::map<Grade, search::OpenList> open_;
  search::OpenList endings_;
  std::vector<Index> all_endings_;
  std::vector<task::ActionId> moves_;
  std::vector<task::ActionId> latest_steps_;
  std::int64_t expansions_ = 0;
  Grade last_turn_ = 0;
  bool probing_ = false;
  world::Lists<task::ActionId> helpful_;  // the actions of each estimate's relaxed plan
};

}  // namespace agley::story
