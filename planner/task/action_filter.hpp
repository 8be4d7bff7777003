// A GroundingScope at work: the patterns that an action must fit to be ground, which grow as intentions come to light.
//
// For Motivated, a step is explained only if each of its agents holds an intention to whose goal a chain of that
// agent's own steps leads from it. Regression covers every such step, so none that a valid story or explanation has is
// turned away. Relevant is as sound for plans. Nearest is not, and proves nothing.
#pragma once

#include <map>
#include <vector>

#include "planner/task/grounding_scope.hpp"
#include "planner/task/regression.hpp"

namespace agley::task {

class ActionFilter {
 public:
  struct Opening {
    pddl::SchemaId schema = 0;
    world::Values bindings;  // kUnbound for a wildcard
  };

  // `mistaken` is as for Regression::cover_minds, or null.
  ActionFilter(const world::Situation& situation, const GroundingScope& scope, const world::TupleIndex* mistaken,
               world::JoinBudget& effort);

  // For Motivated, once the intention may be held and unmet.
  void add_motive(world::Intention intention);

  // The patterns that were added since the last call.
  std::vector<Opening> take_openings() { return std::exchange(openings_, {}); }

  bool is_open(pddl::SchemaId schema) const { return !entries_[schema].empty(); }

  // Binds what all the patterns that fit these bindings agree on. Returns false if none fits.
  bool narrow(pddl::SchemaId schema, world::Values& bindings) const;

  // At most once for an action that it admits, since that uses up a share.
  bool admits(const world::Action& action);

 private:
  struct Entry {
    Pattern pattern;
    std::int64_t share = 0;  // how many more actions it admits
  };

  void add(pddl::SchemaId schema, Pattern pattern, std::int64_t share);
  void add_open_patterns();
  void add_candidates();
  bool has_consent(const world::Action& action) const;

  const world::Situation& situation_;
  const world::Symbols& symbols_;
  const GroundingScope& scope_;
  const world::TupleIndex* mistaken_;
  world::JoinBudget& effort_;
  std::vector<std::vector<Entry>> entries_;  // by schema
  std::vector<Opening> openings_;
  std::map<world::ObjectId, Regression> motives_;
};

}  // namespace agley::task
