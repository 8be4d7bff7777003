// What a player who has declared no plan will probably do: the shortest way to their goal, leaning to what their recent
// steps suggest.
#pragma once

#include <span>
#include <vector>

#include "planner/search/planner.hpp"
#include "planner/world/world.hpp"

namespace agley::play {

// Whether `later` puts back a fact that `earlier` took away, and takes away one that it made.
bool undoes(const std::vector<world::Assignment>& later, const std::vector<world::Assignment>& earlier);

// `recent` has the player's own last steps, oldest first. The result is empty if no plan was found.
std::vector<world::Action> predict_plan(const world::Situation& situation, world::ObjectId player,
                                        const pddl::Formula& goal, std::span<const world::Action> recent,
                                        search::Budget& budget,
                                        search::Optimality optimality = search::Optimality::Cheapest);

}  // namespace agley::play
