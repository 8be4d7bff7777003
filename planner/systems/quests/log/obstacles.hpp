// Whether what keeps the player from a quest's goal may yet pass.
//
// This is reachability under the delete relaxation, worked backwards on the schemas, so it grounds nothing. A fact may
// come about if some action, axiom or system's effect gives it, and all that the rule needs may come about too. A
// variable stands for any object of its type, and a condition that is no literal is taken to hold. So is a fact that no
// rule changes, such as a road, since only the engine can have taken it away, and the engine may put it back.
#pragma once

#include "planner/world/situation.hpp"

namespace agley::quests {

// True is a proof that nobody's steps can make the goal hold, whatever becomes of the facts that no rule changes.
bool is_lost_for_good(const world::Situation& situation, const pddl::Formula& goal);

}  // namespace agley::quests
