// Triggers that run beside the planner. Each fires as soon as it can in a turn, but gives a character only one step a
// turn, and a happening fires only once a turn.
//
// A game must show those steps, yet a search cannot be made to take a step. So each such trigger is also an axiom,
// which sleeps until `foreseeing` starts a count of turns. The planner works on that copy of the situation, and its
// story is then replayed in the real one, with the triggers as steps. An axiom surprises nobody, so with beliefs the
// copy is only a likeness, and proves nothing.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "planner/play/directors/director.hpp"

namespace agley::play {

// Adds the axioms, if the script has such triggers.
void add_trigger_axioms(Script& script, pddl::Description& description, pddl::ObjectId player);

// The situation, with the triggers firing by themselves from the player's next step on.
world::Situation foreseeing(const Script& script, world::Situation situation);

// How many of the plan's first steps can be taken, one after another.
std::size_t steps_that_run(world::Situation situation, std::span<const world::Action> plan);

// Who has had a step in one turn, and which triggers have fired a happening.
struct TurnsTaken {
  std::set<world::ObjectId> characters;
  std::set<std::string> triggers;

  // `before` is the situation that the step is taken in.
  void add(const Script& script, const world::Situation& before, const world::Action& step);
};

// The next step that is left for the triggers that run beside the planner, of those that are allowed.
std::optional<world::Action> next_step_beside_planner(const Script& script, const world::Situation& situation,
                                                      const TurnsTaken& taken,
                                                      const std::function<bool(const world::Action&)>& is_allowed);

// As story::thwart, with those triggers' steps in the story. It stops where they leave the plan unable to go on.
story::ThwartResult thwart_beside_triggers(const DirectorInput& input, std::span<const world::Action> plan,
                                           search::Budget& budget);

}  // namespace agley::play
