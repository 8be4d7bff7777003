// A character never acts on a plan that costs it a goal that it ranks higher, or that gives it an intention opposed to
// one. Ids here are a subtask's.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/search/timeline.hpp"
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

  // Closes, in the timeline, the reasons that are forbidden in every state that can follow `start`.
  void close_forbidden(const world::RelaxedGraph& graph, world::StateView start, search::Timeline& timeline) const;

 private:
  // A reason for a step that loses a higher goal, unless one of the `excuses` is true.
  struct Offence {
    world::OperatorId gate = 0;
    world::Literals excuses;
  };

  std::optional<world::Literals> excuses_for(const world::RelaxedGraph& graph, world::ActionId action,
                                             const world::Intention& higher) const;

  const world::Task& task_;
  std::vector<std::vector<Guarded>> above_;
};

}  // namespace agley::story
