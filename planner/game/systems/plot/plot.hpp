#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game {

const System& plot_system();

// The last plot points to be revealed, the newest first.
std::vector<Tagged> recently_revealed(const Draft& game);

// Reveals an active plot point that this speaker tells in this mood, if there is one, and gives the words.
std::optional<world::Text> mix_in(Draft& draft, world::ObjectId speaker, std::string_view mood);

}  // namespace agley::game
