#include "planner/story/ties.hpp"

#include <algorithm>
#include <boost/container/flat_set.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace agley::story {
namespace {

using search::SearchGraph;
using world::ActionId;
using world::IntentionId;
using IntentionSet = boost::container::small_flat_set<IntentionId, 8>;

bool becomes_true(const Stage& stage, IntentionId id, VertexId from, VertexId to) {
  const world::Condition& goal = stage.task().intentions[id].goal;
  return holds(goal, stage.state(to)) && !holds(goal, stage.state(from));
}

// Walks back from the tied endings along every shortest path, and tries those that promise more than the best so far.
class TieBreaker {
 public:
  TieBreaker(Stage& stage, const Outlook& outlook, Explainer& explainer, const SearchGraph& graph, Account& best)
      : stage_(stage),
        outlook_(outlook),
        explainer_(explainer),
        graph_(graph),
        best_(best),
        most_(rank_of(stage, outlook, best).goals_attempted) {}

  void walk_back(SearchGraph::Index index, const IntentionSet& attempted, const IntentionSet& achieved) {
    if (tries_ == kMostTries || visits_ == kMostVisits) return;
    if (index == SearchGraph::kRoot) {
      if (attempted.size() > most_) try_path();
      return;
    }
    if (!seen_.emplace(index, boost::hash_range(attempted.begin(), attempted.end())).second) return;
    ++visits_;
    const SearchGraph::Node& node = graph_.node(index);
    for (SearchGraph::Index in = node.first_in; in != SearchGraph::kNone; in = graph_.edge(in).next_in) {
      const SearchGraph::Edge& edge = graph_.edge(in);
      if (edge.cut || graph_.node(edge.from).cost + 1 != node.cost) continue;
      path_.push_back(edge.action);
      if (stage_.needs_reasons(edge.action)) {
        cross(edge, attempted, achieved);
      } else {
        walk_back(edge.from, attempted, achieved);
      }
      path_.pop_back();
    }
  }

 private:
  static constexpr int kMostTries = 12;
  static constexpr int kMostVisits = 4000;

  // A goal can only be attempted by steps before any that achieves it, so walking backwards meets that one first.
  void cross(const SearchGraph::Edge& edge, IntentionSet attempted, IntentionSet achieved) {
    const VertexId from = graph_.node(edge.from).vertex;
    const VertexId to = graph_.node(edge.to).vertex;
    const bool witnessed = stage_.witnessed(edge.action, from, to);
    for (const world::ObjectId agent : stage_.task().rules[edge.action].agents) {
      const Intentions reasons = stage_.possible_reasons(from, edge.action, agent);
      bool done = false;
      for (const IntentionId id : reasons) {
        if (!becomes_true(stage_, id, from, to)) continue;
        achieved.insert(id);
        done = true;  // and that is the shortest reason
      }
      for (const IntentionId id : reasons) {
        if (witnessed && !done && !achieved.contains(id) && !outlook_.is_avoided(id)) attempted.insert(id);
      }
    }
    walk_back(edge.from, attempted, achieved);
  }

  void try_path() {
    ++tries_;
    std::vector<ActionId> steps(path_.rbegin(), path_.rend());
    if (steps == best_.steps || explainer_.explain_all(stage_.start(), steps, steps.size())) return;
    Account account = account_for(stage_, explainer_, std::move(steps));
    const std::uint32_t attempted = rank_of(stage_, outlook_, account).goals_attempted;
    if (attempted <= most_) return;
    most_ = attempted;
    best_ = std::move(account);
  }

  Stage& stage_;
  const Outlook& outlook_;
  Explainer& explainer_;
  const SearchGraph& graph_;
  Account& best_;
  std::uint32_t most_;
  std::vector<ActionId> path_;
  boost::unordered_flat_set<std::pair<SearchGraph::Index, std::size_t>> seen_;
  int tries_ = 0;
  int visits_ = 0;
};

}  // namespace

Rank rank_of(const Stage& stage, const Outlook& outlook, const Account& account) {
  const std::vector<world::Intention>& intentions = stage.task().intentions;
  const std::vector<VertexId>& vertices = account.vertices;
  IntentionSet achieved;
  IntentionSet pursued;
  for (std::size_t index = 0; index < account.steps.size(); ++index) {
    const ActionId action = account.steps[index];
    if (!stage.needs_reasons(action) || !stage.witnessed(action, vertices[index], vertices[index + 1])) continue;
    for (const Explanation& reason : account.reasons[index]) pursued.insert(reason.intention);
    for (IntentionId id = 0; id < intentions.size(); ++id) {
      if (stage.task().rules[action].involves(intentions[id].character) && !outlook.is_avoided(id) &&
          stage.state(vertices[index]).holds(intentions[id].held) &&
          becomes_true(stage, id, vertices[index], vertices[index + 1])) {
        achieved.insert(id);
      }
    }
  }
  const auto attempted = std::ranges::count_if(pursued, [&](IntentionId id) {
    const auto achieves = [&](VertexId from, VertexId to) { return becomes_true(stage, id, from, to); };
    return !outlook.is_avoided(id) && std::ranges::adjacent_find(vertices, achieves) == vertices.end();
  });
  return {static_cast<std::uint32_t>(achieved.size()), stage.position(vertices.back()),
          static_cast<std::uint32_t>(account.steps.size()), static_cast<std::uint32_t>(attempted)};
}

void break_ties(Stage& stage, const Outlook& outlook, Explainer& explainer, const ThwartSearch& search, Account& best) {
  TieBreaker breaker(stage, outlook, explainer, search.graph(), best);
  for (const SearchGraph::Index ending : search.tied_endings()) breaker.walk_back(ending, {}, {});
}

}  // namespace agley::story
