#include "planner/story/goal_pattern.hpp"

#include <algorithm>
#include <vector>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using pddl::Formula;
using pddl::Kind;

// A variable that comes twice in a pattern must match the same thing twice.
bool matches(const Formula& pattern, const Formula& goal, std::vector<const Formula*>& bound) {
  if (pattern.kind == Kind::Variable) {
    if (pattern.index >= bound.size()) bound.resize(pattern.index + 1, nullptr);
    if (bound[pattern.index] == nullptr) bound[pattern.index] = &goal;
    return same_formula(*bound[pattern.index], goal);
  }
  return pattern.kind == goal.kind && pattern.index == goal.index && pattern.number == goal.number &&
         std::ranges::equal(pattern.parts, goal.parts,
                            [&](const Formula& part, const Formula& other) { return matches(part, other, bound); });
}

}  // namespace

std::size_t first_match(std::span<const GoalPattern> patterns, const world::Symbols& symbols,
                        world::Intention intention) {
  const Formula self{.kind = Kind::Object, .index = intention.character};
  const auto found = std::ranges::find_if(patterns, [&](const GoalPattern& pattern) {
    if (pattern.character ? *pattern.character != self.index : !symbols.is_of_type(self.index, pattern.type)) {
      return false;
    }
    std::vector<const Formula*> bound{&self};
    return matches(pattern.goal, symbols.expression(intention.goal), bound);
  });
  return found - patterns.begin();
}

bool are_opposed(const Formula& goal, const Formula& other) {
  if (goal.kind == Kind::And) {
    return std::ranges::any_of(goal.parts, [&](const Formula& part) { return are_opposed(part, other); });
  }
  if (other.kind == Kind::And) return are_opposed(other, goal);
  const auto negates = [](const Formula& negation, const Formula& atom) {
    return negation.kind == Kind::Not && atom.kind == Kind::Atom && same_formula(negation.parts[0], atom);
  };
  return negates(goal, other) || negates(other, goal);
}

std::optional<world::Intention> goal_given_up(std::span<const GoalPattern> priorities, const world::Situation& before,
                                              const world::Situation& after, world::Intention reason) {
  const world::Symbols& symbols = *after.symbols;
  const std::size_t rank = first_match(priorities, symbols, reason);
  for (const world::Intention higher : before.intentions(reason.character)) {
    if (first_match(priorities, symbols, higher) >= rank) continue;
    const auto is_new_and_opposed = [&](world::Intention other) {
      return !before.is_held(other) && are_opposed(symbols.expression(higher.goal), symbols.expression(other.goal));
    };
    if ((before.is_met(higher) && !after.is_met(higher)) ||
        std::ranges::any_of(after.intentions(reason.character), is_new_and_opposed))
      return higher;
  }
  return std::nullopt;
}

}  // namespace agley::story
