// Retimes a story so that the player sees the blow coming. The same steps often run in many orders: the bandit may lie
// in wait, or walk up in plain sight. This moves the villain's steps, keeping their order and the story's rank.
#pragma once

#include "planner/story/tie_graph.hpp"

namespace agley::story {

// Best is a witnessed step of the villain's that the player could still answer, since one of their own comes after it.
// Next best is one just before the blow.
void foreshadow(const TieGraph& ties, ExplainedPlan& best);

}  // namespace agley::story
