// Puts one step to the planner's own explainer, so that advice and stories can never disagree about the rules.
// Ids here are the grounding's.
#pragma once

#include <vector>

#include "planner/advice/allowance.hpp"
#include "planner/advice/chain.hpp"
#include "planner/story/explainer.hpp"

namespace agley::advice {

struct Ruling {
  story::Verdict verdict = story::Verdict::Unknown;
  std::vector<Purpose> purposes;  // one for each agent, if the step is explained
};

// For a step that can run, is in turn and is not the player's.
Ruling hear(const Moment& moment, world::ActionId action, search::Budget& budget);

// Whether the purpose would explain its first step, if all its later steps were explained.
bool would_explain(const Moment& moment, const Purpose& purpose, search::Budget& budget);

// The same moment in a world where `agent` alone may take the step, once. What is explained there is explained for that
// agent, whatever the step's other agents think of it.
struct SoloStep {
  Moment moment;
  world::ActionId action = 0;
};

SoloStep as_solo(const Moment& moment, world::ActionId action, world::ObjectId agent, const world::Deadline& deadline);

}  // namespace agley::advice
