#include "planner/story/utility/author_search.hpp"

#include <algorithm>

namespace agley::story {
namespace {

using search::Cost;
using task::ActionId;

constexpr Cost kAuthorsHaste = 2;
constexpr Cost kDelayPastLimit = 4;  // for each step by which the relaxed plan is too long
constexpr Cost kDelayPerTry = 2;
constexpr std::int64_t kNodesAtFirstTry = 6;  // and four times as many at each further one
constexpr std::uint32_t kMostTriesForAStep = 18;
constexpr std::int64_t kNodesForAnExpansion = 5;  // what it costs, in nodes of an explanation

}  // namespace

AuthorSearch::AuthorSearch(UtilitySpace& space, UtilityHeuristic& heuristic, Explainer& explainer, const Frame& frame,
                           double above, std::uint32_t most_steps)
    : space_(space),
      heuristic_(heuristic),
      explainer_(explainer),
      frame_(frame),
      above_(above),
      most_steps_(most_steps) {
  nodes_.push_back({.vertex = space.start(), .estimate = 1});
  if (most_steps > 0) enqueue(0);
}

std::optional<std::vector<ActionId>> AuthorSearch::run() {
  const auto [kind, last] = search::best_first(*this, explainer_.budget());
  ran_dry_ = kind == search::SearchStatus::Kind::Exhausted && !in_doubt_;
  if (kind != search::SearchStatus::Kind::Solved) return std::nullopt;
  std::vector<ActionId> steps(nodes_[last].length);
  for (const Node* node = &nodes_[last]; node->length > 0; node = &nodes_[node->parent])
    steps[node->length - 1] = node->action;
  return steps;
}

void AuthorSearch::enqueue(std::uint32_t index) {
  const Node& node = nodes_[index];
  const Cost delay = (kDelayPerTry * node.tries) +
                     (kDelayPastLimit * std::max<Cost>(node.length + node.estimate - Cost{most_steps_}, 0));
  open_[kByEstimate].push({node.length + (kAuthorsHaste * node.estimate) + delay, node.estimate, index, node.tries});
  if (is_novel(node)) open_[kNovel].push({node.estimate + delay, node.length, index, node.tries});
}

std::optional<search::OpenList::Entry> AuthorSearch::select() {
  if (ending_) return search::OpenList::Entry{.node = *ending_};
  if (open_[kByEstimate].empty()) return std::nullopt;
  list_ = !open_[kNovel].empty() && spent_[kNovel] < spent_[kByEstimate] ? kNovel : kByEstimate;
  return open_[list_].pop();
}

bool AuthorSearch::is_reached(VertexId vertex, std::uint32_t length) const {
  const auto known = shortest_.find(vertex);
  return known != shortest_.end() && known->second <= length;
}

bool AuthorSearch::is_current(const search::OpenList::Entry& entry) const {
  const Node& node = nodes_[entry.node];
  return ending_ || (!node.is_decided && entry.stamp == node.tries && !is_reached(node.vertex, node.length));
}

bool AuthorSearch::evaluate(std::uint32_t index) {
  Node& node = nodes_[index];
  if (list_ == kNovel && !is_novel(node)) return false;
  const std::int64_t used = explainer_.budget().used();
  explainer_.allow(kNodesAtFirstTry << (2 * node.tries));
  const Verdict verdict =
      index == 0 ? Verdict::Explained : explainer_.explain(nodes_[node.parent].vertex, node.action, {}, frame_);
  spent_[list_] += explainer_.budget().used() - used + 1;
  if (verdict == Verdict::Unknown && ++node.tries < kMostTriesForAStep) {
    enqueue(index);
    return false;
  }
  node.is_decided = true;
  in_doubt_ |= verdict == Verdict::Unknown;
  if (verdict == Verdict::Explained && node.estimate == 0) ending_ = index;
  return verdict == Verdict::Explained && !ending_;
}

bool AuthorSearch::is_worth_trying(VertexId vertex, ActionId action) {
  return heuristic_.may_count_on({}, action, space_.planning_levels(vertex) > 0) &&
         std::ranges::all_of(space_.task().rules[action].agents, [&](world::ObjectId agent) {
           return space_.can_run(space_.believed_by(vertex, agent), action);
         });
}

void AuthorSearch::expand(std::uint32_t index) {
  const Node from = nodes_[index];
  shortest_[from.vertex] = from.length;
  seen_[from.estimate].add(space_.state(from.vertex), space_.task());
  spent_[list_] += kNodesForAnExpansion;
  space_.applicable(from.vertex, moves_);
  for (const ActionId action : moves_) {
    if (!is_worth_trying(from.vertex, action)) continue;
    Node next{space_.step(from.vertex, action), index, action, from.length + 1};
    if (is_reached(next.vertex, next.length)) continue;
    if (!exceeds(space_.utility({}, next.vertex), above_)) {
      const UtilityHeuristic::Estimate estimate = heuristic_.estimate({}, next.vertex, above_);
      if (estimate.least > most_steps_ - next.length) continue;
      next.estimate = estimate.steps;
    }
    nodes_.push_back(next);
    enqueue(static_cast<std::uint32_t>(nodes_.size() - 1));
  }
}

std::size_t AuthorSearch::bytes() const {
  return explainer_.bytes() + heuristic_.bytes() + (nodes_.size() * sizeof(Node)) + open_[kByEstimate].bytes() +
         open_[kNovel].bytes();
}

}  // namespace agley::story
