// A story made by taking steps one after another, without search. It serves the directors that do not plan.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/game/directors/cues.hpp"
#include "planner/game/directors/director.hpp"
#include "planner/world/stepper.hpp"

namespace agley::game {

class Enactment {
 public:
  // Throws Refusal if the author's goal holds already.
  explicit Enactment(const Premise& premise);

  bool is_thwarted() const { return holds(goal_, state_); }
  bool can_take(world::ActionId action) const { return holds(task_.rules[action].condition, state_); }
  void take(world::ActionId action);

  // Fires triggers until none is left, the player is thwarted, or the others have taken `most` steps in a row.
  // `taken` has those of that row so far; none is taken twice.
  void fire(Cues& cues, std::vector<world::ActionId> taken, std::uint32_t most, search::Budget& budget);

  story::Thwarting finish(std::span<const world::ActionId> plan);

 private:
  std::uint32_t count_goals_achieved() const;

  const Premise& premise_;
  const world::Grounding& grounding_;
  const world::Task& task_;
  world::Condition goal_;
  world::Stepper stepper_;
  world::State state_;
  story::Story story_;
};

}  // namespace agley::game
