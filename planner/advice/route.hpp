// Plans that ignore motives, but keep to the player's plan.
#pragma once

#include "planner/advice/possibilities.hpp"

namespace agley::advice {

// `Impossible` is proven. With a player, a route that needs others to act between the player's steps may be missed, and
// then the outcome is `OutOfBudget`.
search::Plan find_route(const Moment& moment, const world::Condition& goal,
                        std::span<const search::PricedAction> prices, search::Budget& budget);

}  // namespace agley::advice
