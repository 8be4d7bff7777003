// Whether an intention explains a step: a breadth-first search of a graph's usable edges for a path on which the
// intention lasts, a chain leads to its goal, and neither of the believability settings objects. The path lies in the
// mind of the character who has the intention.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/scene.hpp"

namespace agley::oracle {

// The path runs from `first` to the step that makes the goal true. Each step tried is taken from `effort`; when that
// runs out, this throws GaveUp. `suits` may turn a path down, which tries every path only if the graph is a tree.
std::optional<Path> shortest_explanation(Scene& scene, const Graph& graph, EdgeId first, Intention intention,
                                         std::int64_t& effort, const std::function<bool(const Path&)>& suits = {});

// What an explanation relies on from the state that it starts in, and is false in the true one.
std::set<std::string> mistakes_of(const Scene& scene, const Graph& graph, const Path& explanation, Intention intention,
                                  const State* truth);

}  // namespace agley::oracle
