#include "planner/play/directors/scripted_story.hpp"

#include <algorithm>

#include "planner/play/directors/trigger_matching.hpp"
#include "planner/play/rules/referee.hpp"
#include "planner/story/causality.hpp"

namespace agley::play {

bool keeps_pace(const world::Symbols& symbols, const story::Direction& direction, std::span<const world::Action> row,
                const world::Action& action) {
  return std::ranges::all_of(symbols.agents(action), [&](world::ObjectId agent) {
    const auto is_its = [&](const world::Action& step) { return symbols.involves(step, agent); };
    return std::ranges::count_if(row, is_its) < direction.max_steps_each;
  });
}

ScriptedStory::ScriptedStory(const DirectorInput& input, std::function<bool(const world::Action&)> allows)
    : input_(input), allows_(std::move(allows)), now_(input.situation) {
  if (!is_thwarted()) return;
  throw world::Refusal(world::Refusal::Code::GoalHolds, "/goal",
                       "the author's goal " + now_.description().show(input.goal) + " is true before the story starts");
}

void ScriptedStory::take(const world::Action& action) {
  try {
    now_.apply(action);
  } catch (const world::UnsettledAxioms& error) {
    throw error.refusal();
  }
  const bool by_player = input_.settings.party().takes(*now_.symbols, action);
  if (!by_player) std::ranges::copy(now_.symbols->agents(action), std::inserter(cast_, cast_.end()));
  story_.steps.push_back({.action = action, .by_player = by_player});
}

void ScriptedStory::fire(std::vector<world::Action> taken, std::uint32_t most, search::Budget& budget) {
  const auto is_allowed = [&](const world::Action& action) {
    return !input_.settings.party().takes(*now_.symbols, action) && std::ranges::count(taken, action) == 0 &&
           keeps_pace(*now_.symbols, input_.settings.direction, taken, action) && fits_cast(action) &&
           (!allows_ || allows_(action));
  };
  while (taken.size() < most && !is_thwarted()) {
    // Half a script would hand the player a win.
    if (!budget.in_time()) {
      throw world::Refusal(world::Refusal::Code::OutOfTime, "/budget/ms", "the time ended while the triggers ran");
    }
    const std::optional<world::Action> action = next_triggered_action(input_.script, now_, is_allowed);
    if (!action) return;
    take(taken.emplace_back(*action));
  }
}

bool ScriptedStory::fits_cast(const world::Action& action) const {
  const auto is_new = [&](world::ObjectId agent) { return !cast_.contains(agent); };
  return cast_.size() + std::ranges::count_if(now_.symbols->agents(action), is_new) <=
         input_.settings.direction.max_cast;
}

story::ThwartResult ScriptedStory::finish(std::span<const world::Action> plan) {
  story::complete_story(input_.situation, &input_.settings, plan, input_.goal, story_);
  const story::Rank rank{
      .goals_achieved = count_goals_achieved(),
      .plan_executed = static_cast<std::uint32_t>(std::ranges::count(story_.steps, true, &story::Step::by_player)),
      .length = static_cast<std::uint32_t>(story_.steps.size())};
  const bool is_spoiled = input_.settings.direction.thwart == story::Thwart::Plan && rank.plan_executed < plan.size() &&
                          !now_.can_run(plan[rank.plan_executed]);
  return {.thwarted = is_thwarted() || is_spoiled, .story = std::move(story_), .rank = rank};
}

std::uint32_t ScriptedStory::count_goals_achieved() const {
  std::set<world::Intention> achieved;
  for (const story::Step& step : story_.steps) {
    if (step.by_player || !step.witnessed) continue;
    std::ranges::copy(goals_achieved_by(step.action, step.before, step.after), std::inserter(achieved, achieved.end()));
  }
  return static_cast<std::uint32_t>(achieved.size());
}

}  // namespace agley::play
