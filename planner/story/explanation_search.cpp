#include "planner/story/explanation_search.hpp"

#include <algorithm>

namespace agley::story {
namespace {

using search::Cost;
using task::ActionId;

constexpr Cost kEstimateWeight = 2;
constexpr std::size_t kSlack = 1;     // a relaxed plan can be longer than a real one, though seldom by much
constexpr Cost kDetourPenalty = 2;    // for a step that the relaxed plan does not have
constexpr Cost kStrangerPenalty = 2;  // and more if it is someone else's, which would need its own explanation

}  // namespace

ExplanationSearch::ExplanationSearch(Explainer& explainer, IntentionMotivation& motivation, Question question,
                                     std::optional<std::size_t> fewer_than)
    : explainer_(explainer),
      motivation_(motivation),
      context_(motivation.context_),
      question_(question),
      fewer_than_(fewer_than) {}

Verdict ExplanationSearch::run() {
  Next next = Next::Restart;
  while (next == Next::Restart) next = attempt();
  if (next == Next::Found) return Verdict::Explained;
  const Verdict verdict = next == Next::GiveUp || in_doubt_ ? Verdict::Unknown : Verdict::Refuted;
  // The same step taken a little earlier or later mostly leads to the same paths.
  if (!fewer_than_ && !explainer_.leans_on_open_question() && (next != Next::GiveUp || explainer_.is_outermost())) {
    for (const PathKey& key : seen_) motivation_.dead_ends_.emplace(key, verdict);
  }
  return verdict;
}

ExplanationSearch::Next ExplanationSearch::attempt() {
  nodes_.clear();
  seen_.clear();
  open_ = {};
  for (const task::IntentionId intention :
       context_.possible_reasons(question_.vertex, question_.action, question_.agent)) {
    const Next next = visit({motivation_.tracker_.begin(question_.vertex, question_.action, intention, repeats_)});
    if (next != Next::GoOn) return next;
  }
  while (!open_.empty()) {
    const search::OpenList::Entry entry = open_.pop();
    const Node& parent = nodes_[entry.node];
    Node node{parent.path, entry.node, entry.stamp, parent.depth + 1};
    motivation_.tracker_.advance(node.path, node.action);
    if (node.path.status != PathStatus::Lost && is_barred(parent.path.vertex, node.action)) continue;
    const Next next = visit(std::move(node));
    if (next != Next::GoOn) return next;
  }
  return Next::GoOn;
}

bool ExplanationSearch::is_barred(VertexId vertex, ActionId action) {
  if (!explainer_.is_suspect(action)) return false;
  if (barred_.contains({vertex, action})) return true;
  const world::Agents& agents = context_.task().rules[action].agents;
  Verdict verdict = Verdict::Explained;
  if (agents.size() == 1 && agents[0] == question_.agent) {
    // The plan that is being sought will most likely explain the agent's own step too.
    verdict = explainer_.recall({vertex, action, question_.agent}).value_or(verdict);
  } else {
    verdict = explainer_.explain(vertex, action);
  }
  if (verdict == Verdict::Explained) return false;
  in_doubt_ |= verdict == Verdict::Unknown;
  barred_.emplace(vertex, action);
  return true;
}

ExplanationSearch::Next ExplanationSearch::visit(Node node) {
  const IntentionalPath& path = node.path;
  in_doubt_ |= path.chains.overflowed();
  if (path.status == PathStatus::Lost || (fewer_than_ && node.depth >= *fewer_than_)) return Next::GoOn;
  if (path.status == PathStatus::Achieved) return check(node);
  if (fewer_than_ && node.depth + 1 >= *fewer_than_) return Next::GoOn;
  const PathKey key = motivation_.tracker_.key(path);
  if (const auto dead = motivation_.dead_ends_.find(key); dead != motivation_.dead_ends_.end()) {
    in_doubt_ |= dead->second == Verdict::Unknown;
    return Next::GoOn;
  }
  if (!seen_.insert(key).second) return Next::GoOn;
  if (!explainer_.budget().in_time()) return Next::GiveUp;
  ExplanationHeuristic& estimator = motivation_.estimator();
  const Cost estimate = estimator.estimate(path);
  if (estimate == search::kUnreachable) return Next::GoOn;
  if (fewer_than_ && std::cmp_greater_equal(node.depth + estimate, *fewer_than_ + kSlack)) return Next::GoOn;
  if (!explainer_.spend(nodes_.size() * sizeof(Node) + open_.bytes())) return Next::GiveUp;

  context_.moves(path.vertex, moves_);
  for (const ActionId action : moves_) {
    Cost remaining = kEstimateWeight * std::max<Cost>(estimate - 1, 0);
    if (!estimator.helps(action)) {
      const bool by_stranger = !context_.is_players(action) && !context_.task().rules[action].involves(question_.agent);
      if (by_stranger && !motivation_.thorough_) {
        in_doubt_ = true;
        continue;
      }
      remaining += kEstimateWeight + kDetourPenalty + (by_stranger ? kStrangerPenalty : 0);
    }
    const Cost priority = node.depth + 1 + (fewer_than_ ? 0 : remaining);
    open_.push({priority, remaining, static_cast<std::uint32_t>(nodes_.size()), action});
  }
  nodes_.push_back(std::move(node));
  return Next::GoOn;
}

// A relaxed plan often calls on steps that the real one turns out not to need.
std::vector<ActionId> ExplanationSearch::trimmed(const IntentionalPath& path) {
  std::vector<ActionId> steps = found_.steps;
  for (std::size_t index = 0; index + 1 < steps.size();) {
    std::optional<std::size_t> length;
    std::vector<ActionId> fewer;
    if (!context_.is_players(steps[index])) {
      fewer = context_.without(path.vertex, steps, index);
      length = motivation_.achieves(path, fewer);
    }
    if (length) {
      steps.assign(fewer.begin(), fewer.begin() + static_cast<std::ptrdiff_t>(*length));
    } else {
      ++index;
    }
  }
  return steps;
}

ExplanationSearch::Next ExplanationSearch::check(const Node& last) {
  found_ = {last.path.intention, std::vector<ActionId>(last.depth)};
  for (const Node* node = &last; node->depth > 0; node = &nodes_[node->parent])
    found_.steps[node->depth - 1] = node->action;

  const IntentionalPath exact =
      motivation_.tracker_.begin(question_.vertex, question_.action, found_.intention, Repeats::Refused);
  const VertexId after = exact.vertex;
  if (repeats_ == Repeats::Ignored && !motivation_.achieves(exact, found_.steps)) {
    repeats_ = Repeats::Refused;
    return Next::Restart;
  }
  if (std::vector<ActionId> steps = trimmed(exact);
      steps.size() < found_.steps.size() && !explainer_.explain_all(after, steps)) {
    found_.steps = std::move(steps);
    return Next::Found;
  }
  const std::optional<Explainer::Failure> failure = explainer_.explain_all(after, found_.steps);
  if (!failure) return Next::Found;
  in_doubt_ |= failure->verdict == Verdict::Unknown;
  barred_.emplace(context_.walk(after, found_.steps)[failure->index], found_.steps[failure->index]);
  return Next::Restart;
}

}  // namespace agley::story
