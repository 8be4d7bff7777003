// What the player's plan depends on, and so how it could be spoiled. This only points a search or a diagnosis the right
// way: whether a story has spoiled the plan is decided by trying the next step.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "planner/world/situation.hpp"

namespace agley::story {

// A part of a step's precondition that some rule could make false. With nobody else moving, it holds from when `since`
// of the player's steps have run until the step at `step` needs it.
struct PlanNeed {
  pddl::Formula condition;
  std::size_t since = 0;
  std::size_t step = 0;

  pddl::Formula denial() const;
};

// `situations` are those before each step, as far as the plan runs. In the order of the steps.
std::vector<PlanNeed> needs_of_plan(std::span<const world::Situation> situations, std::span<const world::Action> plan);

// That the goal holds, or that one of the first few needs which hold at the position is false.
pddl::Formula goal_or_spoiled(const pddl::Formula& goal, std::span<const PlanNeed> needs, std::size_t position);

}  // namespace agley::story
