#include "planner/search/landmark_cut.hpp"

#include <algorithm>
#include <utility>

namespace agley::search {

using world::NodeId;
using world::OperatorId;

LandmarkCut::LandmarkCut(const world::Task& task, const world::RelaxedGraph& graph, std::span<const Cost> prices)
    : graph_(graph),
      prices_(prices),
      action_operators_(graph.first_operator[task.first_axiom]),
      input_counts_(graph.operator_count()),
      costs_(graph.node_count()),
      dearest_(graph.operator_count(), kNoInput),
      in_goal_zone_(graph.node_count(), 0) {
  for (OperatorId op = 0; op < graph.operator_count(); ++op) {
    input_counts_[op] = static_cast<std::uint32_t>(graph.inputs[op].size());
    if (input_counts_[op] == 0) unconditional_.push_back(op);
  }
}

Cost LandmarkCut::estimate(world::StateView state, NodeId goal) {
  left_.assign(prices_.begin(), prices_.end());
  explore(state);
  if (costs_[goal] == kUnreachable) return kUnreachable;
  Cost total = 0;
  while (costs_[goal] > 0) {
    const Cost amount = find_cut(goal);
    total += amount;
    cheapen_cut(amount);
  }
  return total;
}

void LandmarkCut::fire(OperatorId op) {
  const Cost cost = (dearest_[op] == kNoInput ? 0 : costs_[dearest_[op]]) + price_of(op);
  for (const NodeId output : graph_.outputs[op]) {
    if (cost >= costs_[output]) continue;
    costs_[output] = cost;
    queue_.push(cost, output);
  }
}

void LandmarkCut::explore(world::StateView state) {
  missing_ = input_counts_;
  std::ranges::fill(costs_, kUnreachable);
  queue_.clear();
  graph_.start_from(state, [&](NodeId node) {
    if (std::exchange(costs_[node], 0) != 0) queue_.push(0, node);
  });
  for (const OperatorId op : unconditional_) fire(op);
  while (!queue_.empty()) {
    const auto [cost, node] = queue_.pop();
    if (cost > costs_[node]) continue;
    for (const OperatorId op : graph_.consumers[node]) {
      if (--missing_[op] != 0) continue;
      dearest_[op] = node;
      fire(op);
    }
  }
}

// Every plan enters the goal zone by one of the cut's actions. Returns the least that is left of their prices.
Cost LandmarkCut::find_cut(NodeId goal) {
  goal_zone_.assign(1, goal);
  in_goal_zone_[goal] = 1;
  for (std::size_t next = 0; next < goal_zone_.size(); ++next) {
    for (const OperatorId op : graph_.producers[goal_zone_[next]]) {
      if (missing_[op] != 0 || price_of(op) != 0) continue;
      if (std::exchange(in_goal_zone_[dearest_[op]], 1) == 0) goal_zone_.push_back(dearest_[op]);
    }
  }
  cut_.clear();
  Cost least = kUnreachable;
  for (const NodeId node : goal_zone_) {
    for (const OperatorId op : graph_.producers[node]) {
      if (missing_[op] != 0 || (dearest_[op] != kNoInput && in_goal_zone_[dearest_[op]] != 0)) continue;
      cut_.push_back(graph_.rule[op]);
      least = std::min(least, price_of(op));
    }
  }
  for (const NodeId node : goal_zone_) in_goal_zone_[node] = 0;
  std::ranges::sort(cut_);
  cut_.erase(std::ranges::unique(cut_).begin(), cut_.end());
  return least;
}

void LandmarkCut::cheapen_cut(Cost amount) {
  const auto fire_again = [&](OperatorId op) {
    for (const NodeId input : graph_.inputs[op]) {
      if (costs_[input] > costs_[dearest_[op]]) dearest_[op] = input;
    }
    fire(op);
  };
  queue_.clear();
  for (const world::ActionId action : cut_) {
    left_[action] -= amount;
    for (const OperatorId op : graph_.operators_of(action)) {
      if (missing_[op] == 0) fire_again(op);
    }
  }
  while (!queue_.empty()) {
    const auto [cost, node] = queue_.pop();
    if (cost > costs_[node]) continue;
    for (const OperatorId op : graph_.consumers[node]) {
      if (dearest_[op] == node && missing_[op] == 0) fire_again(op);
    }
  }
}

}  // namespace agley::search
