// Walks causal links backwards from a goal, through axioms and the actions of the goal's owner, to find the actions
// that could ever be explained by it.
//
// It follows every literal that a rule may rely on in any state, so it finds every action of a real chain.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "planner/task/relaxed_graph.hpp"

namespace agley::task {

// A set of perishable literals: those, like `(alive bandit)`, that can become false but never true again.
using Perishables = std::uint64_t;

// Which of them can still be true after an operator, and which it needs.
struct Firing {
  Perishables spares = ~Perishables{0};
  Perishables needs = 0;
};

class ChainWalk {
 public:
  ChainWalk(const Task& task, const RelaxedGraph& graph) : task_(task), graph_(graph), marks_(task.literal_count()) {}

  // `firing(op)` gives nothing for an operator that cannot fire. A chain cannot pass through an operator after which
  // something has perished that the rest of the chain needs. Returns the actions in rising order.
  template <typename FiringOf>
  const std::vector<ActionId>& actions_serving(IntentionId intention, FiringOf firing) {
    ++walk_;
    actions_.clear();
    for (const Literal end : graph_.chain_ends[intention]) visit(end.index(), 0);
    while (!open_.empty()) {
      const NodeId literal = open_.back();
      open_.pop_back();
      follow(literal, task_.intentions[intention].character, firing);
    }
    std::ranges::sort(actions_);
    actions_.erase(std::ranges::unique(actions_).begin(), actions_.end());
    return actions_;
  }

  // After a walk: whether a chain that ends in the literal could go on to the goal.
  bool has_met(Literal literal) const { return marks_[literal.index()].walk == walk_; }

 private:
  struct Mark {
    Perishables needed = 0;  // by every chain from here
    std::uint32_t walk = 0;
  };

  void visit(NodeId literal, Perishables needed) {
    Mark& mark = marks_[literal];
    if (mark.walk == walk_ && (mark.needed & ~needed) == 0) return;
    mark = {mark.walk == walk_ ? mark.needed & needed : needed, walk_};
    open_.push_back(literal);
  }

  template <typename FiringOf>
  void follow(NodeId literal, ObjectId character, FiringOf firing) {
    const Perishables needed = marks_[literal].needed;
    for (const RelaxedGraph::Order& order : graph_.orders[literal]) {
      if (order.character == character) visit(order.delegation.index(), needed);
    }
    for (const OperatorId producer : graph_.producers[literal]) {
      const std::optional<Firing> gives = firing(producer);
      if (!gives || (needed & ~gives->spares) != 0) continue;
      const RuleId rule = graph_.rule[producer];
      if (task_.is_action(rule)) {
        if (!task_.rules[rule].involves(character)) continue;
        actions_.push_back(rule);
      }
      for (const OperatorId op : graph_.operators_of(rule)) {
        if (op != producer && !firing(op)) continue;
        for (const NodeId need : graph_.relies[op]) {
          if (need / 2 != literal / 2) visit(need, needed | gives->needs);  // no fact appears twice on a chain
        }
      }
    }
  }

  const Task& task_;
  const RelaxedGraph& graph_;
  std::uint32_t walk_ = 0;
  std::vector<Mark> marks_;  // by literal
  std::vector<NodeId> open_;
  std::vector<ActionId> actions_;
};

}  // namespace agley::task
