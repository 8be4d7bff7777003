// What a seed does: it chooses among the stories that tie on the first three criteria. Stories count as one if the same
// characters act in them for the same goals, so it never merely reorders steps. It draws first who deals the last blow
// and then the rest, so that a villain with many possible subplots is drawn no more often than one with none.
#pragma once

#include <span>

#include "planner/story/tie_graph.hpp"

namespace agley::story {

// Replaces `best` with the valid story that the seed puts first, of those that have as much appeal.
void choose_by_seed(const TieGraph& ties, std::span<const search::SearchGraph::Index> endings, ExplainedPlan& best);

}  // namespace agley::story
