// How a simulated player takes the game master: mostly by following it, but now and then by breaking a norm, or by
// turning a plan down.
#pragma once

#include <vector>

#include "planner/game/systems/system.hpp"

namespace agley::game {

void add_followers_options(const Draft& game, std::vector<Option>& options);

}  // namespace agley::game
