#include "tests/oracle/brute_force.hpp"

#include "tests/oracle/explanation.hpp"

namespace agley::oracle {
namespace {

constexpr std::int64_t kEffortPerNode = 500;

}  // namespace

BruteForce::BruteForce(Scene& scene, std::size_t most_nodes, Steps steps)
    : BruteForce(scene, Explorer(scene, most_nodes, steps), kEffortPerNode * static_cast<std::int64_t>(most_nodes)) {}

BruteForce::BruteForce(Scene& scene, Explorer explorer, std::int64_t effort)
    : scene_(scene), explorer_(std::move(explorer)), effort_(effort) {
  if (!scene.start->has_beliefs()) explorer_.expand_all();
  explorer_.expand(0);
  std::vector<Edge>& edges = explorer_.graph.edges;
  EdgeId seen = 0;
  do {
    for (; seen < edges.size(); ++seen) {
      const Edge edge = edges[seen];
      edges[seen].usable = !edge.needs_reasons();
      if (edges[seen].usable) {
        explorer_.expand(edge.to);
      } else {
        for (const pddl::ObjectId agent : edge.step->action->agents) explorer_.imagine(agent, seen);
      }
    }
  } while (sweep());
}

// Says whether any more steps are explained.
bool BruteForce::sweep() {
  tried_.clear();
  std::vector<NodeId> reached;
  // Any order gives the same fixed point. Backwards takes the fewest rounds, as explanations look ahead.
  for (EdgeId id = graph().edges.size(); id-- > 0;) {
    Edge& edge = explorer_.graph.edges[id];
    if (edge.usable || !try_to_explain(id)) continue;
    edge.usable = true;
    reached.push_back(edge.to);
  }
  for (const NodeId node : reached) explorer_.expand(node);
  return !reached.empty();
}

const BruteForce::Proof* BruteForce::prove(pddl::ObjectId agent, EdgeId id) {
  const std::optional<EdgeId> imagined = graph().as_imagined_by(agent, id);
  if (!imagined) return nullptr;
  const Motive motive{*imagined, agent};
  if (const auto known = proven_.find(motive); known != proven_.end()) return &known->second;
  if (!tried_.insert(motive).second) return nullptr;
  for (const Intention intention : scene_.intentions(agent, graph().edges[id].step->before)) {
    if (auto path = shortest_explanation(scene_, graph(), id, intention, effort_)) {
      return &(proven_[motive] = {intention, std::move(*path)});
    }
  }
  return nullptr;
}

bool BruteForce::try_to_explain(EdgeId id) {
  std::vector<Proof> proofs;
  for (const pddl::ObjectId agent : graph().edges[id].step->action->agents) {
    const Proof* proof = prove(agent, id);
    if (proof == nullptr) return false;
    proofs.push_back(*proof);
  }
  proofs_[id] = std::move(proofs);
  return true;
}

const std::vector<std::vector<Intention>>& BruteForce::plainest_reasons(EdgeId id) {
  const auto [entry, added] = plainest_.try_emplace(id);
  const Edge& edge = graph().edges[id];
  if (!added || !edge.needs_reasons()) return entry->second;
  for (const pddl::ObjectId agent : edge.step->action->agents) {
    std::map<std::size_t, std::vector<Intention>> by_length;
    for (const Intention intention : scene_.intentions(agent, edge.step->before)) {
      const std::optional<Path> path = shortest_explanation(scene_, graph(), id, intention, effort_);
      if (path) by_length[path->size()].push_back(intention);
    }
    entry->second.push_back(by_length.begin()->second);
  }
  return entry->second;
}

std::optional<Route> BruteForce::shortest_story(std::span<const Action* const> required) const {
  return cheapest_route(scene_, graph(), [](const Transition&) { return 1; }, required);
}

std::optional<Route> BruteForce::cheapest_story(std::span<const Action* const> required) const {
  return cheapest_route(scene_, graph(), [this](const Transition& step) { return scene_.world.cost(step); }, required);
}

// Adds a line of steps from the start, and the worlds that explain its last step.
void BruteForce::add_worlds(const Path& line, const Believers& believers, std::map<Path, Believers>& worlds) const {
  const auto proofs = proofs_.find(line.back());
  if (!worlds.emplace(line, believers).second || proofs == proofs_.end()) return;
  for (const Proof& proof : proofs->second) {
    Path longer = line;
    Believers deeper = believers;
    if (proof.path[0] != line.back()) deeper.push_back(scene_.character_of(proof.intention));
    for (const EdgeId id : std::span(proof.path).subspan(1)) {
      longer.push_back(id);
      add_worlds(longer, deeper, worlds);
    }
  }
}

Tale BruteForce::tell(const Path& story) const {
  const Terms& terms = scene_.world.terms;
  const auto text_of = [&](EdgeId id) -> const std::string& { return graph().edges[id].step->action->text; };
  Tale tale;
  std::map<Path, Believers> worlds;
  Path line;
  for (const EdgeId id : story) {
    line.push_back(id);
    add_worlds(line, {}, worlds);
    Tale::Step& step = tale.steps.emplace_back(Tale::Step{text_of(id)});
    if (!proofs_.contains(id)) continue;
    for (const Proof& proof : proofs_.at(id)) {
      step.reasons.push_back(
          {terms[scene_.character_of(proof.intention)].text, terms[scene_.goal_of(proof.intention)].text});
    }
  }
  for (const auto& [world, believers] : worlds) {
    const auto next = worlds.upper_bound(world);
    const bool goes_on = next != worlds.end() && std::ranges::mismatch(world, next->first).in1 == world.end();
    auto own = std::ranges::mismatch(world, story, {}, text_of, text_of).in1;
    if (goes_on || own == world.end()) continue;
    Tale::Intended& intended =
        tale.intended.emplace_back(Tale::Intended{static_cast<std::uint32_t>(own - world.begin())});
    for (; own != world.end(); ++own) intended.steps.push_back(text_of(*own));
    for (const pddl::ObjectId believer : believers) intended.believers.push_back(terms[believer].text);
  }
  return tale;
}

}  // namespace agley::oracle
