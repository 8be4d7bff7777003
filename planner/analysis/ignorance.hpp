// What an agent would have to know in order to take a step. The step is judged again as if the agent were right about
// the world and about what each other character believes. If that explains it, a deletion filter takes back every
// correction that the explanation can do without. Whatever is left was seen by the explainer to be enough.
#pragma once

#include <optional>
#include <vector>

#include "planner/analysis/budget_pool.hpp"
#include "planner/analysis/causal_chain.hpp"

namespace agley::analysis {

struct Ignorance {
  std::vector<pddl::Formula> unknown;  // true literals that the agent does not believe
  StoryState informed;                 // where the agent believes those too
  IntentionalPlan intended;            // there
};

// For a step of one agent. Nothing if no such knowledge was found.
std::optional<Ignorance> find_ignorance(const StoryState& state, const world::Action& action, world::ObjectId agent,
                                        BudgetPool& pool);

}  // namespace agley::analysis
