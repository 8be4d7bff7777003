// How a game speaks: its language, and how far it has come in each text's wordings. Both are kept in notes that no
// rewind takes back, since the player has read what was said all the same.
#pragma once

#include <cstdint>
#include <string>

#include "planner/play/world_folder.hpp"

namespace agley::play {

// The one that the game keeps, or else the world's own.
std::string language_of(const LoadedWorld& loaded, const Snapshot& snapshot);

// For one request. `language` is a canonical tag, or empty for the game's. `turn` counts the game's requests so far.
text::Narrator narrator_for(const LoadedWorld& loaded, const Snapshot& snapshot, const std::string& language,
                            std::int64_t turn = 0);

// What keeps the wordings that this narrator has used, and the language unless it is empty.
Changes narration_changes(const Snapshot& snapshot, const text::Narrator& narrator, const std::string& language);

}  // namespace agley::play
