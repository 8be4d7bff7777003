#include "planner/story/seeded_ties.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "planner/world/random.hpp"

namespace agley::story {
namespace {

using search::SearchGraph;
using task::ActionId;

constexpr std::size_t kPathsOfOneDraw = 3;  // since the first may lack a reason

// Who acts and why, in the last steps of a story, as numbers that the seed has drawn. The least is told.
struct Draw {
  std::optional<std::uint64_t> villain;
  std::uint64_t cast = 0;
  IntentionSet motives;

  std::pair<std::uint64_t, std::uint64_t> order() const { return {villain.value_or(0), cast}; }
};

class SeededChoice {
 public:
  SeededChoice(const TieGraph& ties, ExplainedPlan& best) : ties_(ties), context_(ties.context), best_(best) {}

  void choose_among(std::span<const SearchGraph::Index> endings) {
    // Each has its share of the visits, so that none is passed over for coming late.
    for (const SearchGraph::Index ending : endings) {
      visits_left_ = std::max<std::int64_t>(kMostTieVisits / std::ssize(endings), 4 * ties_.graph.node(ending).cost);
      walk_back(ending, {});
    }
    Draw told;
    for (std::size_t index = best_.steps.size(); index-- > 0;)
      told = cross(best_.vertices[index], best_.steps[index], best_.vertices[index + 1], std::move(told));
    int tries = 0;
    for (const auto& [order, paths] : paths_) {
      if (order >= told.order()) return;
      for (const std::vector<ActionId>& path : paths) {
        if (tries++ == kMostTiesTried || take(path)) return;
      }
    }
  }

 private:
  // A step that achieves a goal is told as taken for it. Any other serves a goal of the later steps, if it can.
  Draw cross(VertexId from, ActionId action, VertexId to, Draw later) const {
    if (!context_.needs_reasons(action)) return later;
    for (const world::ObjectId agent : context_.task().rules[action].agents) {
      if (!later.villain) later.villain = context_.problem().lot_of(agent);
      Intentions reasons = context_.possible_reasons(from, action, agent);
      const auto achieved = std::ranges::find_if(reasons, [&](auto id) { return context_.achieves(id, from, to); });
      if (achieved != reasons.end()) reasons = {*achieved};
      if (std::ranges::any_of(reasons, [&](auto id) { return later.motives.contains(id); })) continue;
      for (const task::IntentionId id : reasons) {
        later.motives.insert(id);
        later.cast += world::SplitMix64(context_.problem().lot_of(agent),
                                        context_.grounding().symbols().text(context_.lift_intention(id).goal))
                          .next();
      }
    }
    return later;
  }

  void walk_back(SearchGraph::Index index, const Draw& later) {
    if (index == SearchGraph::kRoot) {
      std::vector<std::vector<ActionId>>& paths = paths_[later.order()];
      if (paths.size() < kPathsOfOneDraw) paths.emplace_back(path_.rbegin(), path_.rend());
      return;
    }
    if (visits_left_ <= 0 || !seen_.emplace(index, later.order()).second) return;
    --visits_left_;
    ties_.for_edges_into(index, [&](const SearchGraph::Edge& edge) {
      path_.push_back(edge.action);
      walk_back(edge.from,
                cross(ties_.graph.node(edge.from).vertex, edge.action, ties_.graph.node(edge.to).vertex, later));
      path_.pop_back();
    });
  }

  bool take(const std::vector<ActionId>& path) {
    std::optional<ExplainedPlan> explained_plan = ties_.explained(path);
    if (!explained_plan || ties_.appeal_of(*explained_plan) < ties_.appeal_of(best_)) return false;
    best_ = std::move(*explained_plan);
    return true;
  }

  const TieGraph& ties_;
  SearchContext& context_;
  ExplainedPlan& best_;
  std::vector<ActionId> path_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<std::vector<ActionId>>> paths_;
  std::set<std::pair<SearchGraph::Index, std::pair<std::uint64_t, std::uint64_t>>> seen_;
  std::int64_t visits_left_ = 0;
};

}  // namespace

void choose_by_seed(const TieGraph& ties, std::span<const SearchGraph::Index> endings, ExplainedPlan& best) {
  SeededChoice(ties, best).choose_among(endings);
}

}  // namespace agley::story
