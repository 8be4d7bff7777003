// What a reason wrongly takes for granted.
#pragma once

#include <vector>

#include "planner/story/explainer.hpp"

namespace agley::story {

// The literals that the step and its explanation rely on from the agent's believed state, and that are false at the
// vertex. An axiom counts if something later relies on what it gives. A number is given with its believed value.
std::vector<pddl::Formula> mistakes_in(SearchContext& context, VertexId vertex, task::ActionId action,
                                       const Explanation& reason);

}  // namespace agley::story
