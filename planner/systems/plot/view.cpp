#include "planner/systems/plot/view.hpp"

#include "planner/systems/interfaces.hpp"
#include "planner/systems/plot/notes.hpp"

namespace agley::plot {

PlotView::PlotView(const TurnTransaction& game)
    : game_(game), status_(plot(), game.now()), state_(recall_plot(plot(), game.notes())) {}

std::vector<Topic> PlotView::topics() const {
  const auto* provider = game_.loaded().systems.find<systems::QuestProvider>();
  const auto quests = provider != nullptr ? provider->active_quests(game_) : std::vector<systems::Tagged>();
  if (quests.empty() && plot().talk.during_quest) return {};
  std::vector<std::string> tags;
  for (const systems::Tagged& quest : quests) tags.insert(tags.end(), quest.tags.begin(), quest.tags.end());
  return choose_topics(plot(), status_, tags);
}

ActivePoints PlotView::active() const {
  ActivePoints active;
  for (const Topic& topic : topics()) {
    active.points.push_back({plot().points[topic.point].name, topic.score, topic.measures.cohesion,
                             topic.measures.mixing, topic.measures.concentration, topic.shared_tags});
  }
  return active;
}

std::vector<PlacedPoint> PlotView::placed(std::span<const SpaceId> spaces) const {
  std::vector<PointId> points;
  for (const SpaceId space : spaces) points.push_back(state_.layout[space].value_or(0));
  const std::vector<Fit> fits = fits_of(plot(), state_, points, game_.snapshot().seed);
  std::vector<PlacedPoint> placed;
  placed.reserve(spaces.size());
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    placed.push_back({plot().points[points[index]].name, plot().spaces[spaces[index]].name,
                      by_playstyle(plot(), fits[index].weights), fits[index].distance, fits[index].viability});
  }
  return placed;
}

std::vector<SpaceId> PlotView::filled_spaces() const {
  std::vector<SpaceId> spaces;
  for (SpaceId space = 0; space < state_.layout.size(); ++space) {
    if (state_.layout[space]) spaces.push_back(space);
  }
  return spaces;
}

PointText PlotView::text_of(PointId id) const {
  const Point& point = plot().points[id];
  const text::Narrator& narrator = game_.narrator();
  return {point.name, narrator.name(game_.symbols(), point.object),
          point.storyline ? std::optional(plot().storylines[*point.storyline].name) : std::nullopt,
          narrator.line(game_.now(), point.text, "plot." + point.name, point.object, game_.player())};
}

PlaystyleWeights by_playstyle(const PlotConfig& plot, const Weights& weights) {
  PlaystyleWeights named;
  for (std::uint32_t style = 0; style < weights.size(); ++style) {
    named.emplace_back(plot.playstyles[style].name, weights[style]);
  }
  return named;
}

}  // namespace agley::plot
