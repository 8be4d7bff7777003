#pragma once

#include <optional>
#include <span>

#include "planner/story/settings.hpp"
#include "planner/world/situation.hpp"

namespace agley::story {

// The index of the first pattern that the intention matches, or the number of patterns if it matches none.
std::size_t first_match(std::span<const GoalPattern> patterns, const world::Symbols& symbols,
                        world::Intention intention);

// Whether one goal requires outright a literal whose negation the other requires.
bool are_opposed(const pddl::Formula& goal, const pddl::Formula& other);

// A goal that ranks above the reason, and that a step from `before` to `after` loses or turns its owner against.
std::optional<world::Intention> goal_given_up(std::span<const GoalPattern> priorities, const world::Situation& before,
                                              const world::Situation& after, world::Intention reason);

}  // namespace agley::story
