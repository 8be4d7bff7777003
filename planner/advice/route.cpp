#include "planner/advice/route.hpp"

#include <algorithm>

namespace agley::advice {
namespace {

bool keeps_turns(Moment moment, std::span<const world::ActionId> steps) {
  return std::ranges::all_of(steps, [&](world::ActionId step) {
    const bool in_turn = moment.is_in_turn(step);
    moment.take(step);
    return in_turn;
  });
}

// Some of the player's steps, and then only the others'.
search::Plan route_after_the_player(Moment moment, const world::Condition& goal,
                                    std::span<const search::PricedAction> prices, search::Budget& budget) {
  std::vector<search::PricedAction> others(prices.begin(), prices.end());
  std::erase_if(others, [&](const search::PricedAction& priced) { return moment.is_players(priced.action); });
  search::Plan best;
  std::vector<world::ActionId> played;
  while (!moment.plan.empty() && !budget.ended()) {
    if (moment.settings.direction.first == story::First::Any) {
      search::Plan rest = search::cheapest_plan(moment.grounding(), moment.situation.state, goal, others, budget);
      if (rest.outcome == search::Outcome::Solved && (best.outcome != rest.outcome || rest.cost < best.cost)) {
        rest.steps.insert(rest.steps.begin(), played.begin(), played.end());
        best = std::move(rest);
      }
    }
    if (!moment.can_run(moment.plan.front())) break;
    played.push_back(moment.plan.front());
    moment.take(played.back());
  }
  return best;
}

}  // namespace

search::Plan find_route(const Moment& moment, const world::Condition& goal,
                        std::span<const search::PricedAction> prices, search::Budget& budget) {
  search::Plan in_any_order = search::cheapest_plan(moment.grounding(), moment.situation.state, goal, prices, budget);
  if (keeps_turns(moment, in_any_order.steps)) return in_any_order;
  return route_after_the_player(moment, goal, prices, budget);
}

}  // namespace agley::advice
