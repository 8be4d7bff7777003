#include "planner/analysis/abstraction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::analysis {
namespace {

using pddl::Formula;
using pddl::Kind;

bool has_atom_of(const Formula& formula, pddl::PredicateId predicate) {
  return (formula.kind == Kind::Atom && formula.index == predicate) ||
         std::ranges::any_of(formula.parts, [&](const Formula& part) { return has_atom_of(part, predicate); });
}

Kind junction_of(Kind kind, bool truth) {
  if (kind == Kind::Forall || kind == Kind::Exists)
    return (kind == Kind::Forall) == truth ? Kind::Forall : Kind::Exists;
  return (kind == Kind::And) == truth ? Kind::And : Kind::Or;
}

// The facts of which someone, at any depth, thinks otherwise than whoever imagines them.
void add_disputed(const world::State& state, std::set<world::Atom>& disputed) {
  for (const auto& [character, believed] : state.minds()) {
    for (world::Assignment& change : state.changes_to(*believed)) disputed.insert(std::move(change.atom));
    add_disputed(*believed, disputed);
  }
}

}  // namespace

Abstraction::Abstraction(world::Situation real, std::vector<world::ObjectId> representatives)
    : real_(std::move(real)), representatives_(std::move(representatives)) {}

pddl::PredicateId Abstraction::every(pddl::PredicateId predicate) const {
  return real_.description().predicates.size() + predicate;
}

pddl::PredicateId Abstraction::changed(pddl::FunctionId function) const {
  return (2 * real_.description().predicates.size()) + function;
}

pddl::PredicateId Abstraction::alone() const { return changed(real_.description().functions.size()); }

Formula Abstraction::anything_happened() const { return pddl::atom(alone() + 1); }

Formula Abstraction::anything_observed() const { return pddl::atom(alone() + 2); }

// A goal is known by its text, so its image must not depend on when its variables are bound.
Formula Abstraction::term(const Formula& real) const {
  if (real.kind == Kind::Object) return pddl::object_term(representative(real.index));
  Formula image = condition(real);
  if (has_atom_of(image, anything_happened().index)) throw NotAbstractable();
  return image;
}

Formula Abstraction::atom(pddl::PredicateId predicate, const Formula& real) const {
  Formula image{.kind = Kind::Atom, .index = predicate};
  image.parts.reserve(real.parts.size());
  for (const Formula& part : real.parts) image.parts.push_back(term(part));
  return image;
}

Formula Abstraction::literal(const Formula& real, bool truth) const {
  if (real.kind == Kind::Atom) return truth ? atom(real.index, real) : pddl::negation(atom(every(real.index), real));
  if (!truth) throw NotAbstractable();
  return real;
}

// A negated parameter could be any literal, so it passes, and relies on every rule.
Formula Abstraction::test(const Formula& real, bool truth) const {
  if (real.kind == Kind::Atom || truth) return literal(real, truth);
  return pddl::disjunction({Formula{}, anything_happened()});
}

Formula Abstraction::equality(const Formula& real, bool truth) const {
  Formula same = pddl::equality(term(real.parts[0]), term(real.parts[1]));
  if (truth) return same;
  const Formula is_alone = pddl::atom(alone(), {same.parts[0]});
  return pddl::disjunction({pddl::negation(std::move(same)), pddl::negation(is_alone)});
}

// A condition that is always true, and relies on every change to what the formula reads.
Formula Abstraction::reading(const Formula& real) const {
  Formula any{.kind = Kind::Or, .parts = {Formula{}}};
  if (real.kind == Kind::Fluent) {
    any.parts.push_back(atom(changed(real.index), real));
  } else if (real.kind == Kind::Atom || real.kind == Kind::Variable) {
    any.parts.push_back(test(real, true));
    any.parts.push_back(test(real, false));
  } else if (real.kind == Kind::Believes) {
    any.parts.push_back(reading(real.parts[1]));
    any.parts.push_back(anything_observed());
  } else if (!real.variables.empty()) {
    any.parts.push_back(pddl::exists(real.variables, reading(real.parts[0])));
  } else if (real.kind != Kind::Same) {
    for (const Formula& part : real.parts) any.parts.push_back(reading(part));
  }
  return any;
}

Formula Abstraction::condition(const Formula& real, bool truth) const {
  switch (real.kind) {
    case Kind::Atom:
    case Kind::Variable:
      return test(real, truth);
    case Kind::Not:
      return condition(real.parts[0], !truth);
    case Kind::Same:
      return equality(real, truth);
    case Kind::Believes:
      return pddl::conjunction({condition(real.parts[1], truth), pddl::disjunction({Formula{}, anything_observed()})});
    case Kind::And:
    case Kind::Or:
    case Kind::Imply:
    case Kind::Forall:
    case Kind::Exists: {
      Formula image{.kind = junction_of(real.kind, truth), .variables = real.variables};
      image.parts.reserve(real.parts.size());
      for (const Formula& part : real.parts) {
        image.parts.push_back(condition(part, truth != real.has_premise(part)));
      }
      return image;
    }
    default:
      return reading(real);
  }
}

Formula Abstraction::effect(const Formula& real, bool truth) const {
  switch (real.kind) {
    case Kind::Atom:
    case Kind::Variable:
      return literal(real, truth);
    case Kind::Not:
      return effect(real.parts[0], !truth);
    case Kind::Believes:
      return effect(real.parts[1], truth);
    case Kind::When:
      return {.kind = Kind::When, .parts = {condition(real.parts[0]), effect(real.parts[1], truth)}};
    case Kind::And:
    case Kind::Forall: {
      Formula image{.kind = real.kind, .variables = real.variables};
      image.parts.reserve(real.parts.size());
      for (const Formula& part : real.parts) image.parts.push_back(effect(part, truth));
      return image;
    }
    default: {
      const Formula& fluent = pddl::believed_in(real.parts[0]);
      return {.kind = Kind::When, .parts = {reading(real.parts[1]), atom(changed(fluent.index), fluent)}};
    }
  }
}

pddl::Schema Abstraction::rule(const pddl::Schema& real) const {
  pddl::Schema image{.name = real.name,
                     .parameters = real.parameters,
                     .condition = condition(real.condition),
                     .effect = {.parts = {effect(real.effect), anything_happened(), anything_observed()}},
                     .place = real.place};
  image.agents.reserve(real.agents.size());
  for (const Formula& agent : real.agents) image.agents.push_back(term(agent));
  return image;
}

// No author can write a name with a space.
void Abstraction::add_predicates(pddl::Description& small) const {
  const pddl::Description& real = real_.description();
  for (const pddl::Predicate& each : real.predicates) small.predicates.add({each.name, each.signatures});
  for (const pddl::Predicate& each : real.predicates) small.predicates.add({"every " + each.name, each.signatures});
  for (const pddl::Function& each : real.functions) small.predicates.add({"changed " + each.name});
  small.predicates.add({"is alone"});
  small.predicates.add({"anything happened"});
  small.predicates.add({"anything observed"});
}

// `every` is false of a derived fact from the start. Its denial only carries causal links.
void Abstraction::add_rules(pddl::Description& small) const {
  const auto add_happening = [&](pddl::Schema happening) {
    happening.name = fmt::format("rule {}", small.actions.size());
    small.actions.add(std::move(happening));
  };
  const pddl::Description& real = real_.description();
  for (const pddl::Schema& action : real.actions) small.actions.add(rule(action));
  for (const pddl::Schema& axiom : real.axioms) add_happening(rule(axiom));
  for (const pddl::Schema& definition : real.definitions) {
    const Formula derivation{.kind = Kind::When, .parts = {condition(definition.condition), effect(definition.effect)}};
    add_happening({.parameters = definition.parameters,
                   .condition = reading(definition.condition),
                   .effect = {.parts = {derivation, effect(definition.effect, false), anything_happened()}},
                   .place = definition.place});
  }
}

void Abstraction::add_facts(pddl::Description& small) const {
  const world::Symbols& symbols = *real_.symbols;
  std::vector<double> class_sizes(representatives_.size());
  for (const world::ObjectId object : symbols.objects_of(pddl::kObjectType)) ++class_sizes[representative(object)];
  for (const world::ObjectId object : symbols.objects_of(pddl::kObjectType)) {
    if (representative(object) != object) small.objects.hide(object);
    if (class_sizes[object] == 1) small.initial.push_back(symbols.formula({world::predicate_head(alone()), {object}}));
  }

  std::set<world::Atom> disputed;
  add_disputed(real_.state, disputed);
  for (const world::Atom& fact : disputed) {
    if (!world::is_function(fact.head)) small.initial.push_back(condition(symbols.formula(fact)));
  }

  std::map<world::Atom, double> true_instances;
  for (world::Assignment& fact : real_.state.all()) {
    if (world::is_function(fact.atom.head) || disputed.contains(fact.atom)) continue;
    if (std::ranges::any_of(fact.atom.arguments, world::is_expression) || symbols.is_derived(fact.atom.head)) {
      small.initial.push_back(condition(symbols.formula(fact.atom)));
      continue;
    }
    for (world::Value& object : fact.atom.arguments) object = representative(object);
    ++true_instances[fact.atom];
  }
  for (const auto& [fact, count] : true_instances) {
    double instances = 1;
    for (const world::ObjectId object : fact.arguments) instances *= class_sizes[object];
    small.initial.push_back(symbols.formula(fact));
    if (count == instances) small.initial.push_back(atom(every(world::index_of(fact.head)), symbols.formula(fact)));
  }
}

pddl::Description Abstraction::description() const {
  const pddl::Description& real = real_.description();
  pddl::Description small{.types = real.types, .objects = real.objects, .goal_place = real.goal_place};
  add_predicates(small);
  add_rules(small);
  add_facts(small);
  return small;
}

}  // namespace agley::analysis
