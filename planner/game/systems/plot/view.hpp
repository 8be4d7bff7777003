// How the plot stands in a playthrough, in the terms of its news.
#pragma once

#include <string>
#include <vector>

#include "planner/drama/manager.hpp"
#include "planner/drama/talk.hpp"
#include "planner/game/play/draft.hpp"

namespace agley::game {

// The world must have a plot.json, and the draft must outlive this. It follows the draft's facts, but not its notes.
class PlotView {
 public:
  explicit PlotView(const Draft& game);

  const drama::Settings& plot() const { return game_.loaded().plot; }
  const drama::Progress& progress() const { return progress_; }
  const drama::Memory& memory() const { return memory_; }
  drama::Memory& memory() { return memory_; }

  // Those that can come up in talk now, in the order that they are tried.
  std::vector<drama::Topic> topics() const;

  ActivePoints active() const;
  std::vector<PlacedPoint> placed(std::span<const drama::SpaceId> spaces) const;  // which must all hold a point
  std::vector<drama::SpaceId> filled_spaces() const;
  PointText text_of(drama::PointId id) const;

 private:
  const Draft& game_;
  drama::Progress progress_;
  drama::Memory memory_;
};

PlaystyleWeights by_playstyle(const drama::Settings& plot, const drama::Weights& weights);

}  // namespace agley::game
