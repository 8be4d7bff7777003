// What could ever happen from one story state, by reachability under the delete relaxation: nothing is ever undone, and
// everybody is willing.
//
// Every real run is also a relaxed one, so what this rules out is physically impossible. What it leaves may be
// impossible all the same. It rules out less where the GlobalTask is an abstraction, and nothing where there is none.
#pragma once

#include <optional>
#include <vector>

#include "planner/analysis/global_task.hpp"
#include "planner/analysis/story_state.hpp"
#include "planner/search/relaxed_reachability.hpp"

namespace agley::analysis {

class ReachabilityAnalysis {
 public:
  // The state must outlive this. If it has a player, the player takes only the steps of the plan. `question` names the
  // objects that matter most.
  ReachabilityAnalysis(const StoryState& state, const pddl::Formula& question, const world::Deadline& deadline = {});

  const StoryState& state() const { return state_; }
  const GlobalTask* global_task() const { return global_task_.get(); }
  bool is_exact() const { return global_task_ && global_task_->is_exact(); }
  bool keeps_objects_apart() const { return global_task_ && !global_task_->merges_objects(); }
  bool is_large() const { return state_.origin->is_large; }  // a small world has no global task either, if time ran out

  // Has one object of each class, which is all that a variable need range over.
  const world::Symbols& representatives() const {
    return global_task_ ? global_task_->grounding().symbols() : state_.symbols();
  }

  bool can_hold(const pddl::Formula& condition, world::Arguments bindings = {}) const;
  bool can_be_held(const story::GoalPattern& pattern) const;

  // Whether the rule with these values, of which some may be unbound, is a step of the player's that the plan lacks.
  bool is_unplanned(const pddl::Schema& rule, const world::Values& values) const;

  // Whether a chain of causal links could lead from the action to the goal, in some state.
  bool could_serve(const world::Action& action, world::Intention intention) const;

  // 1, and kPriceOfNoMotive more for each agent who could never want the action. Nothing if it can never run.
  std::optional<std::int32_t> price(const world::Action& action) const;

  static constexpr std::int32_t kPriceOfNoMotive = 10;

  // These two are in the terms of the global task, which there must be.
  bool can_run(task::ActionId action) const {
    return reach_->fired(global_task_->grounding().relaxed().first_operator[action]);
  }

  // Whether the agent could come to have a goal that can be reached, and that the action could lead to.
  bool could_want(task::ActionId action, world::ObjectId agent) const;

 private:
  void allow_actions();
  void find_willing_agents();
  bool is_reached(const task::Condition& condition) const;

  const StoryState& state_;
  std::shared_ptr<const GlobalTask> global_task_;
  task::State ground_state_;
  std::optional<search::RelaxedReachability> reach_;
  std::vector<world::Agents> willing_;  // by action
};

}  // namespace agley::analysis
