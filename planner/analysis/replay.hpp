// Known steps, run on a grounding of just those, to see what each relied on and asserted.
#pragma once

#include <span>

#include "planner/task/grounding.hpp"
#include "planner/task/stepper.hpp"

namespace agley::analysis {

class Replay {
 public:
  // The steps must have been taken in the world already, so that they are known to run and to settle. The beliefs that
  // the goal mentions are followed too.
  Replay(const world::Situation& start, std::span<const world::Action> steps, const pddl::Formula& goal)
      : grounding_(task::Grounding::of_steps(start, {steps.begin(), steps.end()}, {&goal})),
        steps_(grounding_.find_all(steps)),
        state_(grounding_.start()),
        stepper_(grounding_.task()) {}
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  const task::Grounding& grounding() const { return grounding_; }
  const task::State& state() const { return state_; }

  // Takes the next step. The trace lasts until the one after.
  const task::Trace& advance() {
    stepper_.apply(steps_[next_++], state_, &trace_);
    return trace_;
  }

 private:
  task::Grounding grounding_;
  std::vector<task::ActionId> steps_;
  std::size_t next_ = 0;
  task::State state_;
  task::Stepper stepper_;
  task::Trace trace_;
};

}  // namespace agley::analysis
