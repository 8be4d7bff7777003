#include "tests/oracle/reachable.hpp"

#include <limits>
#include <map>
#include <set>

namespace agley::oracle {
namespace {

bool is_false_for_ever(const Scene& scene, TermId condition) {
  const Term& term = scene.world.terms[condition];
  if (!term.varies) return !scene.world.holds(condition, scene.start);
  return term.kind == pddl::Kind::And &&
         std::ranges::any_of(term.parts, [&](TermId part) { return is_false_for_ever(scene, part); });
}

std::optional<Route> search_by_cost(const Scene& scene, const Graph& graph, const Price& price,
                                    std::span<const Action* const> required,
                                    const std::function<void(NodeId)>& expand) {
  struct Stop {
    NodeId node = 0;
    std::size_t taken = 0;  // of the required steps
    Path path;
  };
  std::multimap<double, Stop> open{{0, {}}};
  std::set<std::pair<NodeId, std::size_t>> closed;
  while (!open.empty()) {
    const auto [cost, stop] = *open.begin();
    open.erase(open.begin());
    if (!closed.emplace(stop.node, stop.taken).second) continue;
    if (scene.world.holds(scene.goal, graph.nodes[stop.node].state)) {
      if (stop.taken == required.size()) return Route{stop.path, cost};
      continue;
    }
    expand(stop.node);
    for (const EdgeId id : graph.nodes[stop.node].edges) {
      const Edge& edge = graph.edges[id];
      const std::optional<double> toll = edge.usable ? price(*edge.step) : std::nullopt;
      if (!toll) continue;
      Stop next{edge.to, stop.taken, stop.path};
      next.path.push_back(id);
      if (stop.taken < required.size() && required[stop.taken] == edge.step->action) ++next.taken;
      open.emplace(cost + *toll, std::move(next));
    }
  }
  return std::nullopt;
}

}  // namespace

Explorer::Explorer(Scene& scene, std::size_t most_nodes, Steps steps)
    : scene_(scene), most_nodes_(most_nodes), steps_(steps), actions_(scene.world.all_actions()) {
  if (!scene.start->has_beliefs()) {
    std::erase_if(actions_, [&](const Action* action) { return is_false_for_ever(scene, action->condition); });
  }
  node_of(scene.start, 0, 0);
}

Explorer::Explorer(Scene& scene, Graph begun, Script script)
    : graph(std::move(begun)),
      scene_(scene),
      most_nodes_(std::numeric_limits<std::size_t>::max()),
      steps_(Steps::All),
      script_(std::move(script)),
      expanded_(graph.nodes.size(), false) {}

NodeId Explorer::node_of(const State* state, std::uint32_t played, std::size_t cue) {
  if (!scene_.knows_plan(state)) played = 0;
  const auto [entry, added] = ids_.try_emplace({state, played, cue}, graph.nodes.size());
  if (added) {
    graph.nodes.push_back({.state = state, .played = played, .cue = cue});
    expanded_.push_back(false);
  }
  return entry->second;
}

// A mind's owner asks for no reasons from those who join in the step that is being explained.
bool Explorer::is_wanted(const Action& action, const State* state) const {
  const auto wants_anything = [&](pddl::ObjectId agent) { return scene_.wants_anything(agent, state); };
  return steps_ == Steps::All || std::ranges::all_of(action.agents, wants_anything) ||
         (state->owner && action.involves(*state->owner) && wants_anything(*state->owner));
}

void Explorer::take(const Action* action, NodeId from, std::size_t cue) {
  const State* state = graph.nodes[from].state;
  const std::uint32_t played = graph.nodes[from].played;
  const bool by_plan = scene_.knows_plan(state);
  if ((by_plan && !scene_.is_in_turn(action, played)) || !scene_.world.can_run(action, state)) return;
  const bool by_player = by_plan && scene_.is_players(*action);
  if ((!by_player && !is_wanted(*action, state)) || graph.edge_of(action, from)) return;
  const Transition* step = scene_.world.step(action, state);
  graph.add({from, node_of(step->after, by_player ? played + 1 : played, cue), step, by_player});
}

void Explorer::expand(NodeId from) {
  if (expanded_[from]) return;
  if (graph.nodes.size() > most_nodes_) throw GaveUp();
  expanded_[from] = true;
  for (const Action* action : actions_) take(action, from, 0);
  if (script_.empty()) return;
  for (const auto& [action, cue] : script_[graph.nodes[from].cue]) take(action, from, cue);
}

void Explorer::expand_all() {
  for (NodeId from = 0; from < graph.nodes.size(); ++from) expand(from);
}

void Explorer::imagine(pddl::ObjectId agent, EdgeId id) {
  const Transition& step = *graph.edges[id].step;
  if (!scene_.wants_anything(agent, step.before)) return;
  if (!graph.as_imagined_by(agent, id)) {
    const Node& real = graph.nodes[graph.edges[id].from];
    const NodeId believed = node_of(step.before->believed_by(agent), real.played, real.cue);
    expand(believed);
    if (const auto same = graph.edge_of(step.action, believed)) graph.imagined[{id, agent}] = *same;
  }
  if (const auto first = graph.as_imagined_by(agent, id)) expand(graph.edges[*first].to);
}

Graph reachable_graph(Scene& scene, std::size_t most_nodes, Steps steps) {
  Explorer explorer(scene, most_nodes, steps);
  explorer.expand_all();
  return std::move(explorer.graph);
}

std::optional<Route> cheapest_route(const Scene& scene, const Graph& graph, const Price& price,
                                    std::span<const Action* const> required) {
  return search_by_cost(scene, graph, price, required, [](NodeId) {});
}

std::optional<Route> cheapest_route(Scene& scene, const Price& price) {
  Explorer explorer(scene, kMostNodes, Steps::All);
  return search_by_cost(scene, explorer.graph, price, {}, [&](NodeId node) { explorer.expand(node); });
}

}  // namespace agley::oracle
