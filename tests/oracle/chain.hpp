// A chain of causal links for one character, followed forwards in time from the step that it explains.
#pragma once

#include <vector>

#include "tests/oracle/interpreter.hpp"

namespace agley::oracle {

struct Chain {
  Literal tip;           // what its last event asserted
  bool severed = false;  // the tip was undone since. Only a delegation is of any use after that
  Facts used;            // the facts on the chain, the tip's too

  // Whether this chain can go everywhere that the other can.
  bool covers(const Chain& other) const {
    return tip == other.tip && severed == other.severed && std::ranges::includes(other.used, used);
  }
};

using Chains = std::vector<Chain>;

// Adds the chain unless one of the others covers it, and says whether it did.
bool add_if_new(Chains& chains, const Chain& chain);

class ChainFollower {
 public:
  ChainFollower(const Terms& terms, pddl::ObjectId character) : terms_(terms), character_(character) {}

  // The chains that start at this step, as they stand after its axioms.
  Chains start(const Transition& step) const;

  // What a chain can become during a later step.
  Chains follow(const Chain& chain, const Transition& step) const;

  // Whether the chain leads to a literal that makes the goal true in this state.
  bool reaches(const Chain& chain, TermId goal, const State& state) const;

 private:
  std::optional<TermId> delegated_goal(const Chain& chain) const;
  bool is_relied_on(const Chain& chain, const Literals& needs) const;
  Chains pass(const Chains& chains, const Event& event, bool may_join) const;
  Chains pass_axioms(Chains chains, const Transition& step) const;

  const Terms& terms_;
  pddl::ObjectId character_;
};

}  // namespace agley::oracle
