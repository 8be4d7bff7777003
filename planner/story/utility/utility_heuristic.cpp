#include "planner/story/utility/utility_heuristic.hpp"

#include <algorithm>
#include <bit>

#include "planner/world/random.hpp"

namespace agley::story {

using search::Cost;
using search::kUnreachable;
using search::RelaxedPlanner;
using task::ActionId;

UtilityHeuristic::UtilityHeuristic(const UtilitySpace& space)
    : space_(space),
      relaxation_(space),
      unit_prices_(space.task().first_axiom, 1),
      author_prices_(prices_for_author()),
      largest_(relaxation_.task(), relaxation_.graph(), unit_prices_, RelaxedPlanner::Combine::Largest),
      sum_(relaxation_.task(), relaxation_.graph(), unit_prices_, RelaxedPlanner::Combine::Sum),
      sum_without_(sum_),
      for_author_(relaxation_.task(), relaxation_.graph(), author_prices_, RelaxedPlanner::Combine::Sum),
      plain_(space.state(space.start()).words().size(), ~task::Word{0}) {
  for (std::size_t planner = 0; planner < space.utilities().size(); ++planner) {
    for (const bool others_plan : {false, true}) usable_.push_back(find_usable(planner, others_plan));
  }
  const task::Task& task = space.task();
  std::fill_n(plain_.begin() + task.beliefs->first_word, task.beliefs->word_count(), 0);
  for (const task::BeliefFact& belief : task.beliefs->facts) {
    const std::uint32_t bit = task::Literal(belief.fact, true).index();
    if (task.is_movement(belief.fact)) {
      plain_[plain_.size() - 1 - task.fluent_of(belief.fact)] = 0;
    } else {
      plain_[bit / task::kWordBits] &= ~(task::Word{3} << (bit % task::kWordBits));
    }
  }
}

// A step that leads to nothing that its agent wants is seldom explained.
std::vector<Cost> UtilityHeuristic::prices_for_author() const {
  constexpr Cost kUnmotivated = 3;
  std::vector<Cost> prices = unit_prices_;
  for (ActionId action = 0; action < prices.size(); ++action) {
    for (const world::ObjectId agent : space_.task().rules[action].agents)
      prices[action] += relaxation_.leads_to_rise(space_.number_of(agent), action) ? 0 : kUnmotivated;
  }
  return prices;
}

std::vector<search::Positions> UtilityHeuristic::find_usable(std::size_t planner, bool others_plan) const {
  std::vector<search::Positions> usable(relaxation_.graph().operator_count(), 1);
  for (ActionId action = 0; action < space_.task().first_axiom; ++action) {
    const world::Agents& agents = space_.task().rules[action].agents;
    const auto may_consent = [&](world::ObjectId agent) {
      const std::size_t number = space_.number_of(agent);
      const bool wants_anything = space_.utilities()[number].kind != task::Quantity::Kind::Constant;
      return number == planner || (others_plan ? wants_anything : relaxation_.may_raise(number, action));
    };
    // No character expects a happening.
    if (agents.empty() ? planner == space_.number_of({}) : std::ranges::all_of(agents, may_consent)) continue;
    for (const task::OperatorId op : relaxation_.graph().operators_of(action)) usable[op] = 0;
  }
  return usable;
}

std::uint64_t UtilityHeuristic::digest(VertexId vertex, std::uint64_t salt) const {
  const std::span<const task::Word> words = space_.state(vertex).words();
  for (std::size_t index = 0; index < words.size(); ++index)
    salt = world::scramble(salt + (words[index] & plain_[index]));
  return salt;
}

std::uint64_t UtilityHeuristic::key(Planner planner, VertexId vertex, double above) const {
  const std::size_t kind = (2 * space_.number_of(planner)) + (space_.planning_levels(vertex) > 0 ? 1 : 0);
  return digest(vertex, world::scramble(world::scramble(kind + 1) + std::bit_cast<std::uint64_t>(above)));
}

void UtilityHeuristic::explore(RelaxedPlanner& costs, Planner planner, VertexId from, VertexId at_depth_of) const {
  costs.explore(space_.state(from), usable(planner, space_.planning_levels(at_depth_of) > 0));
}

UtilityHeuristic::Estimate UtilityHeuristic::estimate(Planner planner, VertexId vertex, double above) {
  const auto [entry, is_new] = known_.try_emplace(key(planner, vertex, above));
  Estimate& found = entry->second;
  if (!is_new) return found;
  const UtilityRelaxation::Term& utility = relaxation_.utility(space_.number_of(planner));
  explore(largest_, planner, vertex, vertex);
  UtilityBound bound(relaxation_, space_.state(vertex), largest_);
  found.least = found.steps = bound.cost_to_exceed(utility, above);
  if (found.least == kUnreachable || planner) return found;
  explore(for_author_, planner, vertex, vertex);
  UtilityBound priced(relaxation_, space_.state(vertex), for_author_);
  Cost sum = 0;
  for (const ActionId action : priced.plan(utility, priced.cost_to_exceed(utility, above)))
    sum += author_prices_[action];
  found.steps = std::max(found.least, sum);
  return found;
}

UtilityHeuristic::Estimate UtilityHeuristic::guide(Planner planner, VertexId vertex, VertexId without, double above) {
  const auto [entry, is_new] = known_.try_emplace(digest(without, key(planner, vertex, above)));
  Estimate& found = entry->second;
  if (!is_new) return found;
  const UtilityRelaxation::Term& utility = relaxation_.utility(space_.number_of(planner));
  explore(sum_, planner, vertex, vertex);
  // Where the two are one, any gain will do.
  const search::RelaxedPlanner* rival = without == vertex ? nullptr : &sum_without_;
  if (rival != nullptr) explore(sum_without_, planner, without, vertex);
  for (const search::RelaxedPlanner* each : {rival, static_cast<const RelaxedPlanner*>(nullptr)}) {
    UtilityBound bound(relaxation_, space_.state(vertex), sum_, each);
    const Cost cost = bound.cost_to_exceed(utility, above);
    if (cost == kUnreachable) continue;
    const std::vector<ActionId> plan = bound.plan(utility, cost);
    found = {1, std::max<Cost>(std::ssize(plan), 1), each == rival, {plan.begin(), plan.end()}};
    break;
  }
  return found;
}

}  // namespace agley::story
