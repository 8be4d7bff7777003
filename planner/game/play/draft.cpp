#include "planner/game/play/draft.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

#include "planner/game/systems/system.hpp"
#include "planner/world/stepper.hpp"

namespace agley::game {

Draft::Draft(const LoadedWorld& loaded, const Snapshot& snapshot, world::Situation situation, world::Deadline deadline)
    : loaded_(&loaded),
      snapshot_(&snapshot),
      deadline_(std::move(deadline)),
      before_(situation.state),
      now_(std::move(situation)),
      notes_(snapshot.notes) {}

bool Draft::holds(const pddl::Formula& condition, std::span<const world::Value> bindings) const {
  return world::holds(grounding().compile(condition, bindings), now_.state);
}

void Draft::apply(const pddl::Formula& effect, std::span<const world::Value> bindings) {
  apply(grounding().compile_effect(effect, bindings));
}

void Draft::apply(const world::Rule& rule) {
  try {
    world::Stepper(grounding().task()).apply(rule, now_.state);
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::ActionInvalid, "/action", grounding().never_settles(error.axiom));
  }
}

void Draft::perform(world::ActionId action) {
  Performed step{action, now_.state};
  apply(grounding().task().rules[action]);
  step.after = now_.state;
  performed_.push_back(std::move(step));
  for (const System* system : systems_of(*loaded_)) system->step(*this, performed_.back());
  settle();
}

void Draft::settle() {
  for (int round = 0; round < kMostSettlingRounds; ++round) {
    const world::State state = now_.state;
    const std::size_t announced = news_.size();
    for (const System* system : systems_of(*loaded_)) system->settle(*this);
    if (now_.state == state && news_.size() == announced) return;
  }
  throw world::Refusal(
      world::Refusal::Code::ActionInvalid, "/action",
      fmt::format("after {} rounds, quests, plot points and norms still set each other off", kMostSettlingRounds));
}

std::uint64_t Draft::seed(std::uint64_t purpose) const {
  // The standard spells out what a seed_seq generates.
  std::seed_seq sequence{snapshot_->seed, snapshot_->seed >> 32U, static_cast<std::uint64_t>(snapshot_->tally.reports),
                         purpose};
  std::array<std::uint32_t, 4> draws{};
  sequence.generate(draws.begin(), draws.end());
  return (std::uint64_t{draws[0]} << 32U) | draws[1];
}

}  // namespace agley::game
