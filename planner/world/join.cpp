#include "planner/world/join.hpp"

#include <algorithm>

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

// Two lists that share a key only give `unify` more to reject.
std::uint64_t argument_key(pddl::PredicateId predicate, std::size_t position, Value value) {
  return (std::uint64_t{predicate} << 40U) ^ (std::uint64_t{position} << 32U) ^ value;
}

bool is_term(const Formula& formula) { return formula.kind == Kind::Object || formula.kind == Kind::Variable; }

}  // namespace

std::vector<const Formula*> Join::atoms_of(const Formula& condition) {
  if (condition.kind == Kind::Atom && std::ranges::all_of(condition.parts, is_term)) return {&condition};
  std::vector<const Formula*> atoms;
  if (condition.kind != Kind::And) return atoms;
  for (const Formula& part : condition.parts) std::ranges::copy(atoms_of(part), std::back_inserter(atoms));
  return atoms;
}

Join::Join(const Symbols& symbols, Effort& effort)
    : symbols_(symbols), effort_(effort), by_predicate_(symbols.description().predicates.size()) {}

void Join::add(const Tuple& fact) {
  const auto number = static_cast<std::uint32_t>(facts_.size());
  facts_.push_back(fact);
  by_predicate_[fact.head].push_back(number);
  for (std::size_t position = 0; position < fact.arguments.size(); ++position) {
    by_argument_[argument_key(fact.head, position, fact.arguments[position])].push_back(number);
  }
}

void Join::match(const pddl::Schema& schema, std::vector<const Formula*> atoms, const Visit& visit) {
  Values bindings(schema.parameters.size(), kUnbound);
  extend(schema, atoms, bindings, visit);
}

void Join::match(const pddl::Schema& schema, std::vector<const Formula*> atoms, std::size_t pinned, const Tuple& fact,
                 const Visit& visit) {
  Values bindings(schema.parameters.size(), kUnbound);
  if (!unify(symbols_, schema, *atoms[pinned], fact, bindings)) return;
  std::swap(atoms.front(), atoms[pinned]);
  extend(schema, std::span(atoms).subspan(1), bindings, visit);
}

bool unify(const Symbols& symbols, const pddl::Schema& schema, const Formula& atom, const Tuple& fact,
           Values& bindings) {
  if (fact.head != atom.index || fact.arguments.size() != atom.parts.size()) return false;
  for (std::size_t position = 0; position < atom.parts.size(); ++position) {
    const Formula& term = atom.parts[position];
    const Value value = fact.arguments[position];
    if (term.kind == Kind::Object) {
      if (term.index != value) return false;
    } else if (bindings[term.index] != value) {
      if (bindings[term.index] != kUnbound || !symbols.is_of_type(value, schema.parameters[term.index].type)) {
        return false;
      }
      bindings[term.index] = value;
    }
  }
  return true;
}

std::span<const std::uint32_t> Join::candidates(const Formula& atom, const Values& bindings) const {
  std::span<const std::uint32_t> fewest = by_predicate_[atom.index];
  for (std::size_t position = 0; position < atom.parts.size() && fewest.size() > 1; ++position) {
    const Formula& term = atom.parts[position];
    const Value value = term.kind == Kind::Object ? term.index : bindings[term.index];
    if (value == kUnbound) continue;
    const auto found = by_argument_.find(argument_key(atom.index, position, value));
    if (found == by_argument_.end()) return {};
    if (found->second.size() < fewest.size()) fewest = found->second;
  }
  return fewest;
}

void Join::extend(const pddl::Schema& schema, std::span<const Formula*> atoms, Values& bindings, const Visit& visit) {
  if (atoms.empty()) {
    visit(bindings);
    return;
  }
  // The atom with the fewest candidates goes next, which keeps partial matches few.
  std::span<const std::uint32_t> fewest = candidates(*atoms.front(), bindings);
  for (std::size_t index = 1; index < atoms.size() && fewest.size() > 1; ++index) {
    const std::span<const std::uint32_t> others = candidates(*atoms[index], bindings);
    if (others.size() >= fewest.size()) continue;
    fewest = others;
    std::swap(atoms.front(), atoms[index]);
  }
  effort_.step(static_cast<std::int64_t>(fewest.size()) + 1);
  Values extended;
  for (const std::uint32_t number : fewest) {
    extended = bindings;
    if (unify(symbols_, schema, *atoms.front(), facts_[number], extended))
      extend(schema, atoms.subspan(1), extended, visit);
  }
}

}  // namespace agley::world
