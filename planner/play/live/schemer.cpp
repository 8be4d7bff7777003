#include "planner/play/live/schemer.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "planner/play/directors/prediction.hpp"
#include "planner/play/rules/referee.hpp"
#include "planner/play/saves/digest.hpp"
#include "planner/search/planner.hpp"

namespace agley::play {
namespace {

constexpr std::int64_t kTurnsBetweenSchemes = 4;  // in a large world

// A step that the world no longer has, after an edit, hides those before it.
std::vector<world::Action> players_recent_steps(const LiveContext& context) {
  std::vector<world::Action> steps;
  for (const std::string& text : context.game.recent()) {
    const std::optional<world::Action> action = context.read(text);
    if (!action) {
      steps.clear();
    } else if (context.symbols().involves(*action, context.settings.player)) {
      steps.push_back(*action);
    }
  }
  return steps;
}

// What a scheme is made for: the player's goal, and the direction that the game has asked for.
std::string aim_of(const Playthrough& game, const pddl::Formula& goal) {
  std::string aim = game.situation().description().show(goal);
  for (const auto& [key, value] : Notes(game.snapshot().notes).with_prefix("direction")) aim += key + value;
  return digest(aim);
}

// A plan may begin with steps that only let time pass, and ticks do that too.
bool has_spare_steps(const world::Situation& now, std::span<const world::Action> plan, const pddl::Formula& goal) {
  for (std::size_t spared = 1; spared < plan.size(); ++spared) {
    if (search::reaches(now, plan.subspan(spared), goal)) return true;
  }
  return false;
}

// So that the director has no reason to offer those who are busy.
world::Situation without_busy_motives(world::Situation situation, const Errands& errands) {
  std::vector<world::Assignment> dropped;
  for (const world::Intention intention : situation.intentions()) {
    if (!errands.would_take_up(intention) && !situation.is_met(intention)) dropped.push_back({intention.atom()});
  }
  situation.state.assign(dropped);
  return situation;
}

}  // namespace

void Schemer::predict(const std::optional<pddl::Formula>& goal) {
  const world::Situation& now = context_.game.situation();
  const std::string aim = goal ? aim_of(context_.game, *goal) : "";
  const bool is_new_aim = scheme_.aim != aim;
  if (is_new_aim) scheme_ = {.aim = aim};
  if (!goal || (cause_ == LiveCause::Others && context_.is_large())) return;

  if (scheme_.predicted.empty()) {
    if (cause_ == LiveCause::Others && !is_new_aim) return;
  } else if (cause_ != LiveCause::Engine || context_.is_large()) {
    const auto steps = context_.read(scheme_.predicted);
    const bool may_pass_time = context_.loaded().clock.is_read && !context_.is_large();
    if (steps && search::reaches(now, *steps, *goal) && !(may_pass_time && has_spare_steps(now, *steps, *goal))) return;
  }
  std::vector<std::string> predicted = context_.symbols().texts(
      predict_plan(now, context_.settings.player, *goal, players_recent_steps(context_), context_.budget,
                   context_.is_large() ? search::Optimality::Cheap : search::Optimality::Cheapest));
  if (predicted != scheme_.predicted) scheme_ = {.aim = aim, .predicted = std::move(predicted)};
}

std::vector<story::Step> Schemer::review(Errands& errands) {
  const bool was_spoiled = !scheme_.steps.empty() && !is_sound();
  if (was_spoiled || context_.shows_mercy || has_only_players_steps()) scheme_.steps.clear();
  errands.resume(cast());
  if (scheme_.steps.empty() && is_time_to_seek(was_spoiled)) seek(errands);
  for (const world::ObjectId character : cast()) {
    if (errands.would_set_out(character)) hasten(character);
  }
  std::vector<story::Step> due = next_steps();
  for (const world::ObjectId character : cast()) {
    const auto is_its = [&](const story::Step& step) { return context_.symbols().involves(step.action, character); };
    const auto step = std::ranges::find_if(due, is_its);
    if (errands.breaks_away(character, step == due.end() ? nullptr : &step->action)) scheme_.steps.clear();
  }
  errands.resume(cast());
  if (scheme_.steps.empty()) due.clear();
  return due;
}

// A story leaves each step as late as it can. Whoever has waited long enough takes their next one now, if the scheme
// still works that way, rather than give it up.
void Schemer::hasten(world::ObjectId character) {
  const std::vector<Scheme::Step> whole = scheme_.steps;
  const auto players = std::ranges::find_if(scheme_.steps, [&](const Scheme::Step& step) { return is_players(step); });
  const auto own =
      std::ranges::find_if(scheme_.steps, [&](const Scheme::Step& step) { return is_own(step, character); });
  if (own == scheme_.steps.end() || own < players) return;
  std::rotate(scheme_.steps.begin(), own, own + 1);
  if (!is_sound()) scheme_.steps = whole;
}

bool Schemer::is_players(const Scheme::Step& step) const {
  return context_.party.takes(context_.symbols(), context_.read(step.action).value());
}

bool Schemer::is_own(const Scheme::Step& step, world::ObjectId character) const {
  return !is_players(step) && context_.symbols().involves(context_.read(step.action).value(), character);
}

bool Schemer::has_only_players_steps() const {
  return std::ranges::all_of(scheme_.steps, [&](const Scheme::Step& step) { return is_players(step); });
}

bool Schemer::is_time_to_seek(bool was_spoiled) const {
  if (scheme_.predicted.empty() || context_.shows_mercy) return false;
  if (!context_.is_large()) return cause_ != LiveCause::Others || was_spoiled || !scheme_.sought;
  return cause_ != LiveCause::Others &&
         (was_spoiled || !scheme_.sought || context_.memory.turn - *scheme_.sought >= kTurnsBetweenSchemes);
}

std::optional<std::vector<world::Intention>> Schemer::reasons_for(const Scheme::Step& step, const world::Action& action,
                                                                  const world::Situation& before) const {
  std::vector<world::Intention> reasons;
  for (const world::ObjectId agent : context_.symbols().agents(action)) {
    const BelievedSituation believed(before, agent);
    for (const world::Intention intention : believed->intentions(agent)) {
      if (std::ranges::count(step.reasons, character_and_goal(context_.symbols(), intention)) == 0) continue;
      if (!believed->is_met(intention) && !context_.foresight.deterrent(*believed, action, intention))
        reasons.push_back(intention);
    }
  }
  return reasons.size() == step.reasons.size() ? std::optional(std::move(reasons)) : std::nullopt;
}

// Once this turn's triggers have fired, and with those of later turns firing by themselves.
world::Situation Schemer::foreseen() const {
  const Script& script = context_.loaded().script;
  world::Situation now = context_.game.situation();
  if (!script.foreseen_turns) return now;
  TurnsTaken taken = context_.memory.taken;
  const auto is_allowed = [&](const world::Action& step) { return context_.is_open_to_others(step); };
  while (const auto step = next_step_beside_planner(script, now, taken, is_allowed)) {
    taken.add(script, now, *step);
    now.apply(*step);
  }
  return foreseeing(script, std::move(now));
}

// The director likes a subplot in the player's sight, but here that is an errand, and must not keep the scheme's pace.
void Schemer::drop_bystanders() {
  for (const world::ObjectId character : cast()) {
    const std::vector<Scheme::Step> whole = scheme_.steps;
    std::erase_if(scheme_.steps, [&](const Scheme::Step& step) { return is_own(step, character); });
    if (!is_sound()) scheme_.steps = whole;
  }
}

bool Schemer::is_sound() const {
  world::Situation now = foreseen();
  std::size_t players_steps = 0;
  try {
    for (const Scheme::Step& step : scheme_.steps) {
      const std::optional<world::Action> action = context_.read(step.action);
      if (!action || context_.is_barred(*action) || !now.can_run(*action) || !reasons_for(step, *action, now))
        return false;
      players_steps += context_.symbols().involves(*action, context_.settings.player) ? 1 : 0;
      now.apply(*action);
    }
  } catch (const world::UnsettledAxioms&) {
    return false;
  }
  if (now.holds(context_.stakes)) return true;
  if (context_.settings.direction.thwart != story::Thwart::Plan || players_steps >= scheme_.predicted.size())
    return false;
  const std::optional<world::Action> next = context_.read(scheme_.predicted[players_steps]);
  return !next || !now.can_run(*next);
}

void Schemer::seek(Errands& errands) {
  scheme_.sought = context_.memory.turn;
  const world::Situation start = without_busy_motives(foreseen(), errands);
  std::vector<world::Action> plan = context_.read(scheme_.predicted).value_or(std::vector<world::Action>());
  plan.resize(std::min<std::size_t>(steps_that_run(start, plan), story::kLongestPlan));
  if (plan.empty() || start.holds(context_.stakes)) return;

  story::StorySettings settings = context_.settings;
  settings.direction.first = story::First::Any;
  settings.direction.max_others_in_a_row = context_.loaded().live.pace;
  settings.direction.ambient = false;
  const story::ThwartResult result = story::thwart(start, settings, plan, context_.stakes, context_.budget);
  const auto is_willing = [&](const story::Step& step) {
    return std::ranges::all_of(step.reasons, [&](world::Intention reason) { return errands.would_take_up(reason); });
  };
  if (!result.thwarted || !std::ranges::all_of(result.story.steps, is_willing)) return;
  for (const story::Step& step : result.story.steps) {
    scheme_.steps.push_back({context_.symbols().text(step.action), reasons_of(context_.symbols(), step)});
  }
  is_sound() ? drop_bystanders() : scheme_.steps.clear();
  if (has_only_players_steps()) scheme_.steps.clear();
  const std::set<world::ObjectId> schemers = cast();
  for (const story::Step& step : result.story.steps) {
    for (const world::Intention reason : step.reasons) {
      if (schemers.contains(reason.character)) errands.give_way(reason);
    }
  }
}

std::set<world::ObjectId> Schemer::cast() const {
  std::set<world::ObjectId> characters;
  for (const Scheme::Step& step : scheme_.steps) {
    const std::optional<world::Action> action = context_.read(step.action);
    if (!action || context_.party.takes(context_.symbols(), *action)) continue;
    for (const world::ObjectId agent : context_.symbols().agents(*action)) characters.insert(agent);
  }
  return characters;
}

std::vector<world::Action> Schemer::steps_of(world::ObjectId character, std::size_t from) const {
  std::vector<world::Action> steps;
  for (const Scheme::Step& step : std::span(scheme_.steps).subspan(from)) {
    const std::optional<world::Action> action = context_.read(step.action);
    if (action && context_.symbols().involves(*action, character)) steps.push_back(*action);
  }
  return steps;
}

std::vector<story::Step> Schemer::next_steps() const {
  std::vector<story::Step> steps;
  if (scheme_.steps.empty()) return steps;
  world::Situation now = foreseen();
  for (const Scheme::Step& step : scheme_.steps) {
    const std::optional<world::Action> action = context_.read(step.action);
    if (!action || context_.party.takes(context_.symbols(), *action) || !now.can_run(*action)) break;
    std::optional<std::vector<world::Intention>> reasons = reasons_for(step, *action, now);
    if (!reasons) break;
    story::Step& told = steps.emplace_back(story::Step{.action = *action, .reasons = std::move(*reasons)});
    for (const world::Intention reason : now.may_be_mistaken() ? told.reasons : std::vector<world::Intention>()) {
      told.mistaken.push_back(mistakes_behind(now, reason.character, steps_of(reason.character, steps.size() - 1)));
    }
    now.apply(*action);
  }
  return steps;
}

}  // namespace agley::play
