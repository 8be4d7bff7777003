#include "planner/search/shortfalls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace agley::search {
namespace {

using task::Comparison;
using task::Quantity;

constexpr double kMostRepeatsPriced = 1000;

// The most by which the rule moves the fluent that way. There is no bound unless it is an action that adds a constant.
double largest_move(const task::Task& task, task::RuleId rule, task::FluentId fluent, bool upwards) {
  double most = 0;
  for (const task::Effect& effect : task.rules[rule].effects) {
    for (const task::Update& update : effect.updates) {
      if (update.fluent != fluent) continue;
      if (!task.is_action(rule) || !update.relative || update.amount.kind != Quantity::Kind::Constant)
        return std::numeric_limits<double>::infinity();
      most += std::max(upwards ? update.amount.constant : -update.amount.constant, 0.0);
    }
  }
  return most > 0 ? most : std::numeric_limits<double>::infinity();
}

}  // namespace

Shortfalls::Shortfalls(const task::Task& task, const task::RelaxedGraph& graph, std::optional<task::FluentId> ignored) {
  for (const auto& [node, comparison] : graph.tests) {
    const bool upwards = comparison.left.kind == Quantity::Kind::Fluent;
    const Quantity& moved = upwards ? comparison.left : comparison.right;
    const Quantity& bound = upwards ? comparison.right : comparison.left;
    const bool is_ordering =
        comparison.relation == Comparison::Relation::AtLeast || comparison.relation == Comparison::Relation::Above;
    if (!is_ordering || moved.kind != Quantity::Kind::Fluent || bound.kind != Quantity::Kind::Constant ||
        moved.fluent == ignored || graph.producers[node].size() != 1)
      continue;
    Threshold& threshold = thresholds_.emplace_back(
        Threshold{&comparison, task::Literal(moved.movement, upwards).index(), graph.producers[node].front()});
    for (const task::OperatorId op : graph.producers[threshold.movement])
      threshold.movers.push_back({op, largest_move(task, graph.rule[op], moved.fluent, upwards)});
  }
}

// What the threshold costs beyond any one movement towards it.
Cost Shortfalls::surcharge(const Threshold& threshold, const RelaxedPlanner& planner, task::StateView state) {
  const double shortfall = evaluate(threshold.comparison->right, state) - evaluate(threshold.comparison->left, state);
  Cost least = kUnreachable;
  for (const auto& [op, amount] : threshold.movers) {
    if (planner.cost_of_firing(op) == kUnreachable) continue;
    const double repeats = std::clamp(std::ceil(shortfall / amount), 1.0, kMostRepeatsPriced);
    least = std::min(least, planner.cost_of_firing(op) * static_cast<Cost>(repeats));
  }
  return least == kUnreachable ? 0 : least - planner.cost(threshold.movement);
}

Cost Shortfalls::estimate(RelaxedPlanner& planner, task::StateView state, std::span<const Positions> usable,
                          task::NodeId goal) const {
  const auto is_met = [&](const Threshold& each) { return holds(*each.comparison, state); };
  for (const Threshold& threshold : thresholds_) planner.discourage(threshold.op, 0);
  const bool are_all_met = std::ranges::all_of(thresholds_, is_met);
  planner.explore(state, usable, are_all_met ? goal : RelaxedPlanner::kEverything);
  bool is_dearer = false;
  for (const Threshold& threshold : thresholds_) {
    const Cost more = is_met(threshold) ? 0 : surcharge(threshold, planner, state);
    planner.discourage(threshold.op, more);
    is_dearer |= more > 0;
  }
  if (is_dearer) planner.explore(state, usable, goal);
  return planner.cost(goal);
}

}  // namespace agley::search
