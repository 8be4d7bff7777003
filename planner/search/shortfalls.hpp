// A relaxed plan takes any one sale to raise a purse as far as need be, so a search tries every cheap one in every
// order. This prices a threshold by the step that would meet it most cheaply if repeated, as in the subgoaling
// relaxation of Scala and others ("Heuristics for Numeric Planning via Subgoaling", 2016). It may overestimate.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/search/relaxed_planner.hpp"

namespace agley::search {

class Shortfalls {
 public:
  // For the comparisons of a fluent with a constant, apart from those of `ignored`.
  Shortfalls(const task::Task& task, const task::RelaxedGraph& graph, std::optional<task::FluentId> ignored);

  bool empty() const { return thresholds_.empty(); }

  // The planner must sum its costs. Returns that of the goal.
  Cost estimate(RelaxedPlanner& planner, task::StateView state, std::span<const Positions> usable,
                task::NodeId goal) const;

 private:
  struct Mover {
    task::OperatorId op = 0;
    double amount = 0;  // the most by which it may help
  };

  struct Threshold {
    const task::Comparison* comparison = nullptr;
    task::NodeId movement = 0;
    task::OperatorId op = 0;  // which leads from the movement to the comparison
    std::vector<Mover> movers;
  };

  static Cost surcharge(const Threshold& threshold, const RelaxedPlanner& planner, task::StateView state);

  std::vector<Threshold> thresholds_;
};

}  // namespace agley::search
