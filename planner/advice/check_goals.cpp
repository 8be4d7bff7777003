#include <fmt/core.h>

#include "planner/advice/check.hpp"

namespace agley::advice {
namespace {

using pddl::Formula;

void warn_if_hopeless(Inspection& inspection, const Formula& fact, const Scope& scope, const pddl::Place& within) {
  const bool is_intention = fact.kind == pddl::Kind::Atom && fact.index == pddl::kIntends && fact.parts.size() == 2;
  if (!is_intention || fact.parts[1].kind == pddl::Kind::Object || fact.parts[1].kind == pddl::Kind::Variable) return;
  Needs goal{.scope = scope};
  goal.add(fact.parts[1]);
  if (can_be_met(inspection.possible, goal)) return;
  const pddl::Description& description = inspection.description();
  inspection.warn_of(goal, {within.source, fact.offset},
                     fmt::format("{} can never reach the goal {}", description.show(fact.parts[0], scope),
                                 description.show(fact.parts[1], scope)));
}

void check_given_goals(Inspection& inspection, const pddl::Schema& rule) {
  for_each_assertion(rule, [&](const Assertion& given) {
    if (given.truth) warn_if_hopeless(inspection, given.atom, given.when.scope, rule.place);
  });
}

}  // namespace

void check_authors_goal(Inspection& inspection) {
  const pddl::Description& description = inspection.description();
  Needs goal;
  goal.add(description.goal);
  for (const Formula& part : goal.parts) {
    const Needs need{.parts = {part}};
    if (can_be_met(inspection.possible, need)) continue;
    inspection.warn_of(need, {description.goal_place.source, part.offset},
                       fmt::format("no story can reach {}, which the goal needs", description.show(part)));
  }
}

void check_goal_is_open(Inspection& inspection) {
  const pddl::Description& description = inspection.description();
  const bool is_absent = description.goal.kind == pddl::Kind::And && description.goal.parts.empty();
  if (is_absent || !holds(inspection.grounding().compile(description.goal), inspection.loaded.world.start().state)) {
    return;
  }
  inspection.warn(description.goal_place, "the goal is true at the start, so there is no story to tell");
}

void check_characters_goals(Inspection& inspection) {
  const pddl::Description& description = inspection.description();
  for (const pddl::Schema& action : description.actions) check_given_goals(inspection, action);
  for (const pddl::Schema& axiom : description.axioms) check_given_goals(inspection, axiom);
  for (const Formula& fact : description.initial) warn_if_hopeless(inspection, fact, {}, description.goal_place);
}

}  // namespace agley::advice
