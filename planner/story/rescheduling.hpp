// Puts a story's steps in an order that keeps the pace. A search that ignores the pace can put every step off for as
// long as possible, which spares it most orders, but leaves a character's steps crowded just before the blow. This
// moves the first of those back over the player's steps, no further than it must.
#pragma once

#include <optional>
#include <vector>

#include "planner/story/explainer.hpp"
#include "planner/story/rank_bound.hpp"

namespace agley::story {

// Whether each step can run and could be explained in its turn, and the story ends at the last.
bool is_story(SearchContext& context, Steps steps);

// The same steps with the same objective, within `max_steps_each`; nothing if it finds no such order. Each could be
// explained where it is, but whether it is has still to be asked.
std::optional<std::vector<task::ActionId>> reschedule(SearchContext& context, const RankBound& rank_bound,
                                                      std::vector<task::ActionId> steps);

}  // namespace agley::story
