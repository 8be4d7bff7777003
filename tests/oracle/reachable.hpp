// Every state that can be reached, whether or not anyone has a reason to go there, and the cheapest way through them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/scene.hpp"

namespace agley::oracle {

inline constexpr std::size_t kMostNodes = 2000;

// A step is explained only if each agent has an intention whose goal is false. Without the other steps, a graph still
// has every story and every explanation, and is often far smaller.
enum class Steps : std::uint8_t { All, WithOpenIntentions };

// Lays out one node for each state and position in the player's plan. It goes on past the author's goal and the plan's
// end, as intended worlds may. Throws GaveUp past `most_nodes`.
class Explorer {
 public:
  Explorer(Scene& scene, std::size_t most_nodes, Steps steps);

  // Adds to a graph that has been begun, and takes only the script's lines.
  Explorer(Scene& scene, Graph begun, Script script);

  // Gives the node its edges, if it lacks them.
  void expand(NodeId from);
  void expand_all();

  // Lays out the step in the state that the agent believes in, and the steps that could come next there.
  void imagine(pddl::ObjectId agent, EdgeId id);

  Graph graph;

 private:
  NodeId node_of(const State* state, std::uint32_t played, std::size_t cue);
  bool is_wanted(const Action& action, const State* state) const;
  void take(const Action* action, NodeId from, std::size_t cue);

  Scene& scene_;
  std::size_t most_nodes_;
  Steps steps_;
  Script script_;
  std::vector<const Action*> actions_;
  std::map<std::tuple<const State*, std::uint32_t, std::size_t>, NodeId> ids_;
  std::vector<bool> expanded_;
};

// Every true state.
Graph reachable_graph(Scene& scene, std::size_t most_nodes = kMostNodes, Steps steps = Steps::All);

// What a step costs, or nothing if it may not be taken.
using Price = std::function<std::optional<double>(const Transition&)>;

struct Route {
  Path path;
  double cost = 0;
};

// By usable edges to the first point at which the author's goal holds, taking the required steps in order on the way.
std::optional<Route> cheapest_route(const Scene& scene, const Graph& graph, const Price& price,
                                    std::span<const Action* const> required = {});

// The same through any steps, laying out only the states that it comes to.
std::optional<Route> cheapest_route(Scene& scene, const Price& price);

}  // namespace agley::oracle
