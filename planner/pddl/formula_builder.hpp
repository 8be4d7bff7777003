// Builds formulas in code, takes them apart, and moves them from one scope of variables to another. Nothing here
// simplifies, because a goal is identified by its text.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::pddl {

using Formulas = std::vector<Formula>;

inline Formula object_term(ObjectId object) { return {.kind = Kind::Object, .index = object}; }
inline Formula number_term(double value) { return {.kind = Kind::Number, .number = value}; }
inline Formula variable_term(std::size_t slot) {
  return {.kind = Kind::Variable, .index = static_cast<std::uint32_t>(slot)};
}

// The variables of the first `count` slots.
Formulas variable_terms(std::size_t count);

inline Formula atom(PredicateId predicate, Formulas terms = {}) {
  return {.kind = Kind::Atom, .index = predicate, .parts = std::move(terms)};
}

inline Formula fluent(FunctionId function, Formulas terms = {}) {
  return {.kind = Kind::Fluent, .index = function, .parts = std::move(terms)};
}

// Any connective, comparison, arithmetic or update.
inline Formula compound(Kind kind, Formulas parts) { return {.kind = kind, .parts = std::move(parts)}; }

// With no parts, a conjunction is true and a disjunction is false.
inline Formula conjunction(Formulas parts) { return compound(Kind::And, std::move(parts)); }
inline Formula disjunction(Formulas parts) { return compound(Kind::Or, std::move(parts)); }
inline Formula negation(Formula part) { return compound(Kind::Not, {std::move(part)}); }
inline Formula equality(Formula term, Formula other) {
  return compound(Kind::Same, {std::move(term), std::move(other)});
}

inline Formula belief(Formula character, Formula believed) {
  return compound(Kind::Believes, {std::move(character), std::move(believed)});
}

inline Formula exists(std::vector<Variable> variables, Formula condition) {
  return {.kind = Kind::Exists, .parts = {std::move(condition)}, .variables = std::move(variables)};
}

// That each variable from `first` on differs from all before it.
Formulas all_different(const Description& description, std::span<const Variable> variables, std::size_t first = 0);

// The parts that must hold together, however their `and`s are nested.
Formulas conjuncts_of(const Formula& condition);

// What a negation negates, or else the formula itself.
inline const Formula& atom_in(const Formula& literal) { return literal.kind == Kind::Not ? literal.parts[0] : literal; }

// What is left inside all the `believes` round it, or else the formula itself.
inline const Formula& believed_in(const Formula& formula) {
  return formula.kind == Kind::Believes ? believed_in(formula.parts[1]) : formula;
}

// Whether a `believes` stands anywhere in it, even in a goal that it holds.
bool mentions_belief(const Formula& formula);
// Whether the world has a `believes` or an `:observers`, or its characters know only what they witness.
bool uses_beliefs(const Description& description);

// The same shape, with the same indices and numbers, wherever it was written.
bool same_formula(const Formula& one, const Formula& other);

void add_named_objects(const Formula& formula, std::set<ObjectId>& named);
bool mentions_slot(const Formula& formula, std::uint32_t slot);

// The slots below `count` that the formula mentions, in rising order.
std::vector<std::uint32_t> slots_in(const Formula& formula, std::size_t count);

// The formula with `replace(variable)` in place of each variable. Quantifiers are left as they are.
template <typename Replace>
Formula replace_variables(const Formula& formula, const Replace& replace) {
  if (formula.kind == Kind::Variable) return replace(formula);
  Formula result = formula.without_parts();
  result.parts.reserve(formula.parts.size());
  for (const Formula& part : formula.parts) result.parts.push_back(replace_variables(part, replace));
  return result;
}

// The formula with each of its first variables replaced by the term for its slot.
Formula substitute(const Formula& formula, std::span<const Formula> terms);

// The same, while it moves into a scope of `scope` variables. Its quantifiers take the slots after that scope, so they
// capture none of the terms.
Formula rescope(Formula formula, std::span<const Formula> terms, std::size_t scope);

// The same, where the terms are the variables of these slots.
Formula rename_slots(Formula formula, std::span<const std::uint32_t> slots, std::size_t scope);

}  // namespace agley::pddl
