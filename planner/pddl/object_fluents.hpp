// Object fluents, such as `(location ?c) - place`, as ordinary formulas. A fluent is a predicate whose last argument is
// its value, so `(= (location ada) mill)` is an Atom, and no later layer needs more than atoms and quantifiers. Each
// formula built here carries a Notation, by which `Description::show` gives back what the author wrote.
//
// A `value` is a fresh variable, from `value_variable`, with the first slot that is not in scope. A `lookup` is the
// fluent's atom with that variable last, or a Believes of one.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::pddl {

PredicateId declare_object_fluent(Description& description, std::string name, std::vector<Variable> parameters,
                                  TypeId value_type);

Variable value_variable(const Description& description, PredicateId fluent, std::size_t slot);

// These use a fluent's value as a term. If it has none, the condition is false, the effect does nothing, and the number
// is zero.
Formula condition_on_value(Variable value, Formula lookup, Formula condition);
Formula effect_on_value(Variable value, Formula lookup, Formula effect);
Formula number_on_value(Variable value, Formula lookup, Formula number);

// The condition that it is `undefined`.
Formula has_no_value(Variable value, Formula lookup);

// The effect that deletes whatever value it has, and then has the effect `set`, which adds the new value's atom if
// there is one. Here `lookup` is an Atom.
Formula assign_value(Variable value, Formula lookup, std::optional<Formula> set);

// Where a rule's condition, or that of a `when` in its effect, says what value a fluent has, its effect then names that
// value and no longer ranges over them all. Nothing changes under a `believes`, whose holder may think otherwise.
void use_known_values(Schema& rule);

// "(location ada)", for an atom with any value.
std::string fluent_text(const Description& description, const Formula& atom, std::span<const Variable> scope = {});

}  // namespace agley::pddl
