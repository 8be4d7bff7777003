// The rule of Ware and Siler's Sabre: an agent wants a step if it begins a plan that can run in the state that they
// believe in, raises their utility there, and is minimal. Each later step must be explained for its other agents,
// within the steps that the plan has left, and none may be a happening. Below the depth at which plans are made, the
// step must raise the utility by itself.
//
// The same step is asked about in many states that hardly differ, so the plans that explained it lately are tried
// first, as are the ends of the agent's longer plans.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>
#include <vector>

#include "planner/story/explainer.hpp"
#include "planner/story/utility/utility_heuristic.hpp"

namespace agley::story {

class UtilityMotivation final : public Motivation {
 public:
  // What has been left out so far, which a proof that there is no story must know.
  struct Omissions {
    bool paths = false;  // other ways to a state, where the first was part of no minimal plan
    bool depth = false;  // plans below the depth at which they are made
  };

  UtilityMotivation(UtilitySpace& space, UtilityHeuristic& heuristic, Omissions& omissions)
      : space_(space), heuristic_(heuristic), omissions_(omissions) {}

  StateSpace& space() override { return space_; }
  std::optional<Verdict> at_a_glance(const Question& question) override;
  Answer would_want(Explainer& explainer, const Question& question, Steps sequel) override;
  std::int64_t nested_divisor() const override { return 2; }
  bool be_thorough() override { return !std::exchange(thorough_, true); }
  std::optional<Explanation> explanation_in(const Question& question, Steps sequel) override;

 private:
  friend class UtilityPlanSearch;

  using Plan = std::vector<task::ActionId>;

  Verdict judge(Explainer& explainer, const Question& question, Steps continuation);
  void remember(world::ObjectId agent, Steps plan);

  UtilitySpace& space_;
  UtilityHeuristic& heuristic_;
  Omissions& omissions_;
  boost::unordered_flat_map<std::pair<task::ActionId, world::ObjectId>, std::vector<Plan>> recent_;  // the latest first
  bool thorough_ = false;
};

}  // namespace agley::story
