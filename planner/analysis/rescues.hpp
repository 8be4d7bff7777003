// What allies add to the answers of `why`.
#pragma once

#include "planner/analysis/why.hpp"
#include "planner/story/story.hpp"

namespace agley::analysis {

// For a story that has a rescue: who stops which blow, and how.
Text say_rescued(const story::Story& story);

// Amends the answer about a step that can come next in `now`, which followed from `start`. An unexplained step may be
// the start of a rescue, and an explained one may be a blow that an ally would stop. `goal` is the author's.
void consider_allies(const StoryState& start, const StoryState& now, const pddl::Formula& goal, StepAnswer& answer,
                     BudgetPool& pool);

}  // namespace agley::analysis
