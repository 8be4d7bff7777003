// The clock and the foreseen triggers ride on the player's steps, which most characters do not observe. These rules
// bring them to the minds that would otherwise miss them. They add nothing to a world in which nobody can be mistaken.
#pragma once

#include <span>

#include "planner/pddl/description.hpp"

namespace agley::play {

// Everyone knows the time, by a counter that steps raise. Timed events and routines then follow in each mind, since
// they are axioms.
void share_clock(pddl::Description& description, const pddl::Formula& clock);

// The action's effect in the minds of its agents, and of those who would observe it by where they are beforehand.
// `arguments` are terms of a rule that has `scope` variables.
pddl::Formula as_observed(const pddl::Description& description, const pddl::Schema& action,
                          std::span<const pddl::Formula> arguments, std::size_t scope);

}  // namespace agley::play
