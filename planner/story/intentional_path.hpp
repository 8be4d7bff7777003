// The rules for what explains a step. An IntentionalPath starts at that step and follows the steps after it, until the
// goal is achieved through the step's own consequences or can no longer be.
//
// This is Definition 2 of Ware and Young's "Intentionality and Conflict in The Best Laid Plans", with links through
// axioms and orders, `no_detours`, priorities and foresight added. CausalChains has their Definition 1.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "planner/story/causal_chains.hpp"
#include "planner/story/search_context.hpp"

namespace agley::story {

enum class PathStatus : std::uint8_t { Lost, Going, Achieved };

struct IntentionalPath {
  task::IntentionId intention = 0;
  VertexId origin = 0;  // just before the step
  VertexId vertex = 0;
  VertexId without = 0;  // where the same steps lead without the first, if detours are refused
  CausalChains chains;
  PathStatus status = PathStatus::Going;
};

// All that the rest of an intentional path depends on: the vertex and the one without the step, and a digest of the
// remainder.
using PathKey = std::pair<std::uint64_t, std::uint64_t>;

class PathTracker {
 public:
  explicit PathTracker(SearchContext& context) : PathTracker(context, context.problem().believability.no_detours) {}
  PathTracker(SearchContext& context, bool no_detours) : context_(context), no_detours_(no_detours) {}

  // The intention must be held and unmet at `origin`.
  IntentionalPath begin(VertexId origin, task::ActionId action, task::IntentionId intention, Repeats repeats);

  // The path must still be going, and the action must be able to run.
  void advance(IntentionalPath& path, task::ActionId action);

  PathKey key(const IntentionalPath& path) const;

 private:
  void follow_axioms(IntentionalPath& path);
  PathStatus judge(IntentionalPath& path, VertexId before, bool is_own_step);
  PathStatus progress(IntentionalPath& path, VertexId before);
  bool goal_is_linked(const IntentionalPath& path);
  bool runs_without(const IntentionalPath& path, task::ActionId action) const;

  SearchContext& context_;
  bool no_detours_;
  task::Trace trace_;
  std::vector<task::Literal> support_;
};

}  // namespace agley::story
