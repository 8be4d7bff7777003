// The characters whom people control. A world names its own, and a game may have others, which it keeps in a note.
// Either way `?player` in the world's files is the one that world.json calls `player`.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "planner/play/turn_transaction.hpp"

namespace agley::play {

inline constexpr std::size_t kMostPlayers = 64;
inline constexpr const char* kPlayersNote = "players";  // a field for each name

// The world's player comes first, if it is among them. Throws Refusal, pointing into `/players`.
world::Party read_party(const LoadedWorld& loaded, const world::Situation& situation,
                        std::span<const std::string> names);

// Leaves out those who have been removed from the world, and is never empty.
world::Party party_in(const LoadedWorld& loaded, const Notes& notes, const world::Symbols& symbols);

// Makes these the game's players. Throws as `read_party` does.
void set_players(TurnTransaction& turn, std::span<const std::string> names);

}  // namespace agley::play
