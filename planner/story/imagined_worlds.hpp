// The intended worlds of a story whose characters may be mistaken. Each runs in somebody's mind, and perhaps nowhere
// else, so unlike others they cannot stand in for each other.
#pragma once

#include <vector>

#include "planner/story/story_builder.hpp"

namespace agley::story {

std::vector<IntendedWorld> imagined_worlds(Explainer& explainer, const ExplainedPlan& story);

}  // namespace agley::story
