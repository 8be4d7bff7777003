#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game {

const System& social_system();

}  // namespace agley::game
