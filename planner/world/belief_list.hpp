// Beliefs as files and messages have them: a list of those that differ from the default. By default a character
// believes what is true, and believes that everyone else believes what they do.
#pragma once

#include <string>
#include <vector>

#include "planner/world/progression.hpp"

namespace agley::world {

// What one state lists as differing from the other. Derived facts are left out, since they follow from the others.
std::vector<Assignment> mistakes_in(const Symbols& symbols, const State& believed, const State& actual);

// Those of every mind, to that depth.
std::vector<Belief> list_beliefs(const Situation& situation, std::uint32_t depth = pddl::kMaxBeliefDepth);

// What that list loses and gains between two states. It costs what has changed.
struct BeliefChanges {
  std::vector<Belief> removed;
  std::vector<Belief> added;
};

BeliefChanges belief_changes(const Symbols& symbols, const State& before, const State& after, std::uint32_t depth);

// `(believes guard (not (thief hero)))`.
std::string belief_text(const Symbols& symbols, const Belief& belief);
pddl::Formula belief_formula(const Symbols& symbols, const Belief& belief);

// Appends what a fact of `:init` or of a request says. Throws InputError for a believer who is no character.
void add_stated(const Symbols& symbols, const pddl::Formula& fact, Effects& stated);

// Gives the characters of a situation that has no minds, and has not settled, the listed beliefs, and settles each of
// their states. `awake` are the axioms that may fire in the situation itself. A later belief overrules an earlier one.
void build_minds(Situation& situation, std::span<const Belief> beliefs, std::span<const Progression::Instance> awake,
                 JoinBudget& budget);

// The same for beliefs that were listed from a settled situation with these very facts, so that no axiom need be tried.
// No definition may mention beliefs.
void restore_minds(Situation& situation, std::vector<Belief> beliefs, JoinBudget& budget);

}  // namespace agley::world
