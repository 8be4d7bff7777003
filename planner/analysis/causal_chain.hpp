// Finds a chain of causal links from a step to its agent's goal, to show it: the searches only know that one exists. As
// in partial-order planning, a causal link joins an event that asserts a fact to a later one that needs it, with
// nothing between them that undoes it.
//
// The search is breadth-first over the replayed events. No fact may appear twice on a chain, so a chain is dropped if
// another has the same end and uses a subset of its facts: that one can go wherever it can.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "planner/analysis/story_state.hpp"

namespace agley::analysis {

// What a character means to do, and what for. The first step is the one that needs the reason.
struct IntentionalPlan {
  world::Intention intention;
  std::vector<world::Action> steps;
  std::vector<pddl::Formula> mistaken;  // the false literals that it takes for granted
};

// A step, or an axiom that it set off, asserts a fact that the next link relies on. The goal relies on the last.
struct CausalLink {
  std::uint32_t step = 0;
  bool by_axiom = false;
  std::string fact;
};

// A chain of the fewest links. Empty if there is none, or if the intention does not last until the last step.
std::vector<CausalLink> causal_chain(const StoryState& state, const IntentionalPlan& intended);

}  // namespace agley::analysis
