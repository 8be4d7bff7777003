#include "planner/story/utility/utility_plan_search.hpp"

#include <algorithm>

namespace agley::story {
namespace {

using search::Cost;
using task::ActionId;

constexpr Cost kGuideWeight = 2;
constexpr Cost kUnhelpfulDelay = 4;  // for a step that the relaxed plan does not have
constexpr Cost kStrangerDelay = 2;   // and more if it is someone else's, which would need its own explanation
constexpr Cost kOverrunDelay = 4;    // for each step by which the relaxed plan is too long
constexpr Cost kNeedlessDelay = 2;   // in steps, where no gain is seen that needs the first one

}  // namespace

UtilityPlanSearch::UtilityPlanSearch(Explainer& explainer, UtilityMotivation& motivation, const Question& question)
    : explainer_(explainer),
      motivation_(motivation),
      space_(motivation.space_),
      heuristic_(motivation.heuristic_),
      question_(question),
      utility_before_(space_.utility(question.agent, question.vertex)) {}

Verdict UtilityPlanSearch::run(std::vector<ActionId>& continuation) {
  Next next = attempt();
  if (next == Next::GoOn && has_merged_ && has_met_gain_) {
    keeps_every_path_ = motivation_.thorough_;
    motivation_.omissions_.paths |= !keeps_every_path_;
    if (keeps_every_path_) next = attempt();
  }
  if (next != Next::Found) return next == Next::GiveUp || in_doubt_ ? Verdict::Unknown : Verdict::Refuted;
  continuation = std::move(found_);
  return Verdict::Explained;
}

UtilityPlanSearch::Next UtilityPlanSearch::attempt() {
  nodes_.clear();
  const VertexId after = space_.step(question_.vertex, question_.action);
  // Only the outermost question is worth a second state for each node.
  Next next =
      visit({after, explainer_.is_outermost() ? space_.without_beliefs(question_.vertex) : after, 0, question_.action});
  while (next == Next::GoOn && !open_.empty()) {
    const search::OpenList::Entry entry = open_.pop();
    const Node& parent = nodes_[entry.node];
    const ActionId action = entry.stamp;
    const VertexId without =
        space_.can_run(parent.without, action) ? space_.step(parent.without, action) : parent.without;
    next = visit({space_.step(parent.vertex, action), without, entry.node, action, parent.length + 1});
  }
  return next;
}

// A path that comes back to one of its own states is never minimal.
bool UtilityPlanSearch::is_repeated(const Node& node) {
  if (node.vertex == question_.vertex) return true;
  for (const Node* earlier = &node; earlier->length > 1;) {
    earlier = &nodes_[earlier->parent];
    if (earlier->vertex == node.vertex) return true;
  }
  const auto known = shortest_.find({node.vertex, node.without});
  const bool merges = !keeps_every_path_ && known != shortest_.end() && known->second <= node.length;
  has_merged_ |= merges;
  return merges;
}

bool UtilityPlanSearch::is_in_reach(const Node& node, double above) {
  return node.length < question_.room &&
         heuristic_.estimate(question_.agent, node.vertex, above).least <= question_.room - node.length;
}

bool UtilityPlanSearch::passes(Verdict verdict) {
  in_doubt_ |= verdict == Verdict::Unknown;
  return verdict == Verdict::Explained;
}

bool UtilityPlanSearch::is_explanation(const Node& last) {
  has_met_gain_ = true;
  found_.resize(last.length - 1);
  for (const Node* node = &last; node->length > 1; node = &nodes_[node->parent])
    found_[node->length - 2] = node->action;
  return passes(motivation_.judge(explainer_, question_, found_));
}

UtilityPlanSearch::Next UtilityPlanSearch::visit(Node node) {
  if (is_repeated(node)) return Next::GoOn;
  const double utility = space_.utility(question_.agent, node.vertex);
  const bool gains = exceeds(utility, utility_before_);
  if (!gains && !is_in_reach(node, utility_before_)) return Next::GoOn;
  const Frame frame = Frame{question_.agent, question_.room}.after(node.length - 1);
  if (node.length > 1 && !passes(explainer_.explain(nodes_[node.parent].vertex, node.action, {}, frame)))
    return Next::GoOn;
  shortest_[{node.vertex, node.without}] = node.length;
  if (!gains) return expand(node, utility_before_, 0);
  if (is_explanation(node)) return Next::Found;
  return is_in_reach(node, utility) ? expand(node, utility, kNeedlessDelay) : Next::GoOn;
}

UtilityPlanSearch::Next UtilityPlanSearch::expand(const Node& node, double above, Cost delay) {
  const std::size_t bytes = (nodes_.size() * sizeof(Node)) + open_.bytes() + heuristic_.bytes();
  if (!explainer_.spend(bytes)) return Next::GiveUp;
  const UtilityHeuristic::Estimate guide = heuristic_.guide(question_.agent, node.vertex, node.without, above);
  // Such a search seldom succeeds, so it gets half the nodes.
  if (!guide.needs_first_step && !explainer_.spend(bytes)) return Next::GiveUp;
  const Cost steps = guide.steps + delay;
  const bool is_last = node.length + 1 == question_.room;
  const bool others_plan = !is_last && space_.planning_levels(node.vertex) > 0;
  space_.applicable(node.vertex, moves_);
  for (const ActionId action : moves_) {
    if (!heuristic_.may_count_on(question_.agent, action, others_plan) ||
        (is_last && !heuristic_.may_raise(question_.agent, action)))
      continue;
    Cost remaining = kGuideWeight * (steps - 1 + (guide.needs_first_step ? 0 : kNeedlessDelay));
    const bool helps = std::ranges::count(guide.helpful, action) > 0;
    if (!helps)
      remaining += kUnhelpfulDelay + (space_.task().rules[action].involves(question_.agent) ? 0 : kStrangerDelay);
    remaining += kOverrunDelay * std::max<Cost>(node.length + steps + (helps ? 0 : 1) - Cost{question_.room}, 0);
    open_.push({node.length + remaining, remaining, static_cast<std::uint32_t>(nodes_.size()), action});
  }
  nodes_.push_back(node);
  return Next::GoOn;
}

}  // namespace agley::story
