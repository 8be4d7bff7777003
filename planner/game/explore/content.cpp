#include "planner/game/explore/content.hpp"

#include <algorithm>

#include "planner/game/directors/cues.hpp"
#include "planner/pddl/report.hpp"

namespace agley::game {
namespace {

using Items = std::vector<std::string>;

std::string goal_item(const world::Grounding& grounding, world::IntentionId intention) {
  return grounding.object_name(grounding.task().intentions[intention].character) + " " + grounding.goal_text(intention);
}

Items all_goals(const world::Grounding& grounding) {
  Items items;
  for (world::IntentionId id = 0; id < grounding.task().intentions.size(); ++id) {
    items.push_back(goal_item(grounding, id));
  }
  std::ranges::sort(items);
  return items;
}

Items goals_met(const Moment& moment) {
  const world::Grounding& grounding = *moment.game.situation().grounding;
  Items items;
  for (world::IntentionId id = 0; id < grounding.task().intentions.size(); ++id) {
    const world::Intention& intention = grounding.task().intentions[id];
    if (moment.step.before.holds(intention.held) && holds(intention.goal, moment.step.after)) {
      items.push_back(goal_item(grounding, id));
    }
  }
  return items;
}

Items action_taken(const Moment& moment) {
  const world::Grounding& grounding = *moment.game.situation().grounding;
  return {grounding.description().actions[grounding.symbols().actions[moment.step.action].head].name};
}

// A win without a condition leaves no game for those after it.
Items all_endings(const Rules& rules) {
  Items items;
  for (const Fate& win : rules.wins) {
    if (!rules.goal) break;
    items.push_back(win.name);
    if (win.when.kind == pddl::Kind::And && win.when.parts.empty()) break;
  }
  for (const Fate& loss : rules.losses) items.push_back(loss.name);
  return items;
}

Items ending_met(const Moment& moment) {
  const Outcome& outcome = moment.entry.outcome;
  return outcome.status == Status::Won || outcome.status == Status::Lost ? Items{outcome.name} : Items{};
}

// Without the one that stands for the author's goal, which a death hides.
Items all_setbacks(const Rules& rules) {
  Items items = pddl::names_of(rules.setbacks);
  items.pop_back();
  return items;
}

Items setback_met(const Moment& moment) {
  return moment.entry.outcome.status == Status::Setback ? Items{moment.entry.outcome.name} : Items{};
}

Items trigger_fired(const Moment& moment) {
  if (moment.step.by_player) return {};
  const LoadedWorld& loaded = moment.game.loaded();
  Cues cues(loaded.script, *moment.game.situation().grounding, loaded.story.player);
  const std::optional<std::uint32_t> trigger = cues.trigger_behind(moment.step.action, moment.step.before);
  return trigger ? Items{loaded.script.triggers[*trigger].name} : Items{};
}

}  // namespace

std::vector<ContentKind> world_content(const LoadedWorld& loaded, Director director) {
  const Rules& rules = loaded.rules;
  std::vector<ContentKind> kinds = {
      {"action", pddl::names_of(loaded.world.description().actions), action_taken},
      {"goal", all_goals(*loaded.world.start().grounding), goals_met},
      {"achievement", pddl::names_of(rules.achievements), [](const Moment& at) { return at.entry.achievements; }},
      {"ending", all_endings(rules), ending_met},
      {"setback", all_setbacks(rules), setback_met}};
  if (director == Director::Scripted)
    kinds.push_back({"trigger", pddl::names_of(loaded.script.triggers), trigger_fired});
  return kinds;
}

}  // namespace agley::game
