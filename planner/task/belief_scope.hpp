// Whose beliefs a grounding keeps, and which of them are facts of its task. It keeps only those that something can
// read: an agent's, if steps are to be explained, and those that a condition names.
#pragma once

#include <map>
#include <vector>

#include "planner/task/beliefs.hpp"
#include "planner/task/grounding_scope.hpp"
#include "planner/world/belief.hpp"
#include "planner/world/situation.hpp"

namespace agley::task {

// Its goal, targets and queries.
std::vector<const pddl::Formula*> conditions_of(const GroundingScope& scope);

// False if beliefs can make no difference to anything that the scope asks about.
bool needs_beliefs(const world::Situation& situation, const GroundingScope& scope);

// Those who are no bystanders, in rising order. Null stands for everyone.
using Participants = const std::vector<ObjectId>*;

// The facts and numbers about which any of them is mistaken, at any depth.
world::TupleIndex mistaken_atoms(const world::Situation& situation, Participants participants = nullptr);

// The term for the one character whose beliefs, or else whose intentions, are all that the axiom changes. Or null.
const pddl::Formula* subject_of(const world::LiftedRule& axiom);

// Whether all that the axiom changes is beliefs.
bool is_perception(const world::LiftedRule& axiom);

struct Reachable;

// In rising order. Drops the axioms that change only the beliefs of others. If bystanders are left out, it also has
// those whose intentions are read.
std::vector<ObjectId> choose_believers(const world::Situation& situation, const GroundingScope& scope,
                                       Reachable& reachable);

// The belief facts that compiling has met, each known by its subject and believers.
struct BeliefFacts {
  struct Entry {
    BeliefFact::Use use = BeliefFact::Use::Motive;
    std::optional<FactId> fact;  // once the facts have been numbered with it
  };

  std::vector<ObjectId> characters;
  std::map<std::pair<world::TupleId, world::Believers>, Entry> entries;
};

}  // namespace agley::task
