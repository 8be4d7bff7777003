// A problem of Sabre's, ground: everyone's utility, and the states. Nearly every state that its searches meet is one
// that somebody believes in, so all are kept with the task's believed states, where each step is worked out once.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "planner/story/state_space.hpp"

namespace agley::story {

// A character, or nobody for the author.
using Planner = std::optional<world::ObjectId>;

class UtilitySpace final : public StateSpace {
 public:
  // Plans are made in states down to `planning_depth`. The grounding must step in those one deeper.
  UtilitySpace(const task::Grounding& grounding, std::uint32_t planning_depth);

  const task::Grounding& grounding() const override { return grounding_; }
  const task::Task& task() const override { return grounding_.task(); }
  const world::Action& lift(task::ActionId action) const override { return grounding_.action(action); }
  task::FactId lift_fact(task::FactId fact) const override { return fact; }
  bool needs_reasons(task::ActionId action) const override { return !task().rules[action].agents.empty(); }
  task::StateView state(VertexId vertex) const override { return beliefs_.states[std::uint32_t{vertex}]; }
  VertexId step(VertexId from, task::ActionId action, task::Trace* trace = nullptr) override;
  VertexId believed_by(VertexId vertex, world::ObjectId character) override {
    return std::uint32_t{beliefs_.id(state(vertex), beliefs_.mind_of(character))};
  }
  std::size_t bytes() const override { return beliefs_.states.bytes(); }

  VertexId start() const { return start_; }
  bool can_run(VertexId vertex, task::ActionId action) const {
    return holds(task().rules[action].condition, state(vertex));
  }
  void applicable(VertexId vertex, std::vector<task::ActionId>& actions) const {
    index_.applicable(state(vertex), actions);
  }

  // The same facts, where everyone knows them. Steps from there cost least.
  VertexId without_beliefs(VertexId vertex);

  // How many levels below the vertex still allow plans of more than one step. Negative if it allows none itself.
  int planning_levels(VertexId vertex) const {
    return static_cast<int>(beliefs_.depth_left(state(vertex))) - unplanned_levels_;
  }

  // Planners are numbered as the task's minds are, with the author last.
  std::size_t number_of(Planner planner) const {
    return planner ? std::size_t{beliefs_.mind_of(*planner)} : utilities_.size() - 1;
  }
  // In each, a Weighted has exactly one weight whose condition holds.
  const std::vector<task::Quantity>& utilities() const { return utilities_; }
  double utility(Planner planner, VertexId vertex) const {
    return evaluate(utilities_[number_of(planner)], state(vertex));
  }

 private:
  const task::Grounding& grounding_;
  task::Beliefs& beliefs_;
  task::Stepper stepper_;
  search::StateRegistry index_;  // of the actions; it is given no states
  VertexId start_;
  int unplanned_levels_;
  std::vector<task::Quantity> utilities_;
};

// False if either is undefined.
inline bool exceeds(double utility, double other) { return utility - other >= pddl::kTolerance; }

// What is exceeded by this value and all above it.
inline double just_below(double utility) {
  return std::min(utility - (2 * pddl::kTolerance), std::nextafter(utility, -pddl::kLargestNumber));
}

}  // namespace agley::story
