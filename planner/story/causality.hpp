// Causal links are derived once, for the story that is returned, by running it in the whole world.
#pragma once

#include <span>

#include "planner/story/story.hpp"
#include "planner/world/world.hpp"

namespace agley::story {

// Given each step's action, reasons and `by_player`, and the intended worlds, fills in the states, what each step
// depends on, the links and the conflicts. `plan` is empty if there is no player.
void trace_causes(const world::Situation& situation, std::span<const world::ActionId> plan, world::ObjectId player,
                  Story& story);

}  // namespace agley::story
