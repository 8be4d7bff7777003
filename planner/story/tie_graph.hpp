// The stories of a finished search that tie on the first three criteria. They are not yet known to be valid.
#pragma once

#include <algorithm>
#include <boost/container/flat_set.hpp>
#include <optional>
#include <vector>

#include "planner/story/rescheduling.hpp"
#include "planner/story/story_builder.hpp"
#include "planner/story/thwart_search.hpp"

namespace agley::story {

using IntentionSet = boost::container::small_flat_set<task::IntentionId, 8>;

inline constexpr int kMostTiesTried = 12;
inline constexpr int kMostTieVisits = 4000;

// The goals that the last steps of a story may be told as attempting.
struct Attempts {
  IntentionSet attempted;
  IntentionSet achieved;

  std::size_t hash() const { return boost::hash_range(attempted.begin(), attempted.end()); }
};

// The shortest paths to the tied endings, which every choice walks backwards.
struct TieGraph {
  SearchContext& context;
  const RankBound& rank_bound;
  Explainer& explainer;
  AllyCheck& allies;
  const search::SearchGraph& graph;

  void for_edges_into(search::SearchGraph::Index index, const auto& visit) const {
    const search::SearchGraph::Node& node = graph.node(index);
    for (search::SearchGraph::Index in = node.first_in; in != search::SearchGraph::kNone; in = graph.edge(in).next_in) {
      const search::SearchGraph::Edge& edge = graph.edge(in);
      if (!edge.cut && graph.node(edge.from).cost + 1 == node.cost) visit(edge);
    }
  }

  // A goal can only be attempted by steps before any that achieves it, so walking backwards meets that one first.
  Attempts cross(const search::SearchGraph::Edge& edge, Attempts later) const {
    if (!context.needs_reasons(edge.action)) return later;
    const VertexId from = graph.node(edge.from).vertex;
    const VertexId to = graph.node(edge.to).vertex;
    const bool witnessed = context.witnessed(edge.action, from, to);
    for (const world::ObjectId agent : context.task().rules[edge.action].agents) {
      const Intentions reasons = context.possible_reasons(from, edge.action, agent);
      bool done = false;
      for (const task::IntentionId id : reasons) {
        if (!context.achieves(id, from, to)) continue;
        later.achieved.insert(id);
        done = true;  // and that is the shortest reason
      }
      for (const task::IntentionId id : reasons) {
        if (witnessed && !done && !later.achieved.contains(id) && !rank_bound.is_avoided(id))
          later.attempted.insert(id);
      }
    }
    return later;
  }

  std::optional<ExplainedPlan> explained(std::vector<task::ActionId> steps) const {
    std::optional<std::vector<task::ActionId>> paced = reschedule(context, rank_bound, std::move(steps));
    if (!paced || explainer.explain_all(context.start(), *paced) || allies.first_stopped(*paced)) return std::nullopt;
    return explain_plan(context, explainer, std::move(*paced));
  }

  std::int64_t appeal_of(task::ActionId action, VertexId from, VertexId to) const {
    if (context.problem().settings->appeal.empty() || context.is_players(action)) return 0;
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
};

}  // namespace agley::story
