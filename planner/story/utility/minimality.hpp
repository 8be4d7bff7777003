// Sabre wants no plan with a step to spare. A plan is minimal unless some of its steps, in their order, can run, are
// explained, and reach as high a utility. They need not include the first.
#pragma once

#include <vector>

#include "planner/story/explainer.hpp"
#include "planner/story/utility/utility_space.hpp"

namespace agley::story {

struct ShorterPlan {
  Verdict verdict = Verdict::Refuted;  // Explained if there is one
  std::vector<task::ActionId> steps;
};

// Looks for such steps that bring the utility of the frame's planner above the value. The frame is the first step's;
// in the author's plan it is every step's.
ShorterPlan find_shorter_plan(UtilitySpace& space, Explainer& explainer, VertexId from, Steps plan, const Frame& frame,
                              double above);

}  // namespace agley::story
