#include "planner/play/turn_transaction.hpp"

#include <fmt/core.h>

#include <array>
#include <random>
#include <utility>

#include "planner/play/players.hpp"
#include "planner/play/rules/player_goal.hpp"

namespace agley::play {
namespace {

void refuse_if_unsettled(const auto& change) {
  try {
    change();
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::ActionInvalid, "/action", error.what());
  }
}

}  // namespace

TurnTransaction::TurnTransaction(const LoadedWorld& loaded, const Snapshot& snapshot, world::Situation situation,
                                 world::Deadline deadline, const text::Narrator* narrator)
    : loaded_(&loaded),
      snapshot_(&snapshot),
      narrator_(narrator == nullptr ? &loaded.narrator : narrator),
      deadline_(std::move(deadline)),
      before_(situation),
      now_(std::move(situation)),
      notes_(snapshot.notes) {}

world::Party TurnTransaction::party() const { return party_in(*loaded_, notes_, symbols()); }

bool TurnTransaction::holds(const pddl::Formula& condition, std::span<const world::Value> bindings) const {
  return now_.holds(condition, bindings);
}

void TurnTransaction::apply(const pddl::Formula& effect, std::span<const world::Value> bindings) {
  refuse_if_unsettled([&] { now_.apply(effect, bindings); });
}

void TurnTransaction::perform(const world::Action& action) {
  world::Situation after = now_;
  refuse_if_unsettled([&] { after.apply(action); });
  perform(action, std::move(after));
}

void TurnTransaction::perform(const world::Action& action, world::Situation after) {
  PerformedStep step{action, std::exchange(now_, std::move(after))};
  // An action may have moved the clock by itself, but only for those who saw it.
  const bool is_counted = loaded_->clock.is_read && symbols().involves(action, loaded_->story.player);
  const bool is_a_turn = party().takes(symbols(), action);
  if ((is_a_turn || is_counted) && loaded_->clock.runs_in(now_)) move_clock((is_a_turn ? 1 : 0) - (is_counted ? 1 : 0));
  step.after = now_;
  performed_.push_back(std::move(step));
  for (const System* system : loaded_->systems.used()) system->step(*this, performed_.back());
  settle();
}

void TurnTransaction::tick() {
  is_tick_ = true;
  if (loaded_->clock.function) move_clock(1);
  settle();
}

void TurnTransaction::move_clock(std::int64_t turns) {
  const TurnClock& clock = loaded_->clock;
  apply(clock.setting_to(clock.time(now_, snapshot_->tally) + turns));
}

void TurnTransaction::settle() {
  const std::vector<const System*>& systems = loaded_->systems.used();
  for (int round = 0; round < kMostSettlingRounds; ++round) {
    const world::State state = now_.state;
    const std::size_t emitted = events_.size();
    for (const System* system : systems) system->settle(*this);
    settle_goal(*this);
    if (now_.state == state && events_.size() == emitted) return;
  }
  throw world::Refusal(
      world::Refusal::Code::ActionInvalid, "/action",
      fmt::format("after {} rounds, quests, plot points and norms still set each other off", kMostSettlingRounds));
}

std::uint64_t TurnTransaction::seed(std::uint64_t purpose) const {
  // The standard spells out what a seed_seq generates.
  std::seed_seq sequence{snapshot_->seed, snapshot_->seed >> 32U, static_cast<std::uint64_t>(snapshot_->tally.reports),
                         purpose};
  std::array<std::uint32_t, 4> draws{};
  sequence.generate(draws.begin(), draws.end());
  return (std::uint64_t{draws[0]} << 32U) | draws[1];
}

}  // namespace agley::play
