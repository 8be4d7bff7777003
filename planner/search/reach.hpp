#pragma once

#include <cstdint>
#include <vector>

#include "planner/world/grounding.hpp"

namespace agley::search {

// What can happen from one state if nothing is ever deleted. Axioms always apply; an action only once it is allowed.
class Reach {
 public:
  Reach(const world::Grounding& grounding, world::StateView state);

  // At most once for each action. Its consequences are followed at once.
  void allow(world::ActionId action);

  bool reached(world::NodeId node) const { return reached_[node] != 0; }
  bool reached(world::Literal literal) const { return reached(literal.index()); }
  bool fired(world::OperatorId op) const { return missing_[op] == 0; }

  // The rules whose conditions were reached, in no order.
  const std::vector<world::RuleId>& rules() const { return rules_; }

 private:
  void reach(world::NodeId node);
  void fire(world::OperatorId op);
  void spread();

  const world::RelaxedGraph& graph_;
  std::vector<std::uint32_t> missing_;  // by operator: inputs not reached, and one more until its action is allowed
  std::vector<std::uint8_t> reached_;
  std::vector<world::NodeId> open_;
  std::vector<world::RuleId> rules_;
};

}  // namespace agley::search
