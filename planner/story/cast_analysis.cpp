#include "planner/story/cast_analysis.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace agley::story {
namespace {

using task::ActionId;
using task::IntentionId;
using world::ObjectId;

struct Motive {
  IntentionId intention = 0;
  std::span<const ActionId> actions;
};

// Allows an action once each of its agents has an intention that it can serve.
void follow_motives(const task::Grounding& grounding, std::vector<Motive> waiting, std::vector<bool> allowed,
                    search::RelaxedReachability& reach) {
  const task::Task& task = grounding.task();
  boost::unordered_flat_map<ActionId, std::uint64_t> willing;  // for joint actions: a bit for each agent
  const auto all_agree = [&](ActionId action, ObjectId agent) {
    const world::Agents& agents = task.rules[action].agents;
    const auto place = std::ranges::find(agents, agent) - agents.begin();
    return std::cmp_equal(std::popcount(willing[action] |= std::uint64_t{1} << place), agents.size());
  };
  const auto awakes = [&](const Motive& motive) {
    const task::Intention& intention = task.intentions[motive.intention];
    if (!reach.reached(intention.held) || !reach.reached(grounding.relaxed().unmet_nodes[motive.intention]))
      return false;
    for (const ActionId action : motive.actions) {
      if (allowed[action] || (task.rules[action].agents.size() > 1 && !all_agree(action, intention.character)))
        continue;
      allowed[action] = true;
      reach.allow(action);
    }
    return true;
  };
  while (std::erase_if(waiting, awakes) > 0) {
  }
}

// The actions from which a chain can lead to each goal, if everyone but the player is willing to do anything.
task::Motives find_motives(const task::Grounding& grounding, const world::Party& party, const CharacterTest& may_act,
                           const std::vector<bool>& allowed, search::RelaxedReachability reach,
                           search::Budget& budget) {
  const task::Task& task = grounding.task();
  const task::RelaxedGraph& graph = grounding.relaxed();
  const auto is_anothers = [&](ActionId action) {
    return !task.rules[action].agents.empty() && !party.has_any(task.rules[action].agents);
  };
  for (ActionId action = 0; action < task.first_axiom; ++action) {
    if (is_anothers(action) && !allowed[action]) reach.allow(action);
  }
  std::vector<task::Motives::Entry> entries;
  task::ChainWalk walk(task, graph);
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    const bool can_be_pursued = !party.has(task.intentions[id].character) && reach.reached(task.intentions[id].held) &&
                                reach.reached(graph.unmet_nodes[id]) && reach.reached(graph.goal_nodes[id]);
    if (!can_be_pursued || !may_act(task.intentions[id].character) || !budget.in_time()) continue;
    for (const ActionId action : walk.actions_serving(id, [&](auto op) { return reach.firing(op); })) {
      if (is_anothers(action)) entries.emplace_back(id, action);
    }
  }
  return {task.intentions.size(), entries};
}

}  // namespace

CastAnalysis cast(const task::Grounding& grounding, const world::Party& party, const CharacterTest& may_act,
                  std::span<const ActionId> plan, bool keep_idle_intentions, search::Budget& budget) {
  const task::Task& task = grounding.task();
  CastAnalysis analysis{.reach = search::RelaxedReachability(grounding, grounding.start())};
  search::RelaxedReachability& reach = analysis.reach;
  std::vector<bool> allowed(task.first_axiom, false);
  for (const ActionId step : plan) {
    if (!allowed[step]) reach.allow(step);
    allowed[step] = true;
  }
  for (ActionId action = 0; action < task.first_axiom; ++action) {
    if (task.rules[action].agents.empty()) reach.allow(action);
  }

  analysis.motives = find_motives(grounding, party, may_act, allowed, reach, budget);
  std::vector<Motive> motives;
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    if (!analysis.motives[id].empty()) motives.push_back({id, analysis.motives[id]});
  }
  follow_motives(grounding, std::move(motives), std::move(allowed), reach);

  std::vector<bool> acts(grounding.symbols().description().objects.size(), false);
  for (const task::RuleId rule : reach.rules()) {
    if (party.has_any(task.rules[rule].agents)) continue;
    for (const ObjectId agent : task.rules[rule].agents) acts[agent] = true;
  }
  for (ObjectId object = 0; object < acts.size(); ++object) {
    if (acts[object]) analysis.characters.push_back(object);
  }
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    if (!acts[task.intentions[id].character] || !reach.reached(task.intentions[id].held)) continue;
    const bool can_be_won =
        reach.reached(grounding.relaxed().unmet_nodes[id]) && reach.reached(grounding.relaxed().goal_nodes[id]);
    const bool can_be_sought = reach.reached(grounding.relaxed().unmet_nodes[id]) && !analysis.motives[id].empty();
    if (keep_idle_intentions || can_be_won || can_be_sought) analysis.intentions.push_back(id);
  }
  return analysis;
}

}  // namespace agley::story
