// How a world's rules use beliefs. It says who has any, and lets each step skip the work that the world cannot need.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/world/tuple.hpp"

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
  bool definitions_mention_them = false;

  // The axioms that mention beliefs: those that have a `perceiver`, and the others.
  std::vector<const LiftedRule*> perceptions;
  std::vector<const LiftedRule*> other_axioms;
  // Whether nothing that a perception sets off in a mind can matter outside it, so that the mind may be worked out
  // later.
  bool minds_can_wait = false;

  // Whether a perception reads it outside the mind.
  bool is_perceived(Head head) const { return head < perceived_.size() && perceived_[head]; }

 private:
  void sort_axioms(std::span<const LiftedRule> rules);

  std::vector<bool> perceived_;
};

// See LiftedRule::perceiver. Null for any other axiom.
const pddl::Formula* perceiver_of(const LiftedRule& axiom);

// Not counting a goal that is only quoted, as the argument of `intends` is.
bool mentions_beliefs(const pddl::Formula& formula);

}  // namespace agley::world
