#include "planner/quests/giver.hpp"

#include <algorithm>
#include <array>

namespace agley::quests {
namespace {

bool contradict(const world::Condition& one, const world::Condition& other) {
  return std::ranges::any_of(one.literals, [&](world::Literal literal) {
    return std::ranges::find(other.literals, !literal) != other.literals.end();
  });
}

}  // namespace

world::Lists<world::IntentionId> intentions_by_character(const world::Grounding& grounding) {
  std::vector<world::Lists<world::IntentionId>::Entry> entries;
  const auto& intentions = grounding.task().intentions;
  entries.reserve(intentions.size());
  for (world::IntentionId id = 0; id < intentions.size(); ++id) entries.emplace_back(intentions[id].character, id);
  return {grounding.description().objects.size(), entries};
}

Giver::Giver(const world::Situation& situation, const Settings& settings, world::ObjectId self, world::ObjectId player,
             std::span<const world::IntentionId> possible)
    : task_(&situation.grounding->task()),
      self_(self),
      player_(player),
      survival_(situation.grounding->compile(settings.living, std::array{self})),
      lives_(holds(survival_, situation.state)) {
  const world::Condition players_life = situation.grounding->compile(settings.living, std::array{player});
  require(survival_, players_life);
  sacred_ = survival_;
  for (const world::IntentionId id : possible) {
    const world::Intention& intention = task_->intentions[id];
    if (!situation.state.holds(intention.held)) continue;
    held_.push_back(id);
    if (holds(intention.goal, situation.state)) require(sacred_, intention.goal);
  }
  world::Condition unprovoked;
  for (const world::IntentionId id : possible) {
    const world::Intention& intention = task_->intentions[id];
    if (!situation.state.holds(intention.held) && contradict(intention.goal, sacred_)) {
      unprovoked.literals.push_back(!intention.held);
    }
  }
  require(sacred_, std::move(unprovoked));
  hostile_ = intends_otherwise(players_life);
}

bool Giver::finds_absurd(const world::Condition& goal) const {
  return hostile_ || contradict(goal, sacred_) || intends_otherwise(goal);
}

bool Giver::intends_otherwise(const world::Condition& goal) const {
  return std::ranges::any_of(held_,
                             [&](world::IntentionId id) { return contradict(task_->intentions[id].goal, goal); });
}

}  // namespace agley::quests
