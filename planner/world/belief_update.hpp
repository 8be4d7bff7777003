// What a step does in a state whose characters may be mistaken: it happens again in the mind of each observer, and
// the others keep the state that they had. These are the rules of Ware and Siler's "Sabre: A Narrative Planner
// Supporting Intention and Deep Theory of Mind" (2021), to a fixed depth.
//
// A character who is right about everything has no state of their own. They get one, shared with everyone else who
// missed the same step, only when a step could leave them behind; and they lose it when they are right again.
#pragma once

#include "planner/world/join.hpp"

namespace agley::world {

// Only the action's observers learn of it.
void apply_observed(Situation& situation, const Action& action);

// Everyone learns of it.
void apply_publicly(Situation& situation, const pddl::Formula& effect, Arguments bindings);

// Changes the character's believed state, but not what they think of others' unless it says so, and settles it.
void persuade(Situation& situation, ObjectId character, Effects changes, JoinBudget& budget);

// Gives each character a state of their own, so that they do not follow the next change.
void separate_minds(Situation& situation);

// Takes the state away from each character who is right about everything.
void merge_minds(Situation& situation);

}  // namespace agley::world
