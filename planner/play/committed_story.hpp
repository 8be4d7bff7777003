// What is left to tell of the story that was last committed, so that a game can be told once that has gone stale.
//
// A commit is no report, so a rewind does not undo it. Each commit therefore keeps its story in a note of a new key,
// and reports only take steps out of that note. Undoing a report from before the commit then finds no note to change.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "planner/play/turn_transaction.hpp"

namespace agley::play {

// Such a note's first field is kStoryEnding and any condition that the story ends in. The others are its steps.
inline constexpr std::string_view kStoryNotes = "story.";
inline constexpr std::string_view kStoryEnding = "ends ";

// `number` tells it from the game's earlier stories.
void keep_story(Notes& notes, std::int64_t number, std::span<const std::string> steps, const std::string& ending);
void forget_story(Notes& notes);

// Takes out the steps that the turn has performed.
void follow_story(TurnTransaction& turn);

// Whether some steps are left, and they cannot all run in their order, or would no longer bring the ending about.
bool is_story_stale(const TurnTransaction& game);

}  // namespace agley::play
