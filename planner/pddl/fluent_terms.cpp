// Reads object fluents into the formulas of object_fluents.hpp. Before a condition or an effect is read, each fluent
// that stands for a term in it is looked up: it is given a variable, which `term` then finds in its place.
#include <fmt/core.h>

#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"

namespace agley::pddl {

// A function without parameters may go without parentheses.
std::optional<PredicateId> FormulaReader::object_fluent(const Node& node) const {
  if (!description_.has_object_fluents || (node.is_list() && !node.has_head())) return std::nullopt;
  if (!node.is_list() && (find_variable(node) != nullptr || description_.objects.find(node.text))) return std::nullopt;
  const auto found = description_.predicates.find(node.is_list() ? node.head() : node.text);
  return found && description_.predicates[*found].is_functional ? found : std::nullopt;
}

bool FormulaReader::is_no_value(const Node& node) const {
  return node.is(kNoValue) && !description_.objects.find(kNoValue);
}

// The side of an `=` that is an object fluent: the left, if both are.
const Node* FormulaReader::compared_fluent(const Node& node) const {
  if (!node.starts("=") || node.items.size() != 3) return nullptr;
  if (object_fluent(node.items[1])) return &node.items[1];
  return object_fluent(node.items[2]) ? &node.items[2] : nullptr;
}

Formula FormulaReader::with_lookups(const Node& node, Read read, Wrap wrap) {
  if (!description_.has_object_fluents) return (this->*read)(node);
  const std::size_t outer = lookups_.size();
  look_up_inside(node);
  return wrapped((this->*read)(node), outer, wrap);
}

// It stops at whatever has variables, a condition or a believer of its own, which looks up its own fluents.
void FormulaReader::look_up_inside(const Node& node) {
  if (!description_.has_object_fluents || !node.has_head()) return;
  const std::optional<Kind> kind = keyword_of(node);
  if (kind && !is_comparison(*kind) && !is_arithmetic(*kind) && !changes_number(*kind)) return;
  if (is_belief(node)) {
    if (node.items.size() > 1 && object_fluent(node.items[1])) look_up(node.items[1]);
    return;
  }
  if (node.starts(kSum) && !description_.functions.find(kSum) && !description_.predicates.find(kSum)) return;
  if (kind == Kind::Assign && node.items.size() > 1 && object_fluent(node.items[1])) {
    look_up_inside(node.items[1]);
    return;
  }
  const bool is_atom = !kind && description_.predicates.find(node.head());
  for (const Node& item : node.rest()) {
    if (object_fluent(item) && &item != compared_fluent(node)) {
      look_up(item);
    } else if (!is_atom) {
      look_up_inside(item);
    }
  }
}

void FormulaReader::look_up(const Node& node) {
  look_up_inside(node);
  if (scope_.size() >= kMaxVariablesInScope) {
    sink_.stop(node.text, fmt::format("over the limit of {} variables and fluents in scope", kMaxVariablesInScope));
  }
  Formula lookup = fluent_atom(node);
  scope_.push_back(value_variable(description_, *object_fluent(node), scope_.size()));
  lookups_.push_back({&node, std::move(lookup)});
}

Formula FormulaReader::wrapped(Formula formula, std::size_t outer_lookups, Wrap wrap) {
  for (; lookups_.size() > outer_lookups; lookups_.pop_back(), scope_.pop_back()) {
    formula = wrap(scope_.back(), std::move(lookups_.back().atom), std::move(formula));
  }
  return formula;
}

// Its value is the variable of the first free slot.
Formula FormulaReader::fluent_atom(const Node& node) {
  const PredicateId id = *object_fluent(node);
  note_use(SymbolKind::Predicate, node.is_list() ? node.head() : node.text);
  const Predicate& fluent = description_.predicates[id];
  const std::vector<Variable>& signature = fluent.signatures[0];
  const auto items = node.is_list() ? node.rest() : std::span<const Node>();
  if (items.size() + 1 != signature.size()) {
    return fail(node, fmt::format(R"("{}" takes {}, not {})", fluent.name, counted(signature.size() - 1, "argument"),
                                  items.size()));
  }
  Formula result = make(Kind::Atom, node, id);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Formula& part = result.parts.emplace_back(term(items[i]));
    if (!part.is_term()) return make(Kind::And, node);
    if (const auto why = misfit(part, signature[i].type)) {
      sink_.error(items[i].text, fmt::format(R"(argument {} of "{}" {})", i + 1, fluent.name, *why));
    }
  }
  result.parts.push_back(make(Kind::Variable, node, static_cast<std::uint32_t>(scope_.size())));
  return result;
}

Formula FormulaReader::with_value(Formula atom, const Node& value) {
  const Predicate& fluent = description_.predicates[atom.index];
  if (is_number(value) && !description_.objects.find(value.text)) {
    return fail(value, fmt::format(R"(the value of "{}" is an object, not a number)", fluent.name));
  }
  const Formula& read = atom.parts.back() = term(value);
  if (!read.is_term()) return make(Kind::And, value);
  const auto why = misfit(read, fluent.signatures[0].back().type);
  return why ? fail(value, fmt::format(R"(the value of "{}" {})", fluent.name, *why)) : atom;
}

Formula FormulaReader::value_test(const Node& list) {
  const Node& fluent = *compared_fluent(list);
  const Node& value = &fluent == &list.items[1] ? list.items[2] : list.items[1];
  Formula lookup = fluent_atom(fluent);
  if (lookup.kind != Kind::Atom) return lookup;
  lookup.offset = sink_.offset(list.text);
  if (!is_no_value(value)) return with_value(std::move(lookup), value);
  Variable variable = value_variable(description_, lookup.index, scope_.size());
  return has_no_value(std::move(variable), std::move(lookup));
}

// A fact has no quantifier, so one that is `undefined` denies each value by name.
Formula FormulaReader::value_fact(const Node& list) {
  Formula test = value_test(list);
  if (test.kind != Kind::Not) return test;
  const Formula& some = test.parts[0];
  Formula denials = make(Kind::And, list);
  for (ObjectId object = 0; object < description_.objects.size(); ++object) {
    if (!description_.is_a(description_.objects[object].type, some.variables[0].type)) continue;
    denials.parts.emplace_back(negation(some.parts[0])).parts[0].parts.back() = object_term(object);
    denials.notation = Notation::NoValue;
  }
  return denials;
}

Formula FormulaReader::value_change(const Node& list) {
  Formula lookup = fluent_atom(list.items[1]);
  if (lookup.kind != Kind::Atom) return lookup;
  Variable variable = value_variable(description_, lookup.index, scope_.size());
  const Node& value = list.items[2];
  if (is_no_value(value)) return assign_value(std::move(variable), std::move(lookup), std::nullopt);
  // Looked up only here, so that the old value is deleted even if the new one is undefined.
  const std::size_t outer = lookups_.size();
  if (object_fluent(value)) look_up(value);
  Formula set = wrapped(with_value(lookup, value), outer, effect_on_value);
  return assign_value(std::move(variable), std::move(lookup), std::move(set));
}

}  // namespace agley::pddl
