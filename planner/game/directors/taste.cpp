#include "planner/game/directors/taste.hpp"

namespace agley::game {

bool provokes(const world::Grounding& grounding, world::ActionId action) {
  const world::Rule& rule = grounding.task().rules[action];
  return asserts_any(rule, [&](world::Literal literal) {
    const world::Tuple& fact = grounding.symbols().facts[literal.fact()];
    return literal.positive() && fact.head == pddl::kIntends && !rule.involves(fact.arguments.front());
  });
}

std::vector<search::PricedAction> price_steps(const world::Grounding& grounding, world::ObjectId player, Taste taste) {
  const world::Task& task = grounding.task();
  std::vector<search::PricedAction> prices;
  for (world::ActionId action = 0; action < task.first_axiom; ++action) {
    if (!task.rules[action].involves(player)) continue;
    prices.push_back({action, provokes(grounding, action) ? taste.provocation : kStepPrice});
  }
  return prices;
}

}  // namespace agley::game
