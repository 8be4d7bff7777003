#include "tests/oracle/telling.hpp"

namespace agley::oracle {
namespace {

EdgeId branch(Scene& scene, Graph& tree, NodeId from, const std::string& text, const std::string& where) {
  const Action* action = scene.world.read_action(text);
  for (const EdgeId known : tree.nodes[from].edges) {
    if (tree.edges[known].step->action == action) return known;
  }
  const std::uint32_t played = tree.nodes[from].played;
  const bool by_player = scene.is_players(*action);
  if (!scene.is_in_turn(action, played)) {
    throw Invalid(text + " in " + where +
                  (by_player ? " is not the next step of the player's plan" : " comes before the player's first step"));
  }
  const Transition* step = scene.world.step(action, tree.nodes[from].state);
  if (step == nullptr) throw Invalid(text + " in " + where + " cannot run");
  tree.nodes.push_back({step->after, by_player ? played + 1 : played});
  return tree.add({from, tree.nodes.size() - 1, step, by_player});
}

}  // namespace

Telling execute(Scene& scene, const Tale& tale) {
  Telling telling;
  Graph& tree = telling.tree;
  tree.nodes.push_back({scene.start});
  for (const Tale::Step& step : tale.steps) {
    telling.story.push_back(branch(scene, tree, tree.nodes.size() - 1, step.action, "the story"));
  }
  for (const Tale::Intended& world : tale.intended) {
    const std::string where = "intended world " + std::to_string(telling.intended.size());
    if (world.after > tale.steps.size()) throw Invalid(where + " starts past the story's end");
    Path& path = telling.intended.emplace_back();
    NodeId node = world.after;  // the story's nodes were made first
    for (const std::string& step : world.steps) {
      path.push_back(branch(scene, tree, node, step, where));
      node = tree.edges[path.back()].to;
    }
  }
  return telling;
}

}  // namespace agley::oracle
