// A character never acts on a plan that costs it a goal that it ranks higher, or that gives it an intention opposed to
// one. Ids here are a subtask's.
#pragma once

#include <span>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/world/grounding.hpp"

namespace agley::story {

class Priorities {
 public:
  // A goal that ranks above another, and the intentions opposed to it.
  struct Guarded {
    world::IntentionId intention = 0;
    std::vector<world::IntentionId> opposed;
  };

  // `originals` gives the grounding's id for each of the task's intentions.
  Priorities(const world::Task& task, const world::Grounding& grounding, std::span<const world::IntentionId> originals,
             std::span<const GoalPattern> patterns);

  std::span<const Guarded> above(world::IntentionId intention) const { return above_[intention]; }

  // Whether a step from `before` to `after` rules out a plan for the intention that began at `origin`.
  bool forbid(world::IntentionId intention, world::StateView origin, world::StateView before,
              world::StateView after) const;

 private:
  const world::Task& task_;
  std::vector<std::vector<Guarded>> above_;
};

}  // namespace agley::story
