// Which of several goals a player seems to be after: goal recognition by the difference in cost, after Ramírez and
// Geffner. A step strays from a goal by as much as it fails to shorten the way there. Each goal keeps a fading sum of
// that, so a change of mind shows within a few steps, and the goal with the least is taken to be the player's.
//
// The goals are those that the player has taken on from a system, the branches of the game's goal, and the player's own
// intentions. A tie goes by that order, since winning ends the game, and then to the nearest.
#pragma once

#include <optional>
#include <span>

#include "planner/play/live/context.hpp"

namespace agley::play {

// Takes note of the player's steps among those performed. Without `is_news`, the last guess stands if it can. A heading
// that the game has reported needs no guess.
std::optional<pddl::Formula> recognise_goal(LiveContext& context, std::span<const PerformedStep> performed,
                                            bool is_news);

}  // namespace agley::play
