#pragma once

#include "planner/world/effort.hpp"
#include "planner/world/relaxed_graph.hpp"

namespace agley::world {

Motives find_motives(const Task& task, const RelaxedGraph& graph, Effort& effort);

}  // namespace agley::world
