#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game {

const System& quest_system();

// Those that the player has accepted and not yet ended.
std::vector<Tagged> active_quests(const Draft& game);

// Whether an authored quest fits this giver now, and its offer. `intent` is empty for any quest, or else one of the six
// types and perhaps what it is about: "status_lose", or "status_lose dating".
bool can_give_quest(const Draft& game, world::ObjectId giver, std::string_view intent = {});
void give_quest(Draft& draft, world::ObjectId giver, std::string_view intent = {});

}  // namespace agley::game
