#include "planner/story/casting.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace agley::story {
namespace {

using world::ActionId;
using world::IntentionId;
using world::ObjectId;

// Allows an action once each of its agents has an intention that it can serve.
void follow_motives(const world::Grounding& grounding, std::optional<ObjectId> player, search::Reach& reach) {
  const world::Task& task = grounding.task();
  std::vector<IntentionId> waiting;
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    if (task.intentions[id].character != player && !grounding.motives()[id].empty()) waiting.push_back(id);
  }
  std::vector<std::uint64_t> willing(task.first_axiom, 0);  // by action: a bit for each agent
  const auto awakes = [&](IntentionId id) {
    const world::Intention& intention = task.intentions[id];
    if (!reach.reached(intention.held) || !reach.reached(grounding.relaxed().unmet_nodes[id])) return false;
    for (const ActionId action : grounding.motives()[id]) {
      const world::Agents& agents = task.rules[action].agents;
      const auto agent = std::uint64_t{1} << (std::ranges::find(agents, intention.character) - agents.begin());
      if ((willing[action] & agent) != 0) continue;
      willing[action] |= agent;
      if (std::cmp_equal(std::popcount(willing[action]), agents.size())) reach.allow(action);
    }
    return true;
  };
  while (std::erase_if(waiting, awakes) > 0) {
  }
}

}  // namespace

Casting cast(const world::Situation& situation, std::optional<ObjectId> player, std::span<const ActionId> plan,
             bool keep_idle_intentions) {
  const world::Grounding& grounding = *situation.grounding;
  const world::Task& task = grounding.task();
  Casting casting{.reach = search::Reach(grounding, situation.state)};
  search::Reach& reach = casting.reach;
  for (auto step = plan.begin(); step != plan.end(); ++step) {
    if (std::find(plan.begin(), step, *step) == step) reach.allow(*step);
  }
  for (const ActionId action : grounding.happenings()) reach.allow(action);
  follow_motives(grounding, player, reach);

  std::vector<bool> acts(grounding.description().objects.size(), false);
  for (const world::RuleId rule : reach.rules()) {
    if (player && task.rules[rule].involves(*player)) continue;
    for (const ObjectId agent : task.rules[rule].agents) acts[agent] = true;
  }
  for (ObjectId object = 0; object < acts.size(); ++object) {
    if (acts[object]) casting.characters.push_back(object);
  }
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    if (!acts[task.intentions[id].character] || !reach.reached(task.intentions[id].held)) continue;
    const bool live = reach.reached(grounding.relaxed().unmet_nodes[id]) && !grounding.motives()[id].empty();
    const bool achievable =
        reach.reached(grounding.relaxed().unmet_nodes[id]) && reach.reached(grounding.relaxed().goal_nodes[id]);
    if (keep_idle_intentions || live || achievable) casting.intentions.push_back(id);
  }
  return casting;
}

}  // namespace agley::story
