#include "planner/play/rehearsal.hpp"

#include <algorithm>
#include <set>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/story/thwart.hpp"

namespace agley::play {

// A story counts only the turns of the world's own player.
bool Rehearsal::is_needed(const TurnTransaction& game) {
  return !game.description().interventions.empty() || (game.loaded().clock.is_read && game.party().members.size() > 1);
}

Rehearsal::Rehearsal(const TurnTransaction& game)
    : loaded_(&game.loaded()),
      snapshot_{.seed = game.snapshot().seed, .notes = game.snapshot().notes, .tally = game.snapshot().tally},
      now_(game.now()) {
  change(snapshot_.notes, game.notes().changes());
}

Status Rehearsal::status() const { return outcome_in(*loaded_, now_, Notes(snapshot_.notes)).status; }

bool Rehearsal::take(const world::Action& step, const pddl::Formula& stakes) {
  world::Situation expected;
  try {
    expected = now_.after(step);
  } catch (const world::UnsettledAxioms& error) {
    throw error.refusal();
  }
  TurnTransaction turn(*loaded_, snapshot_, now_);
  turn.perform(step, expected);
  for (const System* system : loaded_->systems.used()) system->follow(turn);
  now_ = turn.now();
  const auto status_in = [&](const world::Situation& each) { return outcome_in(*loaded_, each, turn.notes()).status; };
  const bool has_new_facts = !now_.state.has_facts_of(expected.state) &&
                             (has_read_changes(expected, stakes) || status_in(now_) != status_in(expected));
  const bool is_news = has_new_facts || has_new_beliefs(turn.performed().front().after);
  change(snapshot_.notes, turn.notes().changes());
  ++snapshot_.tally.reports;
  return is_news;
}

bool Rehearsal::take_all(std::span<const world::Action> steps) {
  return std::ranges::all_of(steps, [&](const world::Action& step) {
    const bool can_run = now_.can_run(step);
    if (can_run) take(step);
    return can_run;
  });
}

bool Rehearsal::has_read_changes(const world::Situation& expected, const pddl::Formula& stakes) const {
  std::set<world::Head> read{world::predicate_head(pddl::kIntends)};
  const auto add_reads = [&](const pddl::Formula& condition, std::span<const pddl::Variable> scope) {
    for (const world::Occurrence& each : world::reads_of(condition, scope)) read.insert(world::head_of(*each.formula));
  };
  add_reads(stakes, {});
  if (loaded_->story.witness) add_reads(*loaded_->story.witness, self_and_player());
  for (const world::Intention intention : now_.intentions()) add_reads(now_.symbols->expression(intention.goal), {});

  const std::vector<world::Assignment> changes = expected.state.changes_to(now_.state);
  const auto is_read = [&](const world::Assignment& each) {
    return read.contains(each.atom.head) || !now_.symbols->rules().readers(each.atom.head).empty();
  };
  return std::ranges::any_of(changes, is_read);
}

// Comparing minds works them all out. But everyone learns of a system's effect, so only one about beliefs can add a
// mistake.
bool Rehearsal::has_new_beliefs(const world::Situation& expected) const {
  const auto is_about_beliefs = [](const pddl::Schema& each) { return pddl::mentions_belief(each.effect); };
  return std::ranges::any_of(now_.description().interventions, is_about_beliefs) && now_.state != expected.state &&
         expected.belief_facts() != now_.belief_facts();
}

std::pair<std::vector<world::Action>, world::Situation> read_plan_in(const TurnTransaction& game,
                                                                     const story::StorySettings& settings,
                                                                     std::span<const std::string> steps) {
  world::Situation end = game.now();
  try {
    std::vector<world::Action> plan = story::read_player_plan(game.now(), settings, steps, [&](const auto& step) {
      end.apply(step);
      return end;
    });
    return {std::move(plan), std::move(end)};
  } catch (const world::Refusal& refusal) {
    if (refusal.unmet.empty() || !Rehearsal::is_needed(game)) throw;
  }
  Rehearsal rehearsal(game);
  std::vector<world::Action> plan = story::read_player_plan(game.now(), settings, steps, [&](const auto& step) {
    rehearsal.take(step);
    return rehearsal.now();
  });
  return {std::move(plan), rehearsal.now()};
}

bool wins_through_systems(const TurnTransaction& game, std::span<const world::Action> plan) {
  const std::optional<pddl::Formula> goal = player_goal(game.loaded(), game.now(), game.notes());
  if (!goal || !Rehearsal::is_needed(game)) return false;
  Rehearsal rehearsal(game);
  if (!rehearsal.take_all(plan)) return false;
  const Status status = rehearsal.status();
  return status == Status::Won || (status == Status::Playing && rehearsal.now().holds(*goal));
}

}  // namespace agley::play
