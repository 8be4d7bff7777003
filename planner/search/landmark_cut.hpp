// Helmert and Domshlak's LM-cut: a lower bound on a plan's cost. It finds sets of actions of which every plan needs
// one, and shares out the actions' prices among those sets. Unlike the dearest subgoal's cost, it adds up separate
// errands.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/search/relaxed_planner.hpp"

namespace agley::search {

class LandmarkCut {
 public:
  // `prices` is by action, and must outlive this.
  LandmarkCut(const world::Task& task, const world::RelaxedGraph& graph, std::span<const Cost> prices);

  // kUnreachable if no plan can exist.
  Cost estimate(world::StateView state, world::NodeId goal);

  // How much of the last estimate an action pays off. The rest is a lower bound for the state after it.
  Cost paid_by(world::ActionId action) const { return prices_[action] - left_[action]; }

 private:
  static constexpr world::NodeId kNoInput = ~0U;

  Cost price_of(world::OperatorId op) const { return op < action_operators_ ? left_[graph_.rule[op]] : 0; }
  void explore(world::StateView state);
  void fire(world::OperatorId op);
  Cost find_cut(world::NodeId goal);
  void cheapen_cut(Cost amount);

  const world::RelaxedGraph& graph_;
  std::span<const Cost> prices_;
  world::OperatorId action_operators_;
  std::vector<std::uint32_t> input_counts_;
  std::vector<world::OperatorId> unconditional_;

  std::vector<Cost> left_;                // by action: what no set has taken of its price
  std::vector<Cost> costs_;               // by node: its dearest input's cost and the price left, at the least
  std::vector<std::uint32_t> missing_;    // by operator
  std::vector<world::NodeId> dearest_;    // by operator: that input
  std::vector<world::NodeId> goal_zone_;  // the nodes from which the goal is free
  std::vector<std::uint8_t> in_goal_zone_;
  std::vector<world::ActionId> cut_;
  CostQueue queue_;
};

}  // namespace agley::search
