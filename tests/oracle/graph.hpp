// Possible worlds as a graph. The validator's is the tree of a story and its intended worlds; the brute-force search's
// has every reachable state. Node 0 is the start. The states that characters believe in are nodes too, and no edge
// leads from one mind to another.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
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
  std::size_t cue = 0;  // its place in the Script, if there is one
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
  std::map<std::pair<EdgeId, pddl::ObjectId>, EdgeId> imagined;

  // The same step in the state that one of its agents believes in. Nothing if they think it impossible or want nothing.
  std::optional<EdgeId> as_imagined_by(pddl::ObjectId agent, EdgeId id) const {
    if (!edges[id].step->before->minds.contains(agent)) return id;
    const auto found = imagined.find({id, agent});
    return found == imagined.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<EdgeId> edge_of(const Action* action, NodeId from) const {
    for (const EdgeId id : nodes[from].edges) {
      if (edges[id].step->action == action) return id;
    }
    return std::nullopt;
  }

  EdgeId add(const Edge& edge) {
    nodes[edge.from].edges.push_back(edges.size());
    edges.push_back(edge);
    return edges.size() - 1;
  }
};

// Lines of actions from the start, as a tree without states: where each action that may come next leads, by place.
using Script = std::vector<std::vector<std::pair<const Action*, std::size_t>>>;

// The world is too large to search by brute force.
class GaveUp : public std::runtime_error {
 public:
  GaveUp() : std::runtime_error("the world is too large for the oracle") {}
};

}  // namespace agley::oracle
