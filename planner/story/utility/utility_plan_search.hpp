// The search for a plan that gives one agent a reason for one step: best first, with each step applied and explained
// only when it is selected. It prunes by a bound that never overestimates, and goes on past a gain that is not minimal,
// since a greater one may need the step.
//
// Whether a plan is minimal depends on its whole path. The search first keeps one path to each state, and a thorough
// one then tries them all, if a plan failed only for that. Running dry then refutes the step.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>
#include <vector>

#include "planner/search/open_list.hpp"
#include "planner/story/utility/utility_motivation.hpp"

namespace agley::story {

class UtilityPlanSearch {
 public:
  UtilityPlanSearch(Explainer& explainer, UtilityMotivation& motivation, const Question& question);

  // If it is Explained, these are the steps after the question's.
  Verdict run(std::vector<task::ActionId>& continuation);

 private:
  struct Node {
    VertexId vertex = 0;
    VertexId without = 0;  // where the same steps lead without the first, as far as they can run
    std::uint32_t parent = 0;
    task::ActionId action = 0;
    std::uint32_t length = 1;
  };

  enum class Next : std::uint8_t { GoOn, Found, GiveUp };

  Next attempt();
  Next visit(Node node);
  bool is_repeated(const Node& node);
  bool is_in_reach(const Node& node, double above);
  bool passes(Verdict verdict);
  bool is_explanation(const Node& last);
  Next expand(const Node& node, double above, search::Cost delay);

  Explainer& explainer_;
  UtilityMotivation& motivation_;
  UtilitySpace& space_;
  UtilityHeuristic& heuristic_;
  Question question_;
  double utility_before_;
  bool keeps_every_path_ = false;
  bool in_doubt_ = false;  // whether something was skipped without being refuted
  bool has_merged_ = false;
  bool has_met_gain_ = false;
  std::vector<task::ActionId> found_;

  std::vector<Node> nodes_;
  search::OpenList open_;  // an entry is a node and, as its stamp, the action to take there
  boost::unordered_flat_map<std::pair<VertexId, VertexId>, std::uint32_t> shortest_;
  std::vector<task::ActionId> moves_;
};

}  // namespace agley::story
