// How a world's rules use beliefs. It says who has any, and lets each step skip the work that the world cannot need.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::world {

struct LiftedRule;

struct BeliefUsage {
  BeliefUsage() = default;
  BeliefUsage(const pddl::Description& description, std::span<const LiftedRule> rules);

  // The characters: whoever can be an agent, an observer or a believer.
  std::set<pddl::TypeId> character_types;
  std::set<pddl::ObjectId> named_characters;

  bool can_mislead = false;             // whether a step can leave someone mistaken who was not
  bool settling_mentions_them = false;  // in an axiom or a definition
  bool witness_needs_settling = false;  // whether an axiom, a definition or a belief has a say in `witness`
};

// Not counting a goal that is only quoted, as the argument of `intends` is.
bool mentions_beliefs(const pddl::Formula& formula);

}  // namespace agley::world
