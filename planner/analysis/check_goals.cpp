#include <fmt/core.h>

#include <algorithm>

#include "planner/analysis/check_context.hpp"
#include "planner/analysis/wording.hpp"
#include "planner/play/story_settings.hpp"
#include "planner/search/planner.hpp"
#include "planner/task/reachability.hpp"

namespace agley::analysis {
namespace {

using pddl::Formula;

constexpr int kMostGoalsSought = 250;
constexpr std::int64_t kRulesForAWay = 30'000;
constexpr std::uint32_t kLongestWay = 500;

// Whether some of the nearest actions, of the character or of anyone, reach the goal if nothing is undone.
bool has_way(const world::Situation& start, const Formula& goal, std::optional<world::ObjectId> character,
             std::uint32_t width) {
  const task::GroundingScope nearest{.others = task::GroundingScope::Others::Nearest,
                                     .character = character,
                                     .most_rules = kRulesForAWay,
                                     .horizon = {{&goal}, kLongestWay, width}};
  const std::optional<task::Reachable> reachable = task::find_reachable(start, nearest, {});
  return reachable && reachable->has_targets;
}

// Merging objects can hide that a goal is out of reach. So in a large world a way is sought to each goal that names its
// objects, and those that are left without one are listed.
class GoalCheck {
 public:
  explicit GoalCheck(CheckContext& context) : context_(context) {}

  void warn_if_unreachable(const ConjunctiveQuery& goal, std::optional<world::ObjectId> owner, pddl::Place place,
                           std::string message) {
    if (!can_be_met(context_.reachability, goal)) {
      context_.warn_of(goal, std::move(place), std::move(message));
    } else if (!context_.reachability.keeps_objects_apart() && goal.scope.empty() && has_no_way(goal, owner)) {
      context_.warn(std::move(place), std::move(message));
    }
  }

  void note_undecided() {
    if (!unsolved_.empty()) {
      context_.undecided.push_back(
          fmt::format("no way was found to {}, but the world is too large to rule one out", listed(unsolved_)));
    }
    if (goals_ > kMostGoalsSought) {
      context_.undecided.push_back(
          fmt::format("a way was sought to only the first {} of the characters' {} goals", kMostGoalsSought, goals_));
    }
  }

 private:
  // True only if proven.
  bool has_no_way(const ConjunctiveQuery& needs, std::optional<world::ObjectId> owner) {
    const world::Situation& start = context_.start();
    const Formula goal = needs.parts.size() == 1 ? needs.parts[0] : Formula{.parts = needs.parts};
    if (++goals_ > kMostGoalsSought || start.holds(goal)) return false;
    for (const std::uint32_t width : {1U, 12U, 200U}) {
      if ((owner && has_way(start, goal, owner, width)) || has_way(start, goal, std::nullopt, width)) return false;
    }
    const std::optional<bool> reachable = search::may_reach(start, goal);
    if (!reachable) unsolved_.push_back(context_.description().show(goal));
    return reachable.has_value() && !*reachable;
  }

  CheckContext& context_;
  int goals_ = 0;
  std::vector<std::string> unsolved_;
};

bool gives_a_goal(const Formula& fact) {
  const bool is_intention = fact.kind == pddl::Kind::Atom && fact.index == pddl::kIntends && fact.parts.size() == 2;
  return is_intention && !fact.parts[1].is_term();
}

}  // namespace

void check_authors_goal(CheckContext& context) {
  const pddl::Description& description = context.description();
  GoalCheck goals(context);
  ConjunctiveQuery goal;
  goal.add(description.goal);
  for (const Formula& part : goal.parts) {
    goals.warn_if_unreachable({.parts = {part}}, std::nullopt, {description.goal_place.source, part.offset},
                              fmt::format("no story can reach {}, which the goal needs", description.show(part)));
  }
  goals.note_undecided();
}

void check_goal_is_open(CheckContext& context) {
  const pddl::Description& description = context.description();
  if (play::has_no_goal(description) || !context.start().holds(description.goal)) return;
  context.warn(description.goal_place, "the goal is true at the start, so there is no story to tell");
}

void check_characters_goals(CheckContext& context) {
  const pddl::Description& description = context.description();
  GoalCheck goals(context);
  const auto examine = [&](const Formula& fact, const Scope& scope, const pddl::Place& place) {
    if (!gives_a_goal(fact)) return;
    ConjunctiveQuery goal{.scope = scope};
    goal.add(fact.parts[1]);
    const auto owner = fact.parts[0].kind == pddl::Kind::Object ? std::optional(fact.parts[0].index) : std::nullopt;
    goals.warn_if_unreachable(goal, owner, place,
                              fmt::format("{} can never reach the goal {}", description.show(fact.parts[0], scope),
                                          description.show(fact.parts[1], scope)));
  };
  const auto examine_given = [&](const pddl::Schema& rule) {
    for_each_assertion(rule, [&](const Assertion& given) {
      if (given.truth) examine(given.atom, given.when.scope, rule.place_at(given.atom.offset));
    });
  };
  std::ranges::for_each(description.actions, examine_given);
  std::ranges::for_each(description.axioms, examine_given);
  for (const Formula& fact : description.initial) examine(fact, {}, description.place_of_initial(fact));
  goals.note_undecided();
}

}  // namespace agley::analysis
