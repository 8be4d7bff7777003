#include "planner/analysis/explore/search_cache.hpp"

#include <algorithm>

#include "planner/play/directors/selection.hpp"
#include "planner/play/rules/outcome.hpp"

namespace agley::analysis {
namespace {

constexpr std::int32_t kLessonPrice = 3 * play::kStepPrice;
constexpr std::int32_t kDislikePrice = 2 * play::kStepPrice;

void renumber(world::Action& action, const world::Symbols& from, const world::Symbols& to) {
  for (world::Value& argument : action.arguments) {
    if (world::is_expression(argument)) argument = to.intern(from.expression(argument));
  }
}

}  // namespace

search::Prices CostModel::prices(const world::Situation& situation) const {
  return [this, symbols = situation.symbols,
          provocations = play::Provocations(situation)](const world::Action& step) -> std::optional<std::int32_t> {
    std::int32_t price = step_costs == play::StepCosts{} ? play::kStepPrice : provocations.price(step, step_costs);
    if (dislike && std::ranges::count(step.arguments, *dislike) > 0) price += kDislikePrice;
    if (lessons.empty() && barred.empty()) return price;
    const std::string text = symbols->text(step);
    if (barred.contains(text)) return std::nullopt;
    return price + (kLessonPrice * static_cast<std::int32_t>(lessons.count(text)));
  };
}

SearchCache::Position SearchCache::position_of(const world::Situation& situation) const {
  world::Difference changes = difference({situation.symbols, start_}, situation);
  return {std::move(changes.add), std::move(changes.remove)};
}

Steps SearchCache::plan_to_goal(const play::Playthrough& game, const world::Situation& situation,
                                const CostModel& costs) {
  search::Planner planner(situation, loaded_.story.player);
  return plan_to_goal(game, situation, costs, planner);
}

Steps SearchCache::plan_to_goal(const play::Playthrough& game, const world::Situation& situation,
                                const CostModel& costs, search::Planner& planner) {
  const std::optional<pddl::Formula> goal = game.goal();
  if (!goal) return {};
  auto [symbols, steps] = plans_.ask({position_of(situation), situation.description().show(*goal), costs}, [&] {
    search::Budget budget(kPlayerNodes);
    return Answer{situation.symbols,
                  planner.plan(*goal, budget, costs.prices(situation), search::Optimality::Cheap).steps};
  });
  for (world::Action& step : steps) renumber(step, *symbols, *situation.symbols);
  return std::move(steps);
}

story::ThwartResult SearchCache::story_for(const play::Playthrough& game, const Steps& plan) const {
  const story::StorySettings settings = game.settings();
  const pddl::Formula goal = play::stakes(loaded_, game.situation());
  search::Budget budget(options_.nodes);
  return play::select_story(game.view(), options_.director, {game.situation(), settings, goal, loaded_.script}, plan,
                            budget);
}

}  // namespace agley::analysis
