// What a reason wrongly takes for granted.
#pragma once

#include <vector>

#include "planner/story/state_space.hpp"

namespace agley::story {

// The literals that the step and its explanation rely on from the agent's believed state, and that are false at the
// vertex. An axiom counts if something later relies on what it gives. A number is given with its believed value.
std::vector<pddl::Formula> mistakes_in(StateSpace& space, VertexId vertex, task::ActionId action, world::ObjectId agent,
                                       Steps continuation, const task::Condition& goal);

}  // namespace agley::story
