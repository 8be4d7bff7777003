// Routines as axioms. One gives the goal to whoever the routine covers while its `when` holds. Another takes the goal
// away when that ends, unless some other routine gives it too. The fact (routine-time WHEN) tells the end of a routine
// from the time outside it, in which a character may have the same goal for a reason of its own.
#pragma once

#include <span>

#include "planner/json/value.hpp"
#include "planner/pddl/description.hpp"

namespace agley::play {

// Reports errors through the entries.
void add_routines(pddl::Description& description, std::span<const json::Value> entries);

}  // namespace agley::play
