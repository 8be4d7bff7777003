// The changes that the plot makes to a turn. Each keeps the notes up to date, and announces what it did.
#pragma once

#include "planner/game/systems/plot/view.hpp"

namespace agley::game {

// Applies the point's effect and moves the model. `how` says where it was found, or who told it.
void fire_point(Draft& draft, drama::PointId point, PointRevealed how);

// For a tagged action or a completed quest.
void move_model(Draft& draft, const drama::Weights& weights, ModelChanged::Cause cause, std::string name);

// Fires the points that something else has revealed, and then chooses what to place and what can come up in talk.
void settle_plot(Draft& draft);

// The points that are revealed from the start count as fired, without their effects.
void open_plot(Draft& draft);

void announce_rewound_plot(Draft& draft, const Draft& undone);

}  // namespace agley::game
