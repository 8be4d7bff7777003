// When a step could be explained at all. For each intention this follows causal links backwards from the goal, through
// the timeline, to find at which positions each literal and each action can still lead to it. Ruling an action out can
// rule out more, so it repeats until nothing changes. What it rules out is never explained; what it leaves may not be.
#pragma once

#include <vector>

#include "planner/search/budget.hpp"
#include "planner/search/timeline.hpp"

namespace agley::story {

class Prospects {
 public:
  // Restricts the timeline to what is left, and leaves it run from the start.
  Prospects(const world::Task& task, const world::RelaxedGraph& graph, world::StateView start,
            search::Timeline& timeline, search::Budget& budget);

  search::Positions of_action(world::ActionId action) const { return fired_[graph_.first_operator[action]]; }
  search::Positions of_gate(const world::RelaxedGraph::Gate& gate) const { return fired_[gate.op]; }
  const std::vector<search::Positions>& by_operator() const { return fired_; }

  search::Positions of_link(world::IntentionId intention, world::Literal literal) const {
    return links_[intention].empty() ? 0 : links_[intention][literal.index()];
  }

 private:
  void trace_back(world::IntentionId intention, std::vector<search::Positions>& windows);
  void link(world::IntentionId intention, world::NodeId literal, search::Positions positions);
  void rely(world::IntentionId intention, world::NodeId literal, search::Positions positions);
  void follow(world::IntentionId intention, world::OperatorId producer, world::NodeId literal,
              std::vector<search::Positions>& windows);

  const world::Task& task_;
  const world::RelaxedGraph& graph_;
  const search::Timeline& timeline_;
  std::vector<search::Positions> fired_;
  std::vector<std::vector<search::Positions>> links_;  // by intention, then literal
  std::vector<world::NodeId> open_;
};

}  // namespace agley::story
