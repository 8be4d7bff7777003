#include "planner/story/prospects.hpp"

#include <algorithm>

namespace agley::story {

using search::Positions;
using world::IntentionId;
using world::NodeId;
using world::OperatorId;

Prospects::Prospects(const world::Task& task, const world::RelaxedGraph& graph, world::StateView start,
                     search::Timeline& timeline, search::Budget& budget)
    : task_(task), graph_(graph), links_(task.intentions.size()) {
  std::vector<Positions> windows(graph.operator_count(), search::kAllPositions);
  timeline.run(start, 0);
  const OperatorId action_operators = graph.first_operator[task.first_axiom];
  do {
    fired_ = timeline.schedule().fired;
    std::vector<bool> acted_on(task.intentions.size(), false);
    for (world::ActionId action = 0; action < task.first_axiom; ++action) {
      for (const world::RelaxedGraph::Gate& gate : graph.gates[action]) {
        windows[gate.op] = 0;
        if ((of_gate(gate) & of_action(action)) != 0) acted_on[gate.intention] = true;
      }
    }
    for (IntentionId id = 0; id < task.intentions.size(); ++id) {
      if (acted_on[id] && budget.in_time()) trace_back(id, timeline, windows);
    }
    timeline.restrict(windows);
    timeline.run(start, 0);
  } while (!std::equal(fired_.begin(), fired_.begin() + action_operators, timeline.schedule().fired.begin()));
  fired_ = timeline.schedule().fired;
}

void Prospects::trace_back(IntentionId intention, const search::Timeline& timeline, std::vector<Positions>& windows) {
  const search::Schedule& schedule = timeline.schedule();
  const world::ObjectId character = task_.intentions[intention].character;
  const Positions pursued =
      timeline.at(task_.intentions[intention].held.index()) & timeline.at(graph_.unmet_nodes[intention]);
  std::vector<Positions>& links = links_[intention];
  links.assign(task_.literal_count(), 0);

  const auto link = [&](NodeId literal, Positions positions) {
    if ((positions & ~links[literal]) == 0) return;
    links[literal] |= search::since(positions, schedule.survives[literal]);
    open_.push_back(literal);
  };
  const auto rely = [&](NodeId literal, Positions positions) {
    positions &= timeline.at(literal);
    if (positions == 0) return;
    link(literal, positions);
    for (const world::RelaxedGraph::Order& order : graph_.orders[literal]) {
      if (order.character == character) link(order.delegation.index(), search::up_to_last(positions));
    }
  };
  const auto follow = [&](OperatorId producer, NodeId literal) {
    const world::RuleId rule = graph_.rule[producer];
    Positions positions = schedule.firing_for(producer, links[literal]);
    if (positions != 0 && task_.is_action(rule)) {
      positions &= task_.rules[rule].involves(character) ? pursued : 0;
      for (const world::RelaxedGraph::Gate& gate : graph_.gates[rule]) {
        if (gate.intention == intention) windows[gate.op] |= positions;
      }
    }
    if (positions == 0) return;
    for (const OperatorId op : graph_.operators_of(rule)) {
      for (const NodeId need : graph_.relies[op]) {
        if (need / 2 != literal / 2) rely(need, positions & schedule.fired[op]);
      }
    }
  };

  const Positions achieved = timeline.at(graph_.goal_nodes[intention]);
  for (const world::Literal end : graph_.chain_ends[intention]) rely(end.index(), achieved);
  while (!open_.empty()) {
    const NodeId literal = open_.back();
    open_.pop_back();
    for (const OperatorId producer : graph_.producers[literal]) follow(producer, literal);
  }
}

}  // namespace agley::story
