#include "planner/game/directors/enactment.hpp"

#include <algorithm>

#include "planner/story/causality.hpp"
#include "planner/story/witness.hpp"

namespace agley::game {

Enactment::Enactment(const Premise& premise)
    : premise_(premise),
      grounding_(*premise.situation.grounding),
      task_(grounding_.task()),
      goal_(grounding_.compile(premise.goal)),
      stepper_(task_),
      state_(premise.situation.state) {
  if (!is_thwarted()) return;
  throw world::Refusal(
      world::Refusal::Code::GoalHolds, "/goal",
      "the author's goal " + grounding_.description().show(premise.goal) + " is true before the story starts");
}

void Enactment::take(world::ActionId action) {
  const world::Rule& rule = task_.rules[action];
  try {
    stepper_.apply(rule, state_);
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::BadRequest, "/world", grounding_.never_settles(error.axiom));
  }
  story_.steps.push_back({.action = action, .by_player = rule.involves(premise_.settings.player)});
}

void Enactment::fire(Cues& cues, std::vector<world::ActionId> taken, std::uint32_t most, search::Budget& budget) {
  while (taken.size() < most && !is_thwarted()) {
    // Half a script would hand the player a win.
    if (!budget.in_time()) {
      throw world::Refusal(world::Refusal::Code::OutOfTime, "/budget/ms", "the time ended while the triggers ran");
    }
    const std::optional<world::ActionId> action = cues.next(state_, taken);
    if (!action) return;
    take(taken.emplace_back(*action));
  }
}

story::Thwarting Enactment::finish(std::span<const world::ActionId> plan) {
  story::trace_causes(premise_.situation, plan, premise_.settings.player, story_);
  story::Witness witness(grounding_, &premise_.settings);
  for (story::Step& step : story_.steps) step.witnessed = witness.sees(step.action, step.before, step.after);
  if (const std::vector<pddl::Formula>& branches = premise_.goal.parts; premise_.goal.kind == pddl::Kind::Or) {
    const auto ending = std::ranges::find_if(
        branches, [&](const pddl::Formula& branch) { return holds(grounding_.compile(branch), state_); });
    if (ending != branches.end()) story_.ending = static_cast<std::uint32_t>(ending - branches.begin());
  }
  const story::Rank rank{
      .goals_achieved = count_goals_achieved(),
      .plan_executed = static_cast<std::uint32_t>(std::ranges::count(story_.steps, true, &story::Step::by_player)),
      .length = static_cast<std::uint32_t>(story_.steps.size())};
  return {.thwarted = is_thwarted(), .story = std::move(story_), .rank = rank};
}

std::uint32_t Enactment::count_goals_achieved() const {
  return static_cast<std::uint32_t>(std::ranges::count_if(task_.intentions, [&](const world::Intention& intention) {
    return std::ranges::any_of(story_.steps, [&](const story::Step& step) {
      return !step.by_player && step.witnessed && task_.rules[step.action].involves(intention.character) &&
             step.before.holds(intention.held) && !holds(intention.goal, step.before) &&
             holds(intention.goal, step.after);
    });
  }));
}

}  // namespace agley::game
