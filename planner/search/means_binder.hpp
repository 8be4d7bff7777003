// The instances of a Means that are worth trying in a situation. It is a join that tolerates false conjuncts: variables
// are bound from the facts, the most selective first, and a conjunct that then turns out false becomes a subgoal,
// unless nothing could change it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/route_finder.hpp"

namespace agley::search {

// A Means with the bindings that its purpose fixes, and perhaps with narrower types.
struct Approach {
  const Means* means = nullptr;
  world::Values bindings;
  std::vector<pddl::Variable> narrowed;

  std::span<const pddl::Variable> variables() const { return narrowed.empty() ? means->variables : narrowed; }
};

struct Option {
  const Approach* approach = nullptr;
  world::Values bindings;          // whole, unless something is lacking
  const Need* lacking = nullptr;   // the first subgoal, which may have variables that no fact could bind
  const Need* position = nullptr;  // where the actor must be, if that is elsewhere
  int subgoals = 0;
};

class MeansBinder {
 public:
  struct Setting {
    const RouteFinder& routes;
    world::ObjectId actor = 0;
    const std::function<bool(const world::Action&)>& allows;
    std::function<bool(const Need&, const world::Values&)> is_circular;  // whether it is being pursued already
    world::JoinBudget& effort;
    std::int64_t& work_left;
  };

  // With `is_last_step`, there is no room for an action's subgoals.
  MeansBinder(const Setting& setting, const world::Situation& situation, bool is_last_step,
              std::vector<Option>& options)
      : setting_(setting),
        situation_(situation),
        is_last_step_(is_last_step),
        join_(situation, setting.effort),
        options_(options) {}

  // The approach must outlive its options.
  void add_options(const Approach& approach);

 private:
  using Needs = std::vector<const Need*>;

  void extend(Option option, Slots was_open, Needs unmatched);
  bool has_room(const Option& option) const { return !is_last_step_ || !option.approach->means->is_action(); }
  bool test(Option& option, const Need& need);
  bool is_position(const Need& need, const world::Values& bindings) const;
  const Need* most_selective(const Option& option, Slots open, const Needs& unmatched) const;
  std::vector<world::Values> matches(const Option& option, const Need& need) const;
  void extend_without_facts(Option option, Slots open, const Needs& unmatched);
  void add_if_allowed(Option option);

  const Setting& setting_;
  const world::Situation& situation_;
  bool is_last_step_;
  world::Join join_;
  std::vector<Option>& options_;
};

// For an Option of an action that lacks nothing.
world::Action action_of(const Option& option);

}  // namespace agley::search
