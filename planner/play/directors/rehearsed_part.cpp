#include "planner/play/directors/rehearsed_part.hpp"

#include <algorithm>
#include <utility>

#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/story/allies.hpp"
#include "planner/story/foresight.hpp"
#include "planner/story/retelling.hpp"
#include "planner/story/witness.hpp"

namespace agley::play {

RehearsedPart::RehearsedPart(Rehearsal rehearsal, const story::StorySettings& settings, const pddl::Formula& goal,
                             std::span<const world::Action> plan, story::ThwartResult told)
    : settings_(settings), goal_(goal), plan_(plan), told_(std::move(told)), reached_(std::move(rehearsal)) {
  real_.push_back(reached_.now());
  std::optional<Rehearsal> beyond;
  for (const story::Step& step : told_.story.steps) {
    if (beyond &&
        (!beyond->now().can_run(step.action) || beyond->now().holds(goal) || beyond->status() != Status::Playing))
      break;
    Rehearsal& game = beyond ? *beyond : reached_;
    const bool is_change = game.take(step.action, goal);
    real_.push_back(game.now());
    if (!is_change || beyond) continue;
    first_change_ = real_.size() - 2;
    beyond = reached_;
  }
}

bool RehearsedPart::ends_as_told() const {
  if (real_.back().holds(goal_)) return true;
  const std::size_t next = told_.rank.plan_executed;
  return !told_.story.steps.back().after.holds(goal_) && next < plan_.size() && !real_.back().can_run(plan_[next]);
}

bool RehearsedPart::keeps_reasons(std::size_t index) const {
  const std::span<const story::Step> steps = told_.story.steps;
  const story::Step& step = steps[index];
  if (step.reasons.empty()) return true;
  const story::Foresight foresight(settings_.believability, settings_.party());
  const auto is_kept = [&](world::Intention reason) {
    const world::Situation believed = real_[index].believed_by(reason.character);
    return believed.is_held(reason) && !believed.is_met(reason) && believed.can_run(step.action) &&
           (real_.back().is_met(reason) || !steps.back().after.is_met(reason)) &&
           !foresight.deterrent(believed, step.action, reason);
  };
  if (!std::ranges::all_of(step.reasons, is_kept)) return false;
  const auto played = static_cast<std::size_t>(std::ranges::count(steps.first(index), true, &story::Step::by_player));
  const std::span<const world::Action> rest = plan_.subspan(played);
  return !story::Allies(settings_, goal_, real_[index], rest).rescue(real_[index], rest, step.action);
}

// What was only intended must still run as far, and come to the same for those who intend it.
bool RehearsedPart::keeps_intended(const story::IntendedWorld& world) const {
  if (world.after <= *first_change_) return true;
  world::Situation told = told_.story.steps[world.after - 1].after;
  world::Situation real = real_[world.after];
  for (const world::ObjectId believer : world.believers) {
    told = told.believed_by(believer);
    real = real.believed_by(believer);
  }
  const std::size_t possible = steps_that_run(told, world.steps);
  if (steps_that_run(real, world.steps) < possible) return false;
  for (const world::Action& step : std::span(world.steps).first(possible)) {
    told.apply(step);
    real.apply(step);
  }
  return std::ranges::all_of(told_.story.steps, [&](const story::Step& step) {
    return std::ranges::all_of(step.reasons,
                               [&](world::Intention reason) { return real.is_met(reason) || !told.is_met(reason); });
  });
}

bool RehearsedPart::stands() const {
  if (!told_.thwarted || !first_change_) return told_.thwarted;
  const std::size_t length = told_.story.steps.size();
  if (real_.size() <= length || !ends_as_told()) return false;
  if (*first_change_ + 1 == length) return true;
  for (std::size_t index = *first_change_ + 1; index < length; ++index) {
    if (!keeps_reasons(index)) return false;
  }
  return std::ranges::all_of(told_.story.intended, [&](const auto& world) { return keeps_intended(world); });
}

story::ThwartResult RehearsedPart::take(std::size_t steps) && {
  story::Story& story = told_.story;
  if (steps < story.steps.size()) {
    const bool has_reasons = std::ranges::any_of(std::span(story.steps).first(steps),
                                                 [](const story::Step& step) { return !step.reasons.empty(); });
    story.intended = has_reasons ? story::intended_from(static_cast<std::uint32_t>(steps), story)
                                 : std::vector<story::IntendedWorld>();
    story.steps.resize(steps);
    story.conflicts.clear();
    std::erase_if(story.links, [&](const story::CausalLink& link) { return link.to >= steps; });
  }
  for (std::size_t index = 0; first_change_ && index < steps; ++index) {
    story::Step& step = story.steps[index];
    step.before = real_[index];
    step.after = real_[index + 1];
    step.witnessed = story::is_witnessed(settings_, step.action, step.before, step.after);
  }
  return std::move(told_);
}

}  // namespace agley::play
