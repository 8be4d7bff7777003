#include "planner/search/relaxed_reachability.hpp"

#include <limits>
#include <utility>

namespace agley::search {
namespace {

using task::NodeId;
using task::OperatorId;
using task::Perishables;

Perishables set_of(std::uint8_t place) { return place == 0 ? 0 : Perishables{1} << (place - 1U); }

}  // namespace

RelaxedReachability::RelaxedReachability(const task::Grounding& grounding, task::StateView state)
    : task_(&grounding.task()),
      graph_(&grounding.relaxed()),
      missing_(graph_->operator_count()),
      status_(graph_->node_count(), Status::Unreached),
      excludes_(graph_->node_count(), 0),
      perishable_(graph_->node_count(), 0) {
  const OperatorId action_operators = graph_->first_operator[task_->first_axiom];
  for (OperatorId op = 0; op < missing_.size(); ++op) {
    missing_[op] = static_cast<std::int32_t>(graph_->inputs[op].size()) + (op < action_operators ? 1 : 0);
  }
  graph_->start_from(state, [&](NodeId node) {
    status_[node] = Status::Counted;
    for (const OperatorId op : graph_->consumers[node]) --missing_[op];
  });
  for (OperatorId op = action_operators; op < missing_.size(); ++op) {
    if (missing_[op] == 0) try_to_fire(op);
  }
  if (task_->beliefs) add_beliefs(state);
  spread();
}

void RelaxedReachability::add_beliefs(task::StateView state) {
  task_->beliefs->for_each_state(state, [&](task::StateView believed) {
    graph_->start_from(believed, [&](NodeId node) { reach_in_a_mind(node); });
    for (task::FluentId fluent = 0; fluent < task_->fluents.size(); ++fluent) {
      if (believed.value(fluent) == state.value(fluent)) continue;
      for (const bool rises : {true, false})
        reach_in_a_mind(task::Literal(task_->fluents[fluent].movement, rises).index());
    }
  });
  for (const task::BeliefFact& belief : task_->beliefs->facts) {
    for (const bool truth : {true, false}) {
      if (reached(task::Literal(belief.subject, truth))) reach_in_a_mind(task::Literal(belief.fact, truth).index());
    }
  }
}

void RelaxedReachability::reach_in_a_mind(NodeId node) {
  if (reached(node)) return;
  status_[node] = Status::New;
  open_.push_back(node);
}

void RelaxedReachability::allow(task::ActionId action) {
  for (const OperatorId op : graph_->operators_of(action)) {
    if (--missing_[op] == 0) try_to_fire(op);
  }
  spread();
}

task::Firing RelaxedReachability::evaluate(OperatorId op) const {
  task::Firing firing;
  for (const NodeId input : graph_->inputs[op]) {
    firing.spares &= ~excludes_[input];
    firing.needs |= set_of(perishable_[input]);
  }
  return firing;
}

// A literal gets its place when something first denies it, since until then it is true together with everything.
void RelaxedReachability::note_perishing(OperatorId op) {
  for (const NodeId output : graph_->outputs[op]) {
    const NodeId denied = output ^ 1U;
    const bool perishes = perishable_[denied] == 0 && reached(denied) && graph_->producers[denied].empty() &&
                          !graph_->consumers[denied].empty() && !task_->is_movement(denied / 2);
    if (perishes && perishables_ < std::numeric_limits<Perishables>::digits) perishable_[denied] = ++perishables_;
  }
}

void RelaxedReachability::try_to_fire(OperatorId op) {
  const task::Firing firing = evaluate(op);
  if ((firing.needs & ~firing.spares) != 0) return;
  Perishables excluded = ~firing.spares;
  const bool is_first = std::exchange(missing_[op], kFired) != kFired;
  if (const task::RuleId rule = graph_->rule[op]; rule != task::kNoRule) {
    if (is_first && graph_->first_operator[rule] == op) rules_.push_back(rule);
    if (is_first && !task_->beliefs) note_perishing(op);
    for (const NodeId output : graph_->outputs[op]) excluded |= set_of(perishable_[output ^ 1U]);
  }
  for (const NodeId output : graph_->outputs[op]) {
    if (!reached(output)) {
      status_[output] = Status::New;
      excludes_[output] = excluded;
    } else if ((excludes_[output] & ~excluded) != 0) {
      excludes_[output] &= excluded;
    } else {
      continue;
    }
    open_.push_back(output);
  }
}

void RelaxedReachability::spread() {
  while (!open_.empty()) {
    const NodeId node = open_.back();
    open_.pop_back();
    const std::int32_t newly = std::exchange(status_[node], Status::Counted) == Status::New ? 1 : 0;
    for (const OperatorId op : graph_->consumers[node]) {
      missing_[op] -= newly;
      if (missing_[op] <= 0) try_to_fire(op);
    }
    if (!task_->beliefs || node >= task_->literal_count()) continue;
    const task::Literal subject = task_->beliefs->subject_of(task::Literal::from_index(node));
    reach_in_a_mind(subject.index());
    for (const std::uint32_t place : task_->beliefs->by_subject[subject.fact()])
      reach_in_a_mind(task::Literal(task_->beliefs->facts[place].fact, subject.positive()).index());
  }
}

}  // namespace agley::search
