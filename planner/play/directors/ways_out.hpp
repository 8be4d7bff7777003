// Whether a thwart is fair: from where the player will stand after it, is there a plan to their goal that the same
// scheme does not defeat? The player moves first there, so a way out is counted by its first step.
//
// For each step that takes the player out of the blow's reach, a plan is made and put to the scheme's cast. If they can
// thwart it, another is made that shuns what the fatal step brought about, such as being on the bridge, as in
// counterexample-guided refinement. A way that is found is one that the director will honour, but some may be missed.
#pragma once

#include <cstddef>
#include <span>

#include "planner/play/directors/director.hpp"
#include "planner/play/turn_transaction.hpp"

namespace agley::play {

inline constexpr std::size_t kMostWaysOut = 4;

// The same, for a story by those characters alone.
story::StorySettings settings_for_cast(story::StorySettings settings, std::span<const world::ObjectId> cast);

// After how many of the plan's steps those characters can thwart it. Nothing if they cannot, or if the budget ends.
std::optional<std::uint32_t> steps_until_struck(const DirectorInput& input, std::span<const world::ObjectId> cast,
                                                std::span<const world::Action> plan, search::Budget& budget);

// `told` is the story that thwarts the plan, with its scheme. It stops at `most`.
story::WaysOut find_ways_out(const TurnTransaction& game, const DirectorInput& input,
                             std::span<const world::Action> plan, const story::ThwartResult& told,
                             search::Budget& budget, std::size_t most = kMostWaysOut);

}  // namespace agley::play
