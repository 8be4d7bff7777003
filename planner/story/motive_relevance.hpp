// When a step could be explained at all. For each intention this follows causal links backwards from the goal, through
// the timeline, to find at which positions each literal and each action can still lead to it. Ruling an action out can
// rule out more, so it repeats until nothing changes. What it rules out is never explained; what it leaves may not be.
#pragma once

#include <vector>

#include "planner/search/budget.hpp"
#include "planner/search/timeline.hpp"

namespace agley::story {

class MotiveRelevance {
 public:
  // Restricts the timeline to what is left, and leaves it run from the start.
  MotiveRelevance(const task::Task& task, const task::RelaxedGraph& graph, task::StateView start,
                  search::Timeline& timeline, search::Budget& budget);

  // For a task with beliefs, where no timeline of one state covers the others: a surprise or a lie can bring any
  // literal into a mind at any time. So each operator keeps its window, and only the links are followed.
  MotiveRelevance(const task::Task& task, const task::RelaxedGraph& graph, const search::Timeline& timeline,
                  std::vector<search::Positions> windows);

  search::Positions of_action(task::ActionId action) const { return fired_[graph_.first_operator[action]]; }
  search::Positions of_gate(const task::RelaxedGraph::Gate& gate) const { return fired_[gate.op]; }
  const std::vector<search::Positions>& by_operator() const { return fired_; }

  search::Positions of_link(task::IntentionId intention, task::Literal literal) const {
    return links_[intention].empty() ? 0 : links_[intention][literal.index()];
  }

 private:
  void trace_back(task::IntentionId intention, std::vector<search::Positions>& windows);
  void link(task::IntentionId intention, task::NodeId literal, search::Positions positions);
  void rely(task::IntentionId intention, task::NodeId literal, search::Positions positions);
  void follow(task::IntentionId intention, task::OperatorId producer, task::NodeId literal,
              std::vector<search::Positions>& windows);

  const task::Task& task_;
  const task::RelaxedGraph& graph_;
  const search::Timeline& timeline_;
  std::vector<search::Positions> fired_;
  std::vector<std::vector<search::Positions>> links_;  // by intention, then literal
  std::vector<task::NodeId> open_;
};

}  // namespace agley::story
