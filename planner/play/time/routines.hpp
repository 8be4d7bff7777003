// A routine is two axioms. One gives its goal to whoever it covers while its `when` holds. The other takes the goal
// away once no routine gives it, so that two routines with one goal never undo each other.
#pragma once

#include <span>

#include "planner/json/value.hpp"
#include "planner/pddl/description.hpp"

namespace agley::play {

// Reports errors through the entries.
void add_routines(pddl::Description& description, std::span<const json::Value> entries);

}  // namespace agley::play
