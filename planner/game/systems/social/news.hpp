#pragma once

#include "planner/social/account.hpp"
#include "planner/world/world.hpp"

namespace agley::game {

// A social move, by the player or anyone else.
struct SocialNews {
  social::Exchange exchange;
  world::Difference changes;  // its own and its triggers'
};

}  // namespace agley::game
