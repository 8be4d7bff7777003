#include "planner/play/directors/prediction.hpp"

#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/directors/step_costs.hpp"

namespace agley::play {
namespace {

using Assignments = std::vector<world::Assignment>;

// Whether the plan starts by undoing a recent step, and has no use for anything that the player has gained since.
// Leaving the shop with the tonic is not turning back; leaving it empty-handed is.
bool turns_back(const world::Situation& situation, std::span<const world::Action> plan, const pddl::Formula& goal,
                std::span<const world::Action> recent) {
  const auto is_gain = [&](const world::Assignment& made) {
    if (world::is_function(made.atom.head) || !made.content || !situation.state.get(made.atom)) return false;
    world::Situation without = situation;
    without.apply(pddl::negation(situation.symbols->formula(made.atom)));
    return !search::reaches(std::move(without), plan, goal);
  };
  const Assignments first = situation.asserted(plan.front());
  for (std::size_t index = recent.size(); index-- > 0;) {
    const Assignments step = situation.asserted(recent[index]);
    if (undoes(first, step)) return true;
    if (std::ranges::any_of(step, is_gain)) break;
  }
  return false;
}

}  // namespace

bool undoes(const Assignments& later, const Assignments& earlier) {
  const auto reverses = [&](world::Content now, world::Content then) {
    return std::ranges::any_of(later, [&](const world::Assignment& each) {
      return each.content == now && std::ranges::count(earlier, world::Assignment{each.atom, then}) > 0;
    });
  };
  return reverses(world::kTrue, std::nullopt) && reverses(std::nullopt, world::kTrue);
}

std::vector<world::Action> predict_plan(const world::Situation& situation, world::ObjectId player,
                                        const pddl::Formula& goal, std::span<const world::Action> recent,
                                        search::Budget& budget, search::Optimality optimality) {
  const Provocations provocations(situation);
  const bool has_provoked =
      std::ranges::any_of(recent, [&](const world::Action& step) { return provocations.provokes(step); });
  const auto price = [&](const world::Action& step) {
    return provocations.price(step, has_provoked ? kRogue : kHonest);
  };
  search::Planner planner(situation, player);
  search::Plan shortest = planner.plan(goal, budget, price, optimality);
  if (shortest.steps.empty() || !turns_back(situation, shortest.steps, goal, recent)) return std::move(shortest.steps);

  // They came this way on purpose, so they will go on if that is less than twice as far.
  const auto onward_price = [&](const world::Action& step) {
    return price(step) + (step == shortest.steps.front() ? static_cast<std::int32_t>(shortest.cost) : 0);
  };
  search::Plan onward = planner.plan(goal, budget, onward_price, optimality);
  return std::move(onward.steps.empty() ? shortest.steps : onward.steps);
}

}  // namespace agley::play
