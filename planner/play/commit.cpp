// The part of a Playthrough that turns a plan into a story, and stops one.
#include <fmt/format.h>

#include <array>
#include <random>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/appeal.hpp"
#include "planner/play/committed_story.hpp"
#include "planner/play/direction_notes.hpp"
#include "planner/play/directors/persistence.hpp"
#include "planner/play/directors/selection.hpp"
#include "planner/play/menu.hpp"
#include "planner/play/playthrough.hpp"
#include "planner/play/rehearsal.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/play/rules/referee.hpp"
#include "planner/play/rules/spoiled_plan.hpp"
#include "planner/world/random.hpp"

namespace agley::play {
namespace {

std::string outcome_in_words(const Outcome& outcome) {
  if (outcome.status == Status::Died) return "the player is dead";
  if (outcome.status == Status::Setback) return fmt::format(R"(the player has met the setback "{}")", outcome.name);
  return fmt::format(R"(the game is {}, with the ending "{}")", outcome.status == Status::Won ? "won" : "lost",
                     outcome.name);
}

void require_playing(const Rules& rules, const Outcome& outcome) {
  if (outcome.status == Status::Playing) return;
  const char* remedy = asks_rewind(rules, outcome) ? R"(; rewind by "rewind_due" steps before making another plan)"
                                                   : "; open a new session to play again, or rewind to before the end";
  throw world::Refusal(world::Refusal::Code::PlanInvalid, "/plan", outcome_in_words(outcome) + remedy);
}

void require_goal(const TurnTransaction& game, const PlanPreview& preview) {
  if (preview.plan.empty()) throw world::Refusal(world::Refusal::Code::PlanInvalid, "/plan", "the plan has no steps");
  if (preview.reaches_goal || wins_through_systems(game, preview.plan)) return;
  std::vector<std::string> unmet;
  for (const pddl::Formula& part : pddl::conjuncts_of(*player_goal(game.loaded(), game.now(), game.notes()))) {
    if (!preview.end.holds(part)) unmet.push_back(preview.end.description().show(part));
  }
  const std::string fault = preview.outcome.status == Status::Playing
                                ? fmt::format("it still needs {}", fmt::join(unmet, " and "))
                                : outcome_in_words(preview.outcome);
  throw world::Refusal(world::Refusal::Code::PlanInvalid, "/plan",
                       "a plan must reach the player's goal or an accepted quest's, but at this one's end " + fault,
                       std::move(unmet));
}

story::StorySettings player_settings(const Playthrough& game, const pddl::Description& description,
                                     const std::optional<story::Direction>& direction) {
  story::StorySettings settings = game.loaded().story;
  settings.set_party(game.party());
  settings.direction = direction ? *direction : direction_in(game.loaded(), description, Notes(game.snapshot().notes));
  settings.appeal = appeal_in(game.view());
  // Not by the count of plans, or a player could stop and commit again until they liked the story.
  settings.seed =
      world::SplitMix64(game.snapshot().seed + static_cast<std::uint64_t>(game.tally().thwarts), "story").next();
  if (game.loaded().rules.avoid_seen) avoid_seen(description, game.snapshot().seen, settings.direction.avoid);
  return settings;
}

// What the director worked towards, if the story gets there and it is short enough to keep.
std::string ending_of(const CommitResult& made) {
  const std::vector<story::Step>& steps = made.result.story.steps;
  if (!made.result.thwarted || steps.empty() || !steps.back().after.holds(made.goal)) return "";
  std::string ending = steps.back().after.description().show(made.goal);
  return ending.size() <= kMaxKeptConditionBytes ? ending : "";
}

}  // namespace

bool Playthrough::shows_mercy() const {
  const Mercy& mercy = loaded_->rules.mercy;
  if (mercy.max_thwarts && tally().thwarts >= *mercy.max_thwarts) return true;
  // The standard spells out what a seed_seq generates, so every build draws the same.
  std::seed_seq sequence{snapshot_.seed, snapshot_.seed >> 32U, static_cast<std::uint64_t>(tally().plans),
                         static_cast<std::uint64_t>(tally().thwarts)};
  std::array<std::uint32_t, 4> draws{};
  sequence.generate(draws.begin(), draws.end());
  return draws[0] < mercy.chance * 0x1p32;
}

story::StorySettings Playthrough::settings(const std::optional<story::Direction>& direction) const {
  return player_settings(*this, situation_.description(), direction);
}

CommitResult Playthrough::commit(std::span<const std::string> plan, search::Budget& budget,
                                 const CommitOptions& options) const {
  require_director(options.director, loaded_->script);
  CommitResult made{.turn = {begin(EntryKind::Commit), situation_}};
  const world::Situation& situation = options.situation ? *options.situation : situation_;
  TurnTransaction game(*loaded_, snapshot_, situation, budget.deadline(), narrator_.get());
  require_playing(loaded_->rules, outcome_in(*loaded_, situation, game.notes()));
  const PlanPreview preview = preview_plan(game, plan, game.party());
  require_goal(game, preview);

  const world::Symbols& symbols = *situation.symbols;
  Entry& entry = made.turn.entry;
  entry.spared = options.director != Director::None && shows_mercy();
  made.goal = options.goal ? *options.goal : stakes(*loaded_, situation);
  story::StorySettings asked = player_settings(*this, symbols.description(), options.direction);
  if (options.seed != 0) asked.seed = options.seed;
  made.result = select_story(game, entry.spared ? Director::None : options.director,
                             {situation, asked, made.goal, loaded_->script}, preview.plan, budget);

  entry.plan = symbols.texts(preview.plan);
  for (const story::Step& step : made.result.story.steps) entry.story.push_back(symbols.text(step.action));
  entry.notes = watch_plan(
      snapshot_, std::span(entry.plan).first(asked.direction.thwart == story::Thwart::Plan ? plan.size() : 0));
  keep_story(game.notes(), tally().plans, entry.story, ending_of(made));
  keep_scheme(game, entry.plan, made.result);
  add_changes(entry.notes, game.notes().changes());
  made.plan = preview.plan;
  entry.thwarted = made.result.thwarted;
  entry.after.mana_spent = std::ssize(plan);
  entry.after.score += std::ssize(plan) * loaded_->rules.score_per_step;
  ++entry.after.plans;
  entry.outcome = outcome();
  return made;
}

Turn Playthrough::stop() const {
  Turn turn{begin(EntryKind::Stop), situation_};
  turn.entry.notes = watch_plan(snapshot_, {});
  Notes notes(snapshot_.notes);
  forget_story(notes);
  add_changes(turn.entry.notes, notes.changes());
  turn.entry.outcome = outcome();
  return turn;
}

}  // namespace agley::play
