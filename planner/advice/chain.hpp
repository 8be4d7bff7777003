// The searches only know that a chain of causal links exists. This finds one again, to show it.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/advice/moment.hpp"

namespace agley::advice {

// What a character means to do, and what for. The first step is the one that needs the reason.
struct Purpose {
  world::IntentionId intention = 0;
  std::vector<world::ActionId> steps;
};

// A step, or an axiom that it set off, asserts a fact that the next link relies on. The goal relies on the last.
struct Link {
  std::uint32_t step = 0;
  bool by_axiom = false;
  world::Literal fact;
};

// A chain of the fewest links. Empty if there is none, or if the intention does not last until the last step.
std::vector<Link> chain_of(Moment moment, const Purpose& purpose);

}  // namespace agley::advice
