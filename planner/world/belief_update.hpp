// What a step does in a state whose characters may be mistaken: it happens again in the mind of each observer, and
// the others keep the state that they had. These are the rules of Ware and Siler's "Sabre: A Narrative Planner
// Supporting Intention and Deep Theory of Mind" (2021), to a fixed depth.
//
// A character who is right about everything has no state of their own. They get one, shared with everyone else who
// missed the same step, only when a step could leave them behind; and they lose it when they are right again. Where
// the rules allow, a mind is worked out only when it is read; see deferred_minds.hpp.
#pragma once

#include <memory>
#include <optional>

#include "planner/world/join.hpp"

namespace agley::world {

// An action, or an effect that everyone observes.
struct Occasion {
  std::optional<Action> action;
  pddl::Formula public_effect;  // if it is no action
  Values bindings;
  bool mentions_beliefs = false;  // itself, or in the axioms and definitions
};

// In rising order.
std::vector<ObjectId> observers_of(const Situation& before, const Occasion& occasion, JoinBudget& budget);

// Only the action's observers learn of it.
void apply_observed(Situation& situation, const Action& action);

// Everyone learns of it.
void apply_publicly(Situation& situation, const pddl::Formula& effect, Arguments bindings);

// Changes the character's believed state, but not what they think of others' unless it says so, and settles it.
void persuade(Situation& situation, ObjectId character, Effects changes, JoinBudget& budget);

// The same for a believed state by itself. Returns whether that changed it.
bool accept(Situation& believed, Effects changes, JoinBudget& budget);

// What becomes of the state that an observer believes in, which may be null as in State::mind_of.
std::shared_ptr<const State> after_observing(const Situation& before, ObjectId observer, const State* believed,
                                             const std::shared_ptr<const Occasion>& occasion, JoinBudget& budget);

// Gives each character a state of their own, so that they do not follow the next change.
void separate_minds(Situation& situation);

// Takes the state away from each character who is right about everything.
void merge_minds(Situation& situation);

}  // namespace agley::world
