// For a step that no plan was found to explain: a plan that would have, and what spoils it. It relaxes the rules in
// turn (foresight, priorities, detours, and then motives altogether) until there is a plan, and names the rule that
// this plan breaks. Of these, only `Way` proves by itself that the step is unexplained.
#pragma once

#include <optional>

#include "planner/analysis/causal_chain.hpp"
#include "planner/analysis/reachability_analysis.hpp"
#include "planner/analysis/why.hpp"

namespace agley::analysis {

struct NearMiss {
  Missing missing = Missing::Link;
  std::optional<IntentionalPlan> intended;
  world::Intention dearer;   // for Priority and Foresight
  world::Action counted_on;  // for Help
  world::Action risked;      // for Foresight, the agent's step
  world::Action answer;      // and the answer to it
};

// For a step of one agent. `candidates` are its open intentions that the step could serve in some state.
NearMiss find_near_miss(const StoryState& state, const world::Action& action, const ReachabilityAnalysis& after,
                        std::span<const world::Intention> candidates, BudgetPool& pool);

// If foresight deters the step itself for each of the candidates, of which there must be one. That proves it
// unexplained, however large the world is.
std::optional<NearMiss> deterred_outright(const StoryState& state, const world::Action& action,
                                          std::span<const world::Intention> candidates);

}  // namespace agley::analysis
