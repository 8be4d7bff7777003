#include "planner/play/directors/step_costs.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::play {
namespace {

bool names_an_agent(const pddl::Formula& formula, const pddl::Schema& action) {
  const auto is_it = [&](const pddl::Formula& agent) {
    return agent.kind == formula.kind && agent.index == formula.index;
  };
  return std::ranges::any_of(action.agents, is_it) ||
         std::ranges::any_of(formula.parts, [&](const pddl::Formula& part) { return names_an_agent(part, action); });
}

bool can_change(const world::Symbols& symbols, const pddl::Formula& formula) {
  if (formula.kind == pddl::Kind::Believes) return true;
  if (formula.kind == pddl::Kind::Atom || formula.kind == pddl::Kind::Fluent) {
    return !symbols.rules().is_static(world::head_of(formula));
  }
  return std::ranges::any_of(formula.parts, [&](const pddl::Formula& part) { return can_change(symbols, part); });
}

// Without the parts that the agents could change on their way.
pddl::Formula asked_of_others(const world::Symbols& symbols, const pddl::Formula& when, const pddl::Schema& action) {
  pddl::Formula kept = pddl::conjunction({});
  if (when.kind == pddl::Kind::And) {
    for (const pddl::Formula& part : when.parts) kept.parts.push_back(asked_of_others(symbols, part, action));
    return kept;
  }
  return names_an_agent(when, action) && can_change(symbols, when) ? kept : when;
}

// When the effect provokes. Nothing if it never does.
std::optional<pddl::Formula> provocation_by(const world::Symbols& symbols, const pddl::Formula& effect,
                                            const pddl::Schema& action) {
  if (effect.kind == pddl::Kind::Atom && effect.index == pddl::kIntends) {
    pddl::Formula is_another = pddl::conjunction({});
    for (const pddl::Formula& agent : action.agents) {
      is_another.parts.push_back(pddl::negation(pddl::equality(effect.parts[0], agent)));
    }
    return is_another;
  }
  if (effect.kind != pddl::Kind::And && effect.kind != pddl::Kind::Forall && effect.kind != pddl::Kind::When) {
    return std::nullopt;
  }
  pddl::Formula ways = pddl::disjunction({});
  for (const pddl::Formula& part : std::span(effect.parts).subspan(effect.kind == pddl::Kind::When ? 1 : 0)) {
    if (auto way = provocation_by(symbols, part, action)) ways.parts.push_back(std::move(*way));
  }
  if (ways.parts.empty()) return std::nullopt;
  if (ways.parts.size() == 1) ways = pddl::Formula(std::move(ways.parts[0]));
  if (effect.kind == pddl::Kind::And) return ways;
  if (effect.kind == pddl::Kind::When)
    return pddl::conjunction({asked_of_others(symbols, effect.parts[0], action), ways});
  return pddl::exists(effect.variables, std::move(ways));
}

}  // namespace

Provocations::Provocations(world::Situation situation) : situation_(std::move(situation)) {
  conditions_.reserve(situation_.description().actions.size());
  for (const pddl::Schema& action : situation_.description().actions) {
    conditions_.push_back(provocation_by(*situation_.symbols, action.effect, action));
  }
}

bool Provocations::provokes(const world::Action& action) const {
  const std::optional<pddl::Formula>& condition = conditions_[action.schema];
  return condition && situation_.holds(*condition, world::view(action.arguments));
}

}  // namespace agley::play
