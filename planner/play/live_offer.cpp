#include "planner/play/live_offer.hpp"

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/rules/outcome.hpp"

namespace agley::play {
namespace {

std::optional<pddl::Formula> aim_of(const Playthrough& game) {
  std::optional<pddl::Formula> heading = game.heading();
  return heading ? heading : game.goal();
}

}  // namespace

LiveOffer offer_after(const Playthrough& game, Director director, search::Budget& budget) {
  const LoadedWorld& loaded = game.loaded();
  if (game.outcome().status != Status::Playing || game.shows_mercy()) return {};
  const story::StorySettings settings = game.settings();
  const pddl::Formula goal = stakes(loaded, game.situation());
  return offer_live(director, {game.situation(), settings, goal, loaded.script}, loaded.live,
                    aim_of(game).value_or(pddl::disjunction({})), game.recent(), budget);
}

std::vector<world::Action> prediction_after(const Playthrough& game, Director director, search::Budget& budget) {
  const LoadedWorld& loaded = game.loaded();
  const std::optional<pddl::Formula> aim = aim_of(game);
  if (director != Director::Planner || !aim || game.outcome().status != Status::Playing) return {};
  return predict_live(game.situation(), loaded.story.player, *aim, game.recent(), budget);
}

}  // namespace agley::play
