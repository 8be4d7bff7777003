// The characters whom people control. A world names its own, and a game may have others, which it keeps in a note.
// Either way `?player` in the world's files is the one that world.json calls `player`.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "planner/play/notes.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

inline constexpr std::size_t kMostPlayers = 64;
inline constexpr const char* kPlayersNote = "players";  // a field for each name

// The world's player comes first, if it is among them. Throws Refusal, pointing into `/players`.
world::Party read_party(const LoadedWorld& loaded, const world::Situation& situation,
                        std::span<const std::string> names);

// Leaves out those who have been removed from the world, and is never empty.
world::Party party_in(const LoadedWorld& loaded, const Notes& notes, const world::Symbols& symbols);

// For a game that is about to start.
void keep_party(const world::Party& party, const world::Symbols& symbols, Names& notes);

}  // namespace agley::play
