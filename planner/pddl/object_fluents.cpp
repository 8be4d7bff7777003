#include "planner/pddl/object_fluents.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::pddl {
namespace {

Formula over_values(Kind kind, Variable value, Formula body, Notation notation) {
  return {.kind = kind,
          .offset = body.offset,
          .parts = {std::move(body)},
          .variables = {std::move(value)},
          .notation = notation};
}

Formula looked_up(Kind quantifier, Kind joint, Variable value, Formula lookup, Formula body) {
  Formula joined{.kind = joint, .offset = body.offset, .parts = {std::move(lookup), std::move(body)}};
  return over_values(quantifier, std::move(value), std::move(joined), Notation::Lookup);
}

void add_known_atoms(const Formula& condition, std::vector<const Formula*>& known) {
  if (condition.kind == Kind::Atom) known.push_back(&condition);
  if (condition.kind != Kind::And) return;
  for (const Formula& part : condition.parts) add_known_atoms(part, known);
}

const Formula* known_value(const Formula& lookup, std::span<const Formula* const> known) {
  const auto found = std::ranges::find_if(known, [&](const Formula* atom) {
    return lookup.kind == Kind::Atom && atom->index == lookup.index &&
           std::equal(lookup.parts.begin(), lookup.parts.end() - 1, atom->parts.begin(), same_formula);
  });
  return found == known.end() ? nullptr : &(*found)->parts.back();
}

void narrow_to_known(Formula& effect, std::vector<const Formula*> known) {
  if (effect.kind == Kind::Forall && effect.notation != Notation::Plain) {
    const Formula& body = effect.parts[0];  // the deletion of a lookup, or a When of one
    if (const Formula* value = known_value(body.parts[0], known)) {
      const std::uint32_t slot = effect.variables[0].slot;
      Formulas terms = variable_terms(slot);
      terms.push_back(*value);
      effect = rescope(body.kind == Kind::When ? body.parts[1] : body, terms, slot);
      narrow_to_known(effect, std::move(known));
      return;
    }
  }
  if (effect.kind == Kind::When) {
    add_known_atoms(effect.parts[0], known);
    narrow_to_known(effect.parts[1], std::move(known));
  } else if (effect.kind == Kind::And || effect.kind == Kind::Forall) {
    for (Formula& part : effect.parts) narrow_to_known(part, known);
  }
}

void mark_assigned(Formula& set) {
  if (set.kind == Kind::Atom) {
    set.notation = Notation::Assignment;
  } else if (!set.parts.empty()) {
    mark_assigned(set.parts.back());
  }
}

}  // namespace

PredicateId declare_object_fluent(Description& description, std::string name, std::vector<Variable> parameters,
                                  TypeId value_type) {
  description.has_object_fluents = true;
  parameters.push_back({"?value", value_type, static_cast<std::uint32_t>(parameters.size())});
  return description.predicates.add(
      {.name = std::move(name), .signatures = {std::move(parameters)}, .is_functional = true});
}

Variable value_variable(const Description& description, PredicateId fluent, std::size_t slot) {
  const Predicate& predicate = description.predicates[fluent];
  return {"?" + predicate.name + "-" + std::to_string(slot), predicate.signatures[0].back().type,
          static_cast<std::uint32_t>(slot)};
}

Formula condition_on_value(Variable value, Formula lookup, Formula condition) {
  return looked_up(Kind::Exists, Kind::And, std::move(value), std::move(lookup), std::move(condition));
}

Formula effect_on_value(Variable value, Formula lookup, Formula effect) {
  return looked_up(Kind::Forall, Kind::When, std::move(value), std::move(lookup), std::move(effect));
}

Formula number_on_value(Variable value, Formula lookup, Formula number) {
  return looked_up(Kind::Sum, Kind::Weighted, std::move(value), std::move(lookup), std::move(number));
}

Formula has_no_value(Variable value, Formula lookup) {
  Formula some = over_values(Kind::Exists, std::move(value), std::move(lookup), Notation::Plain);
  return {.kind = Kind::Not, .offset = some.offset, .parts = {std::move(some)}, .notation = Notation::NoValue};
}

Formula assign_value(Variable value, Formula lookup, std::optional<Formula> set) {
  Formula deletion{.kind = Kind::Not, .offset = lookup.offset, .parts = {std::move(lookup)}};
  Formula clear = over_values(Kind::Forall, std::move(value), std::move(deletion), Notation::Assignment);
  if (!set) return clear;
  mark_assigned(*set);
  // An atom that is both deleted and added ends up true, so assigning the same value again keeps it.
  return {.offset = clear.offset, .parts = {std::move(clear), std::move(*set)}, .notation = Notation::Assignment};
}

void use_known_values(Schema& rule) {
  std::vector<const Formula*> known;
  add_known_atoms(rule.condition, known);
  narrow_to_known(rule.effect, std::move(known));
}

}  // namespace agley::pddl
