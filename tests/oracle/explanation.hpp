// Whether an intention explains a step: a breadth-first search of a graph's usable edges for a path on which the
// intention lasts, a chain leads to its goal, and neither of the believability settings objects.
#pragma once

#include <cstdint>
#include <optional>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/scene.hpp"

namespace agley::oracle {

// The path runs from `first` to the step that makes the goal true. Each step tried is taken from `effort`; when that
// runs out, this throws GaveUp.
std::optional<Path> shortest_explanation(Scene& scene, const Graph& graph, EdgeId first, Intention intention,
                                         std::int64_t& effort);

}  // namespace agley::oracle
