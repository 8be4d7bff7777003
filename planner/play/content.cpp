#include "planner/play/content.hpp"

#include <algorithm>

#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/pddl/library.hpp"
#include "planner/play/directors/trigger_matching.hpp"
#include "planner/play/rules/referee.hpp"

namespace agley::play {
namespace {

using Items = std::vector<std::string>;

// Characters act on the intentions that they have in their own believed states.
std::vector<world::Intention> intentions_acted_on(const world::Situation& situation) {
  if (situation.state.minds().empty()) return situation.intentions();
  std::vector<world::Intention> held;
  for (const world::ObjectId character : situation.symbols->characters()) {
    std::ranges::copy(situation.believed_by(character).intentions(character), std::back_inserter(held));
  }
  return held;
}

// Among those that are held in `holder`.
template <typename Test>
Items goals_where(const world::Situation& holder, Test test) {
  Items items;
  for (const world::Intention intention : intentions_acted_on(holder)) {
    if (test(intention)) items.push_back(character_and_goal(*holder.symbols, intention));
  }
  return items;
}

Items goals_held(const SimulatedStep& moment) {
  const story::Step& step = moment.step;
  Items items = goals_where(step.before, [](world::Intention /*intention*/) { return true; });
  const auto is_new = [&](world::Intention intention) {
    return !step.before.believed_by(intention.character).is_held(intention);
  };
  std::ranges::move(goals_where(step.after, is_new), std::back_inserter(items));
  return items;
}

Items goals_met(const SimulatedStep& moment) {
  return goals_where(moment.step.before,
                     [&](world::Intention intention) { return moment.step.after.is_met(intention); });
}

// The player's steps have no reasons, and are taken to serve all that the player intends.
Items goals_acted_on_or_met(const SimulatedStep& moment) {
  const story::Step& step = moment.step;
  return goals_where(step.before, [&](world::Intention intention) {
    return (step.by_player && moment.game.party().has(intention.character)) ||
           std::ranges::count(step.reasons, intention) > 0 || step.after.is_met(intention);
  });
}

// A world need not use all of the library that it includes.
Items authors_actions(const pddl::Description& description) {
  Items items;
  for (const pddl::Schema& action : description.actions) {
    if (!pddl::is_from_library(action.place)) items.push_back(action.name);
  }
  return items;
}

Items action_taken(const SimulatedStep& moment) { return {moment.step.after.symbols->schema(moment.step.action).name}; }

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

Items ending_met(const Turn& turn) {
  const Outcome& outcome = turn.entry.outcome;
  return outcome.status == Status::Won || outcome.status == Status::Lost ? Items{outcome.name} : Items{};
}

// Without the one that stands for the author's goal, which a death hides.
Items all_setbacks(const Rules& rules) {
  Items items = pddl::names_of(rules.setbacks);
  items.pop_back();
  return items;
}

Items setback_met(const Turn& turn) {
  return turn.entry.outcome.status == Status::Setback ? Items{turn.entry.outcome.name} : Items{};
}

Items trigger_fired(const SimulatedStep& moment) {
  if (moment.step.by_player) return {};
  const LoadedWorld& loaded = moment.game.loaded();
  const std::optional<std::uint32_t> trigger = trigger_behind(loaded.script, moment.step.before, moment.step.action);
  return trigger ? Items{loaded.script.triggers[*trigger].name} : Items{};
}

}  // namespace

std::vector<ContentKind> world_content(const LoadedWorld& loaded, Director director) {
  const Rules& rules = loaded.rules;
  const auto events_past = [schedule = loaded.schedule](const Turn& turn) {
    Items items;
    for (const world::Action& happening : schedule.past(turn.after))
      items.push_back(turn.after.symbols->schema(happening).name);
    return items;
  };
  std::vector<ContentKind> kinds = {{.name = "action",
                                     .items = authors_actions(loaded.world.description()),
                                     .reached = action_taken,
                                     .reached_in_turn = events_past},
                                    {kGoalKind, {}, goals_acted_on_or_met, goals_held},
                                    {kGoalSuccessKind, {}, goals_met, goals_acted_on_or_met},
                                    {.name = "achievement",
                                     .items = pddl::names_of(rules.achievements),
                                     .reached_in_turn = [](const Turn& turn) { return turn.entry.achievements; }},
                                    {.name = "ending", .items = all_endings(rules), .reached_in_turn = ending_met},
                                    {.name = "setback", .items = all_setbacks(rules), .reached_in_turn = setback_met}};
  if (director == Director::Scripted)
    kinds.push_back({"trigger", pddl::names_of(loaded.script.triggers), trigger_fired});
  for (const System* system : loaded.systems.used()) system->add_content(loaded, kinds);
  return kinds;
}

}  // namespace agley::play
