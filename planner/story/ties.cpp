#include "planner/story/ties.hpp"

#include <algorithm>
#include <boost/container/flat_set.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <limits>
#include <ranges>
#include <tuple>

#include "planner/story/rescheduling.hpp"

namespace agley::story {
namespace {

using search::SearchGraph;
using task::ActionId;
using task::IntentionId;
using IntentionSet = boost::container::small_flat_set<IntentionId, 8>;

constexpr int kMostTries = 12;
constexpr int kMostVisits = 4000;

// The goals that the last steps of a story may be told as attempting.
struct Attempts {
  IntentionSet attempted;
  IntentionSet achieved;

  std::size_t hash() const { return boost::hash_range(attempted.begin(), attempted.end()); }
};

// The shortest paths to the tied endings, which both choices walk backwards.
struct Ties {
  SearchContext& context;
  const RankBound& rank_bound;
  Explainer& explainer;
  AllyCheck& allies;
  const SearchGraph& graph;

  void for_edges_into(SearchGraph::Index index, const auto& visit) const {
    const SearchGraph::Node& node = graph.node(index);
    for (SearchGraph::Index in = node.first_in; in != SearchGraph::kNone; in = graph.edge(in).next_in) {
      const SearchGraph::Edge& edge = graph.edge(in);
      if (!edge.cut && graph.node(edge.from).cost + 1 == node.cost) visit(edge);
    }
  }

  // A goal can only be attempted by steps before any that achieves it, so walking backwards meets that one first.
  Attempts cross(const SearchGraph::Edge& edge, Attempts later) const {
    if (!context.needs_reasons(edge.action)) return later;
    const VertexId from = graph.node(edge.from).vertex;
    const VertexId to = graph.node(edge.to).vertex;
    const bool witnessed = context.witnessed(edge.action, from, to);
    for (const world::ObjectId agent : context.task().rules[edge.action].agents) {
      const Intentions reasons = context.possible_reasons(from, edge.action, agent);
      bool done = false;
      for (const IntentionId id : reasons) {
        if (!context.achieves(id, from, to)) continue;
        later.achieved.insert(id);
        done = true;  // and that is the shortest reason
      }
      for (const IntentionId id : reasons) {
        if (witnessed && !done && !later.achieved.contains(id) && !rank_bound.is_avoided(id))
          later.attempted.insert(id);
      }
    }
    return later;
  }

  std::optional<ExplainedPlan> explained(std::vector<ActionId> steps) const {
    std::optional<std::vector<ActionId>> paced = reschedule(context, rank_bound, std::move(steps));
    if (!paced || explainer.explain_all(context.start(), *paced) || allies.first_stopped(*paced)) return std::nullopt;
    return explain_plan(context, explainer, std::move(*paced));
  }
};

// Tries the paths that promise more goals attempted than the best so far.
class AttemptSearch {
 public:
  AttemptSearch(const Ties& ties, ExplainedPlan& best)
      : ties_(ties), best_(best), most_(rank_of(ties.context, ties.rank_bound, best).goals_attempted) {}

  void walk_back(SearchGraph::Index index, const Attempts& later) {
    if (tries_ == kMostTries || visits_ == kMostVisits) return;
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

  const Ties& ties_;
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
  AppealSearch(const Ties& ties, ExplainedPlan& best)
      : ties_(ties), best_(best), rank_(rank_of(ties.context, ties.rank_bound, best)), most_(appeal_of(best)) {}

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

  std::int64_t appeal_of(ActionId action, VertexId from, VertexId to) const {
    const SearchContext& context = ties_.context;
    if (context.is_players(action)) return 0;
    const pddl::SchemaId schema = context.lift(action).schema;
    const std::int64_t appeal = context.problem().settings->appeal.at(schema);
    return appeal != 0 && context.witnessed(action, from, to) ? appeal : 0;
  }

  std::int64_t appeal_of(const ExplainedPlan& explained_plan) const {
    std::int64_t sum = 0;
    for (std::size_t index = 0; index < explained_plan.steps.size(); ++index) {
      sum += appeal_of(explained_plan.steps[index], explained_plan.vertices[index], explained_plan.vertices[index + 1]);
    }
    return sum;
  }

  std::int64_t appeal_of(const SearchGraph::Edge& edge) const {
    return appeal_of(edge.action, ties_.graph.node(edge.from).vertex, ties_.graph.node(edge.to).vertex);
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
      if (gained + best_case <= most_ || tries_ == kMostTries || visits_ == kMostVisits) return;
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
        appeal_of(*explained_plan) <= most_)
      return;
    most_ = appeal_of(*explained_plan);
    best_ = std::move(*explained_plan);
  }

  const Ties& ties_;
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
  const Ties ties{context, rank_bound, explainer, search.allies(), search.graph()};
  const std::vector<SearchGraph::Index> endings = search.tied_endings();
  AttemptSearch seeker(ties, best);
  for (const SearchGraph::Index ending : endings) seeker.walk_back(ending, {});
  if (!context.problem().settings->appeal.empty()) AppealSearch(ties, best).choose_among(endings);
}

}  // namespace agley::story
