#include "planner/search/reach.hpp"

namespace agley::search {

using world::NodeId;
using world::OperatorId;

Reach::Reach(const world::Grounding& grounding, world::StateView state)
    : graph_(grounding.relaxed()), missing_(graph_.operator_count()), reached_(graph_.node_count(), 0) {
  const OperatorId action_operators = graph_.first_operator[grounding.task().first_axiom];
  for (OperatorId op = 0; op < missing_.size(); ++op) {
    missing_[op] = static_cast<std::uint32_t>(graph_.inputs[op].size()) + (op < action_operators ? 1 : 0);
  }
  open_.reserve(graph_.node_count());
  for (OperatorId op = action_operators; op < missing_.size(); ++op) {
    if (missing_[op] == 0) fire(op);
  }
  graph_.start_from(state, [&](NodeId node) { reach(node); });
  spread();
}

void Reach::allow(world::ActionId action) {
  for (const OperatorId op : graph_.operators_of(action)) {
    if (--missing_[op] == 0) fire(op);
  }
  spread();
}

void Reach::reach(NodeId node) {
  if (reached_[node] != 0) return;
  reached_[node] = 1;
  open_.push_back(node);
}

void Reach::fire(OperatorId op) {
  const world::RuleId rule = graph_.rule[op];
  if (rule != world::kNoRule && graph_.first_operator[rule] == op) rules_.push_back(rule);
  for (const NodeId node : graph_.outputs[op]) reach(node);
}

void Reach::spread() {
  while (!open_.empty()) {
    const NodeId node = open_.back();
    open_.pop_back();
    for (const OperatorId op : graph_.consumers[node]) {
      if (--missing_[op] == 0) fire(op);
    }
  }
}

}  // namespace agley::search
