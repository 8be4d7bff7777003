#include "planner/play/turn_transaction.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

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
                                 world::Deadline deadline)
    : loaded_(&loaded),
      snapshot_(&snapshot),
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
  PerformedStep step{action, now_};
  refuse_if_unsettled([&] { now_.apply(step.action); });
  step.after = now_;
  performed_.push_back(std::move(step));
  for (const System* system : loaded_->systems.used()) system->step(*this, performed_.back());
  settle();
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
