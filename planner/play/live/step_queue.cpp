#include "planner/play/live/step_queue.hpp"

#include <algorithm>
#include <utility>

#include "planner/play/rehearsal.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/story/causality.hpp"
#include "planner/story/witness.hpp"

namespace agley::play {
namespace {

world::Situation settled_after(const world::Situation& before, const world::Action& step) {
  try {
    return before.after(step);
  } catch (const world::UnsettledAxioms& error) {
    throw error.refusal();
  }
}

}  // namespace

StepQueue::StepQueue(LiveContext& context, TurnTransaction& sequel, bool applies_unseen)
    : context_(context),
      sequel_(sequel),
      is_applying_(applies_unseen),
      end_(sequel.now()),
      taken_(context.memory.taken),
      row_(context.read(context.memory.row).value_or(std::vector<world::Action>())) {}

void StepQueue::stop_applying() {
  if (std::exchange(is_applying_, false)) end_ = sequel_.now();
}

bool StepQueue::can_follow(const world::Action& step) const {
  return !is_over_ && end().can_run(step) && (!rehearsal_ || rehearsal_->now().can_run(step));
}

// As the steps would be reported together. It has no deadline, since the search may have used up the time.
void StepQueue::rehearse(const world::Action& step, const world::Situation& after) {
  if (!Rehearsal::is_needed(sequel_)) return;
  if (!rehearsal_) rehearsal_.emplace(context_.loaded(), sequel_.snapshot(), sequel_.now()).notes() = sequel_.notes();
  rehearsal_->now().state == end_.state ? rehearsal_->perform(step, after) : rehearsal_->perform(step);
}

bool StepQueue::add(story::Step step, bool is_against_player) {
  if (!can_follow(step.action)) return false;
  world::Situation after = settled_after(end(), step.action);
  const bool is_seen = story::is_witnessed(context_.settings, step.action, end(), after);
  if (is_applying_ && is_seen) return false;

  const bool may_be_a_blow = is_against_player || is_seen || !context_.is_large();
  if (const std::optional<story::Rescue> rescue = may_be_a_blow ? rescue_from(step.action) : std::nullopt) {
    if (is_applying_) return false;
    for (const story::Step& help : rescue->steps) {
      if (can_follow(help.action)) push(help, help.after);
    }
    return false;
  }
  if (is_against_player) row_.push_back(step.action);
  step.foreshadows = is_against_player && is_seen && !after.holds(context_.stakes);
  push(std::move(step), std::move(after));
  return true;
}

std::optional<story::Rescue> StepQueue::rescue_from(const world::Action& step) {
  if (context_.memory.is_scripted) return std::nullopt;
  if (!allies_) {
    predicted_ = context_.read(context_.memory.scheme.predicted).value_or(predicted_);
    has_allies_ = allies_.emplace(context_.settings, context_.stakes, end(), predicted_).any_in(end());
  }
  std::optional<story::Rescue> rescue = has_allies_ ? allies_->rescue(end(), predicted_, step) : std::nullopt;
  const auto is_barred = [&](const story::Step& help) { return context_.is_barred(help.action); };
  return rescue && std::ranges::none_of(rescue->steps, is_barred) ? rescue : std::nullopt;
}

void StepQueue::push(story::Step step, world::Situation after) {
  taken_.add(context_.loaded().script, end(), step.action);
  if (is_applying_) {
    const std::size_t index = sequel_.performed().size();
    sequel_.perform(step.action, std::move(after));
    context_.memory.follow(sequel_, sequel_.performed()[index]);
  } else {
    rehearse(step.action, after);
    end_ = std::move(after);
    story_.steps.push_back(std::move(step));
  }
  const TurnTransaction& game = rehearsal_ ? *rehearsal_ : sequel_;
  is_over_ = outcome_in(context_.loaded(), rehearsal_ ? game.now() : end(), game.notes()).status != Status::Playing;
}

story::Story StepQueue::finish() && {
  if (!story_.steps.empty()) story::complete_story(sequel_.now(), &context_.settings, {}, context_.stakes, story_);
  return std::move(story_);
}

}  // namespace agley::play
