#include "planner/story/spoiling.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

constexpr std::size_t kMostNeedsAimedAt = 24;

bool could_become_false(const world::Symbols& symbols, const pddl::Formula& condition) {
  return std::ranges::any_of(world::reads_of(condition), [&](const world::Occurrence& read) {
    if (read.is_any_literal() || symbols.is_derived(world::head_of(*read.formula))) return true;
    return std::ranges::any_of(symbols.rules().writers(world::head_of(*read.formula)), [&](const auto* write) {
      return write->polarity == world::Polarity::Both || write->polarity != read.polarity;
    });
  });
}

}  // namespace

pddl::Formula PlanNeed::denial() const {
  return condition.kind == pddl::Kind::Not ? condition.parts[0] : pddl::negation(condition);
}

std::vector<PlanNeed> needs_of_plan(std::span<const world::Situation> situations, std::span<const world::Action> plan) {
  const world::Symbols& symbols = *situations.front().symbols;
  std::vector<PlanNeed> needs;
  // Of needs that differ only in their step, the last covers the others.
  std::map<std::pair<std::string, std::size_t>, std::size_t> known;
  for (std::size_t step = 0; step < std::min(plan.size(), situations.size()); ++step) {
    const pddl::Formula whole =
        symbols.substitute(symbols.schema(plan[step]).condition, world::view(plan[step].arguments));
    for (pddl::Formula& part : pddl::conjuncts_of(whole)) {
      if (!could_become_false(symbols, part)) continue;
      std::size_t since = step;
      while (since > 0 && situations[since - 1].holds(part)) --since;
      const auto [entry, is_new] = known.try_emplace({symbols.description().show(part), since}, needs.size());
      if (is_new) needs.push_back({std::move(part), since});
      needs[entry->second].step = step;
    }
  }
  std::ranges::stable_sort(needs, {}, &PlanNeed::step);
  return needs;
}

pddl::Formula goal_or_spoiled(const pddl::Formula& goal, std::span<const PlanNeed> needs, std::size_t position) {
  pddl::Formulas options = goal.kind == pddl::Kind::Or ? goal.parts : pddl::Formulas{goal};
  const std::size_t most = options.size() + kMostNeedsAimedAt;
  for (const PlanNeed& need : needs) {
    if (need.since <= position && position <= need.step && options.size() < most) options.push_back(need.denial());
  }
  return pddl::disjunction(std::move(options));
}

}  // namespace agley::story
