// A story made by taking steps one after another, without search. It serves the directors that do not plan.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "planner/play/directors/director.hpp"

namespace agley::play {

// Whether no agent of the action would then have more than `max_steps_each` steps in the row.
bool keeps_pace(const world::Symbols& symbols, const story::Direction& direction, std::span<const world::Action> row,
                const world::Action& action);

class ScriptedStory {
 public:
  // Throws Refusal if the author's goal holds already. With `allows`, no trigger takes a step that it refuses.
  explicit ScriptedStory(const DirectorInput& input, std::function<bool(const world::Action&)> allows = {});

  bool is_thwarted() const { return now_.holds(input_.goal); }
  bool can_take(const world::Action& action) const { return now_.can_run(action); }
  void take(const world::Action& action);

  // Fires triggers until none is left, the player is thwarted, or the others have taken `most` steps in a row.
  // `taken` has those of that row so far. None is taken twice, and the pace and the cast are kept to.
  void fire(std::vector<world::Action> taken, std::uint32_t most, search::Budget& budget);

  story::ThwartResult finish(std::span<const world::Action> plan);

 private:
  bool fits_cast(const world::Action& action) const;
  std::uint32_t count_goals_achieved() const;

  const DirectorInput& input_;
  std::function<bool(const world::Action&)> allows_;
  world::Situation now_;
  std::set<world::ObjectId> cast_;
  story::Story story_;
};

}  // namespace agley::play
