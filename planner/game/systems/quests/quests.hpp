#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game {

const System& quest_system();

// Those that the player has accepted and not yet ended.
std::vector<Tagged> active_quests(const Draft& game);

// Whether an authored quest fits this giver now, and its offer.
bool can_give_quest(const Draft& game, world::ObjectId giver);
void give_quest(Draft& draft, world::ObjectId giver);

}  // namespace agley::game
