// The drama manager's memory, as a playthrough's notes. Whatever no longer fits the world is skipped.
//
//   plot.model           in millionths: "daring 620000 scholar 350000"
//   plot.fired.POINT     its number among the firings, and then the model as it left it
//   plot.placed.SPACE    the point that lies there
//   plot.active          the points that the client was last told can come up in talk
#pragma once

#include "planner/drama/manager.hpp"
#include "planner/game/play/notes.hpp"

namespace agley::game {

inline constexpr const char* kActivePointsNote = "plot.active";

drama::Weights recall_model(const drama::Settings& plot, const Notes& notes);
drama::Memory recall_plot(const drama::Settings& plot, const Notes& notes);

void note_model(const drama::Settings& plot, const drama::Weights& model, Notes& notes);
void note_layout(const drama::Settings& plot, const drama::Layout& layout, Notes& notes);

// The firings from number `first` on, counting from 0.
void note_firings(const drama::Settings& plot, const drama::Memory& memory, std::size_t first, Notes& notes);
void forget_firing(const drama::Point& point, Notes& notes);

}  // namespace agley::game
