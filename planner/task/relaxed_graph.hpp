// A task with deletes ignored, as an and/or graph: an operator fires when all its inputs are reached, and reaches its
// outputs. The first nodes are the literals, by index; the others stand for disjunctions and comparisons.
// Reachability, relevance and every heuristic are walks over this graph.
#pragma once

#include <boost/range/irange.hpp>
#include <cstdint>
#include <limits>
#include <vector>

#include "planner/task/task.hpp"

namespace agley::task {

using NodeId = pddl::Id<struct NodeTag>;
using OperatorId = pddl::Id<struct OperatorTag>;

inline constexpr RuleId kNoRule = std::numeric_limits<RuleId>::max();

// By intention: the actions of its character from which a chain of causal links could lead to its goal, in some state.
// An action that is in none of an agent's lists is never explained for that agent.
using Motives = Lists<ActionId>;

class RelaxedGraph {
 public:
  struct Test {
    NodeId node = 0;
    Comparison comparison;
  };

  // The operator by which an intention lets its character take an action.
  struct Gate {
    IntentionId intention = 0;
    OperatorId op = 0;
  };

  struct Order {
    ObjectId character = 0;
    Literal delegation;
  };

  RelaxedGraph() = default;

  // A rule becomes one operator for what it always does, then one for each conditional effect, and last one for
  // its side effects on beliefs, if it has any. `queries` are further
  // conditions that get a node each. An action that `motives` lists also needs, for each agent, one of those
  // intentions to be held and unmet. Where they may be mistaken about that, it need only be held.
  explicit RelaxedGraph(const Task& task, std::span<const Condition* const> queries = {}, const Motives& motives = {});

  std::uint32_t node_count() const { return node_count_; }
  std::uint32_t operator_count() const { return inputs.size(); }

  auto operators_of(RuleId id) const { return boost::irange(first_operator[id], first_operator[id + 1]); }

  // Calls `reach` with every node that is true in the state.
  template <typename Visit>
  void start_from(StateView state, Visit reach) const {
    for (FactId fact = 0; fact < state_facts_; ++fact) reach(Literal(fact, state.holds(Literal(fact, true))).index());
    for (const Test& test : tests) {
      if (holds(test.comparison, state)) reach(test.node);
    }
  }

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
  Lists<Gate> gates;  // by action

  Lists<Order> orders;        // by literal: the delegations that ask for it
  Lists<Literal> chain_ends;  // by intention: the literals of its goal, and the delegations of the whole goal

 private:
  friend class RelaxedGraphBuilder;

  std::uint32_t node_count_ = 0;
  std::uint32_t state_facts_ = 0;
};

}  // namespace agley::task
