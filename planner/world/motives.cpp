#include "planner/world/motives.hpp"

#include <algorithm>
#include <limits>

namespace agley::world {
namespace {

// Walks causal links backwards from a goal, through axioms and the actions of the goal's owner.
class ChainWalk {
 public:
  ChainWalk(const Task& task, const RelaxedGraph& graph, Effort& effort)
      : task_(task),
        graph_(graph),
        effort_(effort),
        literal_marks_(task.literal_count(), kNever),
        action_marks_(task.first_axiom, kNever) {}

  const std::vector<ActionId>& actions_serving(IntentionId id) {
    walk_ = id;
    character_ = task_.intentions[id].character;
    actions_.clear();
    for (const Literal literal : graph_.chain_ends[id]) visit(literal.index());
    while (!open_.empty()) {
      const NodeId literal = open_.back();
      open_.pop_back();
      follow(literal);
    }
    std::ranges::sort(actions_);
    return actions_;
  }

 private:
  static constexpr IntentionId kNever = std::numeric_limits<IntentionId>::max();

  void visit(NodeId literal) {
    if (std::exchange(literal_marks_[literal], walk_) != walk_) open_.push_back(literal);
  }

  void follow(NodeId literal) {
    for (const RelaxedGraph::Order& order : graph_.orders[literal]) {
      if (order.character == character_) visit(order.delegation.index());
    }
    effort_.step(std::ssize(graph_.producers[literal]));
    for (const OperatorId producer : graph_.producers[literal]) {
      const RuleId rule = graph_.rule[producer];
      if (rule < task_.first_axiom) {
        if (!task_.rules[rule].involves(character_)) continue;
        if (std::exchange(action_marks_[rule], walk_) != walk_) actions_.push_back(rule);
      }
      for (const OperatorId op : graph_.operators_of(rule)) {
        for (const NodeId need : graph_.relies[op]) {
          if (need / 2 != literal / 2) visit(need);  // no fact appears twice on a chain
        }
      }
    }
  }

  const Task& task_;
  const RelaxedGraph& graph_;
  Effort& effort_;
  IntentionId walk_ = kNever;
  ObjectId character_ = 0;
  std::vector<IntentionId> literal_marks_;
  std::vector<IntentionId> action_marks_;
  std::vector<NodeId> open_;
  std::vector<ActionId> actions_;
};

}  // namespace

Motives find_motives(const Task& task, const RelaxedGraph& graph, Effort& effort) {
  Motives motives;
  ChainWalk walk(task, graph, effort);
  for (IntentionId id = 0; id < task.intentions.size(); ++id) motives.push_back(walk.actions_serving(id));
  return motives;
}

}  // namespace agley::world
