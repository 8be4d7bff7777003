// A task with deletes ignored, as an and/or graph: an operator fires when all its inputs are reached, and reaches its
// outputs. The first nodes are the literals, by index; the others stand for disjunctions and comparisons.
// Reachability, relevance and every heuristic are walks over this graph.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "planner/world/task.hpp"

namespace agley::world {

using NodeId = std::uint32_t;
using OperatorId = std::uint32_t;

inline constexpr RuleId kNoRule = std::numeric_limits<RuleId>::max();

class RelaxedGraph {
 public:
  struct Test {
    NodeId node = 0;
    Comparison comparison;
  };

  RelaxedGraph() = default;

  // Each effect of each rule becomes an operator. `queries` are further conditions that get a node each.
  explicit RelaxedGraph(const Task& task, std::span<const Condition* const> queries = {});

  std::uint32_t node_count() const { return node_count_; }
  std::uint32_t operator_count() const { return inputs.size(); }

  // The operators of a rule are those from `first_operator[rule]` up to that of the next rule. Those that compute
  // the further nodes come after them all.
  std::vector<OperatorId> first_operator;

  std::vector<RuleId> rule;  // by operator; kNoRule where it computes a node
  Lists<NodeId> inputs;      // by operator
  Lists<NodeId> outputs;
  Lists<NodeId> relies;  // by operator: the literals that may be in its support

  Lists<OperatorId> consumers;  // by node
  Lists<OperatorId> producers;

  std::vector<Test> tests;          // nodes that are reached from the start if their comparison holds
  std::vector<NodeId> query_nodes;  // in the order given
  std::vector<NodeId> goal_nodes;   // by intention
  std::vector<NodeId> unmet_nodes;

 private:
  friend class RelaxedGraphBuilder;

  std::uint32_t node_count_ = 0;
};

}  // namespace agley::world
