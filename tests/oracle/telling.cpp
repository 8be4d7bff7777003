#include "tests/oracle/telling.hpp"

#include <limits>

#include "tests/oracle/brute_force.hpp"

namespace agley::oracle {
namespace {

EdgeId branch(Scene& scene, Graph& tree, NodeId from, const std::string& text, const std::string& where) {
  const Action* action = scene.world.read_action(text);
  if (const std::optional<EdgeId> known = tree.edge_of(action, from)) return *known;
  const std::uint32_t played = tree.nodes[from].played;
  const bool by_player = scene.is_players(*action);
  if (!scene.is_in_turn(action, played)) {
    throw Invalid(text + " in " + where +
                  (by_player ? " is not the next step of the player's plan" : " comes before the player's first step"));
  }
  const Transition* step = scene.world.step(action, tree.nodes[from].state);
  if (step == nullptr) throw Invalid(text + " in " + where + " cannot run");
  tree.nodes.push_back({step->after, by_player ? played + 1 : played, {}, tree.nodes.size()});
  return tree.add({from, tree.nodes.size() - 1, step, by_player});
}

using Line = std::vector<const Action*>;

Line line_of(Scene& scene, const Tale& tale, const Tale::Intended& world) {
  Line line;
  for (std::uint32_t index = 0; index < world.after; ++index) {
    line.push_back(scene.world.read_action(tale.steps[index].action));
  }
  for (const std::string& step : world.steps) line.push_back(scene.world.read_action(step));
  return line;
}

void add_line(const Line& line, Script& script) {
  std::size_t cue = 0;
  for (const Action* action : line) {
    if (std::ranges::count(script[cue], action, [](const auto& next) { return next.first; }) == 0) {
      script[cue].emplace_back(action, script.size());
      script.emplace_back();
    }
    cue = std::ranges::find(script[cue], action, [](const auto& next) { return next.first; })->second;
  }
}

// Follows explained steps, and enters each believer's mind in turn at one of their own. A tale does not say at which.
std::optional<Path> follow(const Graph& tree, NodeId from, std::span<const Action* const> line,
                           std::span<const pddl::ObjectId> believers) {
  if (line.empty()) return believers.empty() ? std::optional(Path{}) : std::nullopt;
  const std::optional<EdgeId> id = tree.edge_of(line[0], from);
  if (!id || !tree.edges[*id].usable) return std::nullopt;
  const auto go_on = [&](EdgeId by, std::span<const pddl::ObjectId> others) {
    std::optional<Path> path = follow(tree, tree.edges[by].to, line.subspan(1), others);
    if (path) path->insert(path->begin(), by);
    return path;
  };
  if (auto path = go_on(*id, believers)) return path;
  const bool enters = !believers.empty() && line[0]->involves(believers[0]);
  const std::optional<EdgeId> imagined = enters ? tree.as_imagined_by(believers[0], *id) : std::nullopt;
  return imagined ? go_on(*imagined, believers.subspan(1)) : std::nullopt;
}

void imagine_intended(Scene& scene, const Tale& tale, Telling& telling) {
  Script script(1);
  add_line(line_of(scene, tale, {static_cast<std::uint32_t>(tale.steps.size())}), script);
  for (const Tale::Intended& world : tale.intended) add_line(line_of(scene, tale, world), script);
  Explorer explorer(scene, std::move(telling.tree), std::move(script));
  for (NodeId node = 0; node <= tale.steps.size(); ++node) explorer.expand(node);
  telling.tree = BruteForce(scene, std::move(explorer), std::numeric_limits<std::int64_t>::max()).graph();
  for (const Tale::Intended& world : tale.intended) {
    std::vector<pddl::ObjectId> believers;
    believers.reserve(world.believers.size());
    for (const std::string& name : world.believers) {
      believers.push_back(scene.world.terms.description().objects.find(name).value());
    }
    std::optional<Path>& path =
        telling.intended.emplace_back(follow(telling.tree, 0, line_of(scene, tale, world), believers));
    if (path) path->erase(path->begin(), path->begin() + world.after);
  }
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
    if (world.after > tale.steps.size()) throw Invalid("an intended world starts past the story's end");
  }
  if (scene.start->has_beliefs()) {
    imagine_intended(scene, tale, telling);
    return telling;
  }
  for (const Tale::Intended& world : tale.intended) {
    const std::string where = "intended world " + std::to_string(telling.intended.size());
    Path& path = *telling.intended.emplace_back(Path{});
    NodeId node = world.after;  // the story's nodes were made first
    for (const std::string& step : world.steps) {
      path.push_back(branch(scene, tree, node, step, where));
      node = tree.edges[path.back()].to;
    }
  }
  return telling;
}

}  // namespace agley::oracle
