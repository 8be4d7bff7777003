#include "planner/play/directors/replanner.hpp"

#include <algorithm>

#include "planner/search/planner.hpp"

namespace agley::play {
namespace {

constexpr std::int64_t kNodesForAReplan = 300;

}  // namespace

std::optional<std::vector<world::Action>> Replanner::plan(const world::Situation& from,
                                                          std::span<const world::Atom> shunned, std::size_t longest) {
  const world::Situation facts = from.without_beliefs();
  const auto allows = [&](const world::Action& step) {
    const auto is_shunned = [&](const world::Assignment& effect) {
      return effect.content && std::ranges::count(shunned, effect.atom) > 0;
    };
    return shunned.empty() || std::ranges::none_of(facts.asserted(step), is_shunned);
  };
  if (from.holds(goal_)) return std::vector<world::Action>();
  if (old_plan_.size() <= longest && std::ranges::all_of(old_plan_, allows) && search::reaches(from, old_plan_, goal_))
    return std::vector(old_plan_.begin(), old_plan_.end());

  // The latest step first, so that the new plan does not go back for one that it can do without.
  for (std::size_t kept = 0; kept <= std::min(old_plan_.size(), longest) && budget_.in_time(); ++kept) {
    const std::span<const world::Action> tail = old_plan_.last(kept);
    if (kept > 0 && !allows(tail.front())) break;
    const pddl::Formula target = kept == 0 ? goal_
                                           : from.symbols->substitute(from.symbols->schema(tail.front()).condition,
                                                                      world::view(tail.front().arguments));
    std::optional<search::LiftedPlanner::Path> path = lifted_.plan(
        {.start = from, .actor = settings_.player, .goal = target, .allows = allows, .longest = longest - kept});
    if (!path || !search::reaches(path->end, tail, goal_)) continue;
    path->steps.insert(path->steps.end(), tail.begin(), tail.end());
    return std::move(path->steps);
  }
  if (settings_.is_large) return std::nullopt;

  search::Budget part = budget_.share(kNodesForAReplan);
  const auto prices = [&](const world::Action& step) { return allows(step) ? std::optional(1) : std::nullopt; };
  search::Plan found = search::Planner(from, settings_.player).plan(goal_, part, prices, search::Optimality::Cheap);
  budget_.charge(part);
  if (found.outcome != search::Outcome::Solved || found.steps.size() > longest) return std::nullopt;
  return std::move(found.steps);
}

}  // namespace agley::play
