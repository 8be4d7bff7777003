// What a player's steps cost them, for predicting a plan or making one. Every step has the same price, as it has in
// mana, apart from those that make enemies.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planner/search/cheapest_plan.hpp"

namespace agley::game {

inline constexpr std::int32_t kStepPrice = 4;

struct Taste {
  std::int32_t provocation = kStepPrice;  // the price of a step that `provokes`
};

inline constexpr Taste kHonest{3 * kStepPrice + 1};  // two more steps are better, and three are not
inline constexpr Taste kRogue{kStepPrice - 1};

bool asserts_any(const world::Rule& rule, const auto& wanted) {
  return std::ranges::any_of(rule.effects,
                             [&](const world::Effect& effect) { return std::ranges::any_of(effect.literals, wanted); });
}

// Whether the action can give anyone but its agents a new intention, as a theft does.
bool provokes(const world::Grounding& grounding, world::ActionId action);

// All the player's actions, as search::cheapest_plan takes them.
std::vector<search::PricedAction> price_steps(const world::Grounding& grounding, world::ObjectId player, Taste taste);

}  // namespace agley::game
