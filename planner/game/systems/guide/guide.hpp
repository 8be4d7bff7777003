#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game {

const System& guide_system();

}  // namespace agley::game
