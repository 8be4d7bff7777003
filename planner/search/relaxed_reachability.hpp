// What can happen from one state if nothing is ever deleted, with one exception. Some literals are perishable: once the
// bandit is dead he stays dead. So each node keeps the set of those that can be true together with it, and the bandit
// never picks up the sword that he dropped as he died.
//
// This is delete-relaxed reachability with a few of the pairs of Haslum and Geffner's h^2. A set only grows, and takes
// in every way of reaching its node, so it leaves out no pair that a real state has.
//
// With beliefs it covers every mind at once. It starts from all that anyone believes, a belief is reached with its
// subject and the subject with it, and nothing perishes, since a lie can bring the bandit back.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/task/chain_walk.hpp"
#include "planner/task/grounding.hpp"

namespace agley::search {

class RelaxedReachability {
 public:
  // Axioms always apply; an action only once it is allowed.
  RelaxedReachability(const task::Grounding& grounding, task::StateView state);

  // At most once for each action. Its consequences are followed at once.
  void allow(task::ActionId action);

  bool reached(task::NodeId node) const { return status_[node] != Status::Unreached; }
  bool reached(task::Literal literal) const { return reached(literal.index()); }
  bool fired(task::OperatorId op) const { return missing_[op] == kFired; }
  std::optional<task::Firing> firing(task::OperatorId op) const {
    return fired(op) ? std::optional(evaluate(op)) : std::nullopt;
  }

  // Whether the node is only ever true after something has perished that the operator needs.
  bool precludes(task::NodeId node, const task::Firing& firing) const { return (excludes_[node] & firing.needs) != 0; }

  // The rules whose conditions were reached, in no order.
  const std::vector<task::RuleId>& rules() const { return rules_; }

 private:
  enum class Status : std::uint8_t { Unreached, New, Counted };

  static constexpr std::int32_t kFired = -1;

  void add_beliefs(task::StateView state);
  void reach_in_a_mind(task::NodeId node);
  task::Firing evaluate(task::OperatorId op) const;
  void note_perishing(task::OperatorId op);
  void try_to_fire(task::OperatorId op);
  void spread();

  const task::Task* task_;
  const task::RelaxedGraph* graph_;
  std::vector<std::int32_t> missing_;  // by operator: inputs not reached, and one more until its action is allowed
  std::vector<Status> status_;
  std::vector<task::Perishables> excludes_;  // by node: what has surely perished wherever it is true
  std::vector<std::uint8_t> perishable_;     // by node: its place in such sets, counted from 1
  std::uint8_t perishables_ = 0;
  std::vector<task::NodeId> open_;
  std::vector<task::RuleId> rules_;
};

}  // namespace agley::search
