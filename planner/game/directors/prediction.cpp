#include "planner/game/directors/prediction.hpp"

#include <algorithm>

#include "planner/game/directors/taste.hpp"

namespace agley::game {
namespace {

// Whether `later` puts back a fact that `earlier` took away, and takes away one that it made.
bool undoes(const world::Rule& later, const world::Rule& earlier) {
  const auto reverses = [&](bool positive) {
    return asserts_any(later, [&](world::Literal literal) {
      return literal.positive() == positive &&
             asserts_any(earlier, [&](world::Literal other) { return other == !literal; });
    });
  };
  return reverses(true) && reverses(false);
}

// Whether the plan starts by undoing a recent step, and has no use for anything that the player has gained since.
// Leaving the shop with the tonic is not turning back; leaving it empty-handed is.
bool turns_back(const world::Task& task, std::span<const world::ActionId> plan, const world::Condition& goal,
                std::span<const world::ActionId> recent, world::StateView state) {
  std::vector<world::Literal> needs;
  add_mentioned(goal, needs);
  for (const world::ActionId step : plan) add_mentioned(task.rules[step].condition, needs);
  const auto is_gain = [&](world::Literal literal) {
    return literal.positive() && state.holds(literal) && std::ranges::find(needs, literal) != needs.end();
  };
  for (std::size_t index = recent.size(); index-- > 0;) {
    const world::Rule& step = task.rules[recent[index]];
    if (undoes(task.rules[plan.front()], step)) return true;
    if (asserts_any(step, is_gain)) break;
  }
  return false;
}

}  // namespace

std::vector<world::ActionId> predict_plan(const world::Situation& situation, world::ObjectId player,
                                          const world::Condition& goal, std::span<const world::ActionId> recent,
                                          search::Budget& budget) {
  const world::Grounding& grounding = *situation.grounding;
  const world::Task& task = grounding.task();
  const bool has_provoked =
      std::ranges::any_of(recent, [&](world::ActionId step) { return provokes(grounding, step); });
  std::vector<search::PricedAction> prices = price_steps(grounding, player, has_provoked ? kRogue : kHonest);
  search::Plan shortest = search::cheapest_plan(grounding, situation.state, goal, prices, budget);
  if (shortest.steps.empty() || !turns_back(task, shortest.steps, goal, recent, situation.state)) {
    return std::move(shortest.steps);
  }

  // They came this way on purpose, so they will go on if that is less than twice as far.
  std::ranges::lower_bound(prices, shortest.steps.front(), {}, &search::PricedAction::action)->cost +=
      static_cast<std::int32_t>(shortest.cost);
  search::Plan onward = search::cheapest_plan(grounding, situation.state, goal, prices, budget);
  return std::move(onward.steps.empty() ? shortest.steps : onward.steps);
}

}  // namespace agley::game
