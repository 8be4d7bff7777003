#include "planner/pddl/formula_builder.hpp"

#include <algorithm>
#include <iterator>

namespace agley::pddl {

Formulas variable_terms(std::size_t count) {
  Formulas terms;
  terms.reserve(count);
  for (std::size_t slot = 0; slot < count; ++slot) terms.push_back(variable_term(slot));
  return terms;
}

Formulas all_different(const Description& description, std::span<const Variable> variables, std::size_t first) {
  Formulas conditions;
  for (const Variable& later : variables.subspan(first)) {
    for (const Variable& earlier : variables.first(later.slot)) {
      if ((description.types[earlier.type].covers & description.types[later.type].covers).none()) continue;
      conditions.push_back(negation(equality(variable_term(earlier.slot), variable_term(later.slot))));
    }
  }
  return conditions;
}

Formulas conjuncts_of(const Formula& condition) {
  if (condition.kind != Kind::And) return {condition};
  Formulas conjuncts;
  for (const Formula& part : condition.parts) std::ranges::move(conjuncts_of(part), std::back_inserter(conjuncts));
  return conjuncts;
}

bool mentions_belief(const Formula& formula) {
  return formula.kind == Kind::Believes || std::ranges::any_of(formula.parts, mentions_belief);
}

bool uses_beliefs(const Description& description) {
  const auto in_rule = [](const Schema& rule) {
    return rule.observers || mentions_belief(rule.condition) || mentions_belief(rule.effect) ||
           (rule.cost && mentions_belief(*rule.cost));
  };
  return description.witness || mentions_belief(description.goal) ||
         std::ranges::any_of(description.initial, mentions_belief) ||
         std::ranges::any_of(description.actions, in_rule) || std::ranges::any_of(description.axioms, in_rule) ||
         std::ranges::any_of(description.definitions, in_rule) ||
         std::ranges::any_of(description.interventions, in_rule);
}

bool same_formula(const Formula& one, const Formula& other) {
  return one.kind == other.kind && one.index == other.index && one.number == other.number &&
         std::ranges::equal(one.variables, other.variables, {}, &Variable::type, &Variable::type) &&
         std::ranges::equal(one.parts, other.parts, same_formula);
}

void add_named_objects(const Formula& formula, std::set<ObjectId>& named) {
  if (formula.kind == Kind::Object) named.insert(formula.index);
  for (const Formula& part : formula.parts) add_named_objects(part, named);
}

bool mentions_slot(const Formula& formula, std::uint32_t slot) {
  if (formula.kind == Kind::Variable) return formula.index == slot;
  return std::ranges::any_of(formula.parts, [&](const Formula& part) { return mentions_slot(part, slot); });
}

std::vector<std::uint32_t> slots_in(const Formula& formula, std::size_t count) {
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    if (mentions_slot(formula, slot)) slots.push_back(slot);
  }
  return slots;
}

Formula substitute(const Formula& formula, std::span<const Formula> terms) {
  return replace_variables(formula, [&](const Formula& variable) {
    return variable.index < terms.size() ? terms[variable.index] : variable;
  });
}

Formula rescope(Formula formula, std::span<const Formula> terms, std::size_t scope) {
  const auto moved = [&](std::uint32_t slot) { return static_cast<std::uint32_t>(slot - terms.size() + scope); };
  if (formula.kind == Kind::Variable) {
    return formula.index < terms.size() ? terms[formula.index] : variable_term(moved(formula.index));
  }
  for (Variable& quantified : formula.variables) quantified.slot = moved(quantified.slot);
  for (Formula& part : formula.parts) part = rescope(std::move(part), terms, scope);
  return formula;
}

Formula rename_slots(Formula formula, std::span<const std::uint32_t> slots, std::size_t scope) {
  Formulas terms;
  std::ranges::transform(slots, std::back_inserter(terms), variable_term);
  return rescope(std::move(formula), terms, scope);
}

}  // namespace agley::pddl
