// Best-first search for explained steps that raise the author's utility above a value.
//
// Few of the steps that can run are explained, and saying that one is not costs far more than finding a reason. So a
// step is explained when it is selected, with few nodes at first. If that leaves it undecided it waits, and comes back
// with more. A relaxed plan knows nothing of motives, so half of the work goes to the states that are novel.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <optional>
#include <vector>

#include "planner/search/best_first.hpp"
#include "planner/search/novelty_table.hpp"
#include "planner/story/explainer.hpp"
#include "planner/story/utility/utility_heuristic.hpp"

namespace agley::story {

class AuthorSearch {
 public:
  // Each step is explained in the frame.
  AuthorSearch(UtilitySpace& space, UtilityHeuristic& heuristic, Explainer& explainer, const Frame& frame, double above,
               std::uint32_t most_steps);

  std::optional<std::vector<task::ActionId>> run();

  // Whether `run` found nothing because every step that it left out was refuted.
  bool ran_dry() const { return ran_dry_; }

  // For search::best_first.
  std::optional<search::OpenList::Entry> select();
  bool is_current(const search::OpenList::Entry& entry) const;
  bool is_goal(std::uint32_t node) const { return ending_ == node; }
  bool evaluate(std::uint32_t index);
  void expand(std::uint32_t index);
  std::size_t bytes() const;

 private:
  struct Node {
    VertexId vertex = 0;
    std::uint32_t parent = 0;
    task::ActionId action = 0;
    std::uint32_t length = 0;
    search::Cost estimate = 0;  // 0 where the story would end
    std::uint32_t tries = 0;
    bool is_decided = false;
  };

  static constexpr std::size_t kByEstimate = 0;
  static constexpr std::size_t kNovel = 1;

  void enqueue(std::uint32_t index);
  bool is_novel(const Node& node) { return seen_[node.estimate].would_add(space_.state(node.vertex), space_.task()); }
  bool is_reached(VertexId vertex, std::uint32_t length) const;
  bool is_worth_trying(VertexId vertex, task::ActionId action);

  UtilitySpace& space_;
  UtilityHeuristic& heuristic_;
  Explainer& explainer_;
  Frame frame_;
  double above_;
  std::uint32_t most_steps_;
  std::vector<Node> nodes_;
  std::array<search::OpenList, 2> open_;
  std::array<std::int64_t, 2> spent_{};                // on the nodes from each list
  std::size_t list_ = kByEstimate;                     // of the last entry that was selected
  std::map<search::Cost, search::NoveltyTable> seen_;  // by estimate
  boost::unordered_flat_map<VertexId, std::uint32_t> shortest_;
  std::vector<task::ActionId> moves_;
  std::optional<std::uint32_t> ending_;
  bool in_doubt_ = false;
  bool ran_dry_ = false;
};

}  // namespace agley::story
