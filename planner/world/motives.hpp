#pragma once

#include "planner/world/effort.hpp"
#include "planner/world/relaxed_graph.hpp"

namespace agley::world {

// By intention: the actions of its character from which a chain of causal links could lead to its goal, in some state.
// An action that is in none of an agent's lists is never explained for that agent.
using Motives = Lists<ActionId>;

Motives find_motives(const Task& task, const RelaxedGraph& graph, Effort& effort);

}  // namespace agley::world
