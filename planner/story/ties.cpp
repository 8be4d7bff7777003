#include "planner/story/ties.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <limits>
#include <ranges>
#include <tuple>

#include "planner/story/tie_graph.hpp"

namespace agley::story {
namespace {

using search::SearchGraph;
using task::ActionId;
using task::IntentionId;

// Tries the paths that promise more goals attempted than the best so far.
class AttemptSearch {
 public:
  AttemptSearch(const TieGraph& ties, ExplainedPlan& best)
      : ties_(ties), best_(best), most_(rank_of(ties.context, ties.rank_bound, best).goals_attempted) {}

  void walk_back(SearchGraph::Index index, const Attempts& later) {
    if (tries_ == kMostTiesTried || visits_ == kMostTieVisits) return;
    if (index == SearchGraph::kRoot) {
      if (later.attempted.size() > most_) try_path();
      return;
    }
    if (!seen_.emplace(index, later.hash()).second) return;
    ++visits_;
    ties_.for_edges_into(index, [&](const SearchGraph::Edge& edge) {
      path_.push_back(edge.action);
      walk_back(edge.from, ties_.cross(edge, later));
      path_.pop_back();
    });
  }

 private:
  void try_path() {
    ++tries_;
    if (std::ranges::equal(std::views::reverse(path_), best_.steps)) return;
    std::optional<ExplainedPlan> explained_plan = ties_.explained({path_.rbegin(), path_.rend()});
    if (!explained_plan) return;
    const std::uint32_t attempted = rank_of(ties_.context, ties_.rank_bound, *explained_plan).goals_attempted;
    if (attempted <= most_) return;
    most_ = attempted;
    best_ = std::move(*explained_plan);
  }

  const TieGraph& ties_;
  ExplainedPlan& best_;
  std::uint32_t most_;
  std::vector<ActionId> path_;
  boost::unordered_flat_set<std::pair<SearchGraph::Index, std::size_t>> seen_;
  int tries_ = 0;
  int visits_ = 0;
};

// Branch and bound, the most promising edge first. Where no tie is more appealing, it spends no node.
class AppealSearch {
 public:
  AppealSearch(const TieGraph& ties, ExplainedPlan& best)
      : ties_(ties), best_(best), rank_(rank_of(ties.context, ties.rank_bound, best)), most_(ties.appeal_of(best)) {}

  void choose_among(std::vector<SearchGraph::Index> endings) {
    std::erase_if(endings, [&](SearchGraph::Index ending) {
      return ties_.context.position(ties_.graph.node(ending).vertex) != rank_.plan_executed;
    });
    std::ranges::stable_sort(endings, std::greater(), [&](SearchGraph::Index ending) { return ceiling(ending); });
    for (const SearchGraph::Index ending : endings) {
      if (ceiling(ending) > most_) walk_back(ending, {}, 0);
    }
  }

 private:
  static constexpr std::int64_t kNoPath = std::numeric_limits<std::int64_t>::min() / 2;

  std::int64_t appeal_of(const SearchGraph::Edge& edge) const {
    return ties_.appeal_of(edge.action, ties_.graph.node(edge.from).vertex, ties_.graph.node(edge.to).vertex);
  }

  // The most appeal of any path from the root, explained or not.
  std::int64_t ceiling(SearchGraph::Index index) {
    if (index == SearchGraph::kRoot) return 0;
    if (const auto known = ceilings_.find(index); known != ceilings_.end()) return known->second;
    std::int64_t most = kNoPath;
    ties_.for_edges_into(index, [&](const SearchGraph::Edge& edge) { most = std::max(most, ceiling(edge)); });
    ceilings_.emplace(index, most);
    return most;
  }

  std::int64_t ceiling(const SearchGraph::Edge& edge) { return ceiling(edge.from) + appeal_of(edge); }

  // `gained` is the appeal of the steps in `sequel_`.
  void walk_back(SearchGraph::Index index, const Attempts& later, std::int64_t gained) {
    if (index == SearchGraph::kRoot) {
      if (later.attempted.size() >= rank_.goals_attempted) try_path();
      return;
    }
    if (!seen_.emplace(index, later.hash(), gained).second) return;
    ++visits_;
    std::vector<std::pair<std::int64_t, SearchGraph::Edge>> ways;
    ties_.for_edges_into(index, [&](const SearchGraph::Edge& edge) { ways.emplace_back(ceiling(edge), edge); });
    std::ranges::stable_sort(ways, std::greater(), [](const auto& way) { return way.first; });
    for (const auto& [best_case, edge] : ways) {
      if (gained + best_case <= most_ || tries_ == kMostTiesTried || visits_ == kMostTieVisits) return;
      if (!is_explained(edge)) continue;
      sequel_.insert(sequel_.begin(), edge.action);
      walk_back(edge.from, ties_.cross(edge, later), gained + appeal_of(edge));
      sequel_.erase(sequel_.begin());
    }
  }

  // Asked on the way, so that a step without a reason cannot hide the paths that it shares a beginning with.
  bool is_explained(const SearchGraph::Edge& edge) const {
    return !ties_.context.needs_reasons(edge.action) ||
           ties_.explainer.explain(ties_.graph.node(edge.from).vertex, edge.action, sequel_) == Verdict::Explained;
  }

  void try_path() {
    ++tries_;
    std::optional<ExplainedPlan> explained_plan = ties_.explained(sequel_);
    if (!explained_plan || rank_of(ties_.context, ties_.rank_bound, *explained_plan) != rank_ ||
        ties_.appeal_of(*explained_plan) <= most_)
      return;
    most_ = ties_.appeal_of(*explained_plan);
    best_ = std::move(*explained_plan);
  }

  const TieGraph& ties_;
  ExplainedPlan& best_;
  Rank rank_;
  std::int64_t most_ = 0;
  std::vector<ActionId> sequel_;
  boost::unordered_flat_map<SearchGraph::Index, std::int64_t> ceilings_;
  boost::unordered_flat_set<std::tuple<SearchGraph::Index, std::size_t, std::int64_t>> seen_;
  int tries_ = 0;
  int visits_ = 0;
};

}  // namespace

Rank rank_of(const SearchContext& context, const RankBound& rank_bound, const ExplainedPlan& explained_plan) {
  const std::vector<task::Intention>& intentions = context.task().intentions;
  const std::vector<VertexId>& vertices = explained_plan.vertices;
  IntentionSet achieved;
  IntentionSet pursued;
  for (std::size_t index = 0; index < explained_plan.steps.size(); ++index) {
    const ActionId action = explained_plan.steps[index];
    if (!context.needs_reasons(action) || !context.witnessed(action, vertices[index], vertices[index + 1])) continue;
    for (const Explanation& reason : explained_plan.reasons[index]) pursued.insert(reason.intention);
    for (IntentionId id = 0; id < intentions.size(); ++id) {
      if (context.task().rules[action].involves(intentions[id].character) && !rank_bound.is_avoided(id) &&
          context.state(vertices[index]).holds(intentions[id].held) &&
          context.achieves(id, vertices[index], vertices[index + 1])) {
        achieved.insert(id);
      }
    }
  }
  const auto attempted = std::ranges::count_if(pursued, [&](IntentionId id) {
    const auto achieves = [&](VertexId from, VertexId to) { return context.achieves(id, from, to); };
    return !rank_bound.is_avoided(id) && std::ranges::adjacent_find(vertices, achieves) == vertices.end();
  });
  return {static_cast<std::uint32_t>(achieved.size()), context.position(vertices.back()),
          static_cast<std::uint32_t>(explained_plan.steps.size()), static_cast<std::uint32_t>(attempted)};
}

void break_ties(SearchContext& context, const RankBound& rank_bound, Explainer& explainer, const ThwartSearch& search,
                ExplainedPlan& best) {
  const TieGraph ties{context, rank_bound, explainer, search.allies(), search.graph()};
  const std::vector<SearchGraph::Index> endings = search.tied_endings();
  AttemptSearch seeker(ties, best);
  for (const SearchGraph::Index ending : endings) seeker.walk_back(ending, {});
  if (!context.problem().settings->appeal.empty()) AppealSearch(ties, best).choose_among(endings);
}

}  // namespace agley::story
