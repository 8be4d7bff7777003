// From explained steps to the story that is returned. A reason's goal is what its plan changes to raise the utility.
#pragma once

#include "planner/story/explainer.hpp"
#include "planner/story/story.hpp"
#include "planner/story/utility/utility_space.hpp"

namespace agley::story {

// Each step has been explained in the frame.
Story build_utility_story(UtilitySpace& space, Explainer& explainer, Steps steps, const Frame& frame);

}  // namespace agley::story
