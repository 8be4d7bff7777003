// The ways in which a world's rules can bring a fact about or move a number, still lifted: each is one effect, with all
// that must hold for it to apply.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/world/symbols.hpp"

namespace agley::search {

using Slots = std::uint64_t;  // a set of variables

// One conjunct of a condition.
struct Need {
  const pddl::Formula* formula = nullptr;
  bool truth = true;
  Slots slots = 0;        // the free variables that it mentions
  bool is_fixed = false;  // no rule can give it that truth value

  bool is_fact() const { return truth && formula->kind == pddl::Kind::Atom; }
};

struct Means {
  const world::LiftedRule* rule = nullptr;  // null for a condition that is wanted for its own sake
  std::vector<pddl::Variable> variables;    // the rule's parameters, and then those of the `forall`s round the effect
  std::vector<Need> needs;                  // the rule's condition, and those of the `when`s round the effect
  const pddl::Formula* effect = nullptr;    // an Atom or a Fluent
  bool truth = true;
  const pddl::Formula* believer = nullptr;  // a term, if the effect is on what someone believes

  bool is_action() const { return rule != nullptr && rule->kind == world::LiftedRule::Kind::Action; }
  bool is_joint() const { return is_action() && rule->schema->agents.size() > 1; }
};

Slots slots_of(std::span<const pddl::Variable> variables);

// Adds the conjuncts that give the condition that truth value. Of its free variables, only `among` are noted.
void add_needs(const world::Symbols& symbols, const pddl::Formula& condition, bool truth, Slots among,
               std::vector<Need>& needs);

// In the order of the rules. Happenings are left out, and so are nested beliefs and parameters that are effects.
std::vector<Means> means_for(const world::Symbols& symbols, world::Head head);

}  // namespace agley::search
