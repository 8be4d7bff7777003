#include "planner/world/symbols.hpp"

#include <utility>

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

template <typename Replace>
Formula replace_variables(const Formula& formula, const Replace& replace) {
  if (formula.kind == Kind::Variable) return replace(formula);
  Formula result{formula.kind, formula.index, formula.number, formula.offset, {}, formula.variables};
  result.parts.reserve(formula.parts.size());
  for (const Formula& part : formula.parts) result.parts.push_back(replace_variables(part, replace));
  return result;
}

}  // namespace

Formula substitute(const Formula& formula, std::span<const Formula> terms) {
  return replace_variables(formula, [&](const Formula& variable) {
    return variable.index < terms.size() ? terms[variable.index] : variable;
  });
}

Symbols::Symbols(std::shared_ptr<const pddl::Description> description)
    : description_(std::move(description)),
      changing_predicates_(description_->predicates.size(), false),
      changing_functions_(description_->functions.size(), false),
      objects_of_(description_->types.size()) {
  changing_predicates_[pddl::kIntends] = changing_predicates_[pddl::kDelegated] = true;
  for (const pddl::Schema& action : description_->actions) note_changes(action.effect);
  for (const pddl::Schema& axiom : description_->axioms) note_changes(axiom.effect);
  for (const pddl::Schema& intervention : description_->interventions) note_changes(intervention.effect);
  for (const pddl::Schema& definition : description_->definitions) note_changes(definition.effect);
  for (pddl::PredicateId predicate = 0; predicate < description_->predicates.size(); ++predicate) {
    if (description_->predicates[predicate].derived) changing_predicates_[predicate] = true;
  }

  for (pddl::TypeId type = 0; type < description_->types.size(); ++type) {
    boost::unordered_flat_map<pddl::TypeId, bool> fits;
    for (ObjectId object = 0; object < description_->objects.size(); ++object) {
      const auto [entry, added] = fits.try_emplace(description_->objects[object].type, false);
      if (added) entry->second = description_->is_a(entry->first, type);
      if (entry->second) objects_of_[type].push_back(object);
      membership_.push_back(entry->second);
    }
  }
}

void Symbols::note_changes(const Formula& effect) {
  switch (effect.kind) {
    case Kind::Atom:
      changing_predicates_[effect.index] = true;
      break;
    case Kind::Variable:  // it may be any literal
      changing_predicates_.assign(changing_predicates_.size(), true);
      break;
    case Kind::When:
      note_changes(effect.parts[1]);
      break;
    case Kind::Increase:
    case Kind::Decrease:
    case Kind::Assign:
      changing_functions_[effect.parts[0].index] = true;
      break;
    default:
      for (const Formula& part : effect.parts) note_changes(part);
  }
}

bool Symbols::is_of_type(Value value, pddl::TypeId type) const {
  if (!is_expression(value)) return membership_[std::size_t{type} * description_->objects.size() + value];
  const Formula& goal = expression(value);
  return type == pddl::kExpressionType && (goal.kind == Kind::Not ? goal.parts[0] : goal).kind == Kind::Atom;
}

Formula Symbols::formula(Value value) const {
  return is_expression(value) ? expression(value) : Formula{.kind = Kind::Object, .index = value};
}

Formula Symbols::formula(Kind kind, const Tuple& tuple) const {
  Formula result{.kind = kind, .index = tuple.head};
  result.parts.reserve(tuple.arguments.size());
  for (const Value value : tuple.arguments) result.parts.push_back(formula(value));
  return result;
}

Formula Symbols::substitute(const Formula& formula, std::span<const Value> bindings) const {
  return replace_variables(formula, [&](const Formula& variable) {
    const bool bound = variable.index < bindings.size() && bindings[variable.index] != kUnbound;
    return bound ? this->formula(bindings[variable.index]) : variable;
  });
}

std::optional<Value> Symbols::find(const Formula& term, std::span<const Value> bindings) const {
  if (term.kind == Kind::Object) return term.index;
  if (term.kind == Kind::Variable) return bindings[term.index];
  const auto found = expression_values_.find(pddl::lower_case(description_->show(substitute(term, bindings))));
  return found == expression_values_.end() ? std::nullopt : std::optional(found->second);
}

Value Symbols::intern(const Formula& term, std::span<const Value> bindings) {
  if (term.kind == Kind::Object || term.kind == Kind::Variable) return *find(term, bindings);
  Formula goal = substitute(term, bindings);
  std::string text = description_->show(goal);
  const auto [entry, added] =
      expression_values_.try_emplace(pddl::lower_case(text), static_cast<Value>(expressions_.size()) | kExpressionBit);
  if (added) expressions_.push_back({std::move(goal), std::move(text)});
  return entry->second;
}

Tuple Symbols::intern_tuple(const Formula& atom, std::span<const Value> bindings) {
  Tuple tuple{atom.index, {}};
  for (const Formula& term : atom.parts) tuple.arguments.push_back(intern(term, bindings));
  return tuple;
}

std::optional<Tuple> Symbols::find_tuple(const Formula& atom, std::span<const Value> bindings) const {
  std::optional<Tuple> tuple(std::in_place);  // built where it is returned, since grounding is mostly this
  tuple->head = atom.index;
  for (const Formula& term : atom.parts) {
    if (term.kind == Kind::Variable) {
      tuple->arguments.push_back(bindings[term.index]);
    } else if (const std::optional<Value> value = find(term, bindings)) {
      tuple->arguments.push_back(*value);
    } else {
      tuple.reset();
      break;
    }
  }
  return tuple;
}

const std::string& Symbols::text(Value value) const {
  return is_expression(value) ? expressions_[value & ~kExpressionBit].text : description_->objects[value].name;
}

std::string Symbols::text(const std::string& head, std::span<const Value> arguments) const {
  std::string result = "(" + head;
  for (const Value value : arguments) result.append(" ").append(text(value));
  result += ')';
  return result;
}

}  // namespace agley::world
