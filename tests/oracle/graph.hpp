// Possible worlds as a graph. The validator's is the tree of a story and its intended worlds; the brute-force search's
// has every reachable state. Node 0 is the start.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "tests/oracle/interpreter.hpp"

namespace agley::oracle {

using NodeId = std::size_t;
using EdgeId = std::size_t;
using Path = std::vector<EdgeId>;

struct Node {
  const State* state = nullptr;
  std::uint32_t played = 0;  // how many of the player's steps have run
  std::vector<EdgeId> edges;
};

struct Edge {
  NodeId from = 0;
  NodeId to = 0;
  const Transition* step = nullptr;
  bool by_player = false;
  bool usable = true;  // whether stories and explanations may take it

  bool needs_reasons() const { return !by_player && !step->action->agents.empty(); }
};

struct Graph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;

  EdgeId add(const Edge& edge) {
    nodes[edge.from].edges.push_back(edges.size());
    edges.push_back(edge);
    return edges.size() - 1;
  }
};

// The world is too large to search by brute force.
class GaveUp : public std::runtime_error {
 public:
  GaveUp() : std::runtime_error("the world is too large for the oracle") {}
};

}  // namespace agley::oracle
