// The part of a Join that evaluates a formula whose free variables are all bound.
#include "planner/pddl/keywords.hpp"
#include "planner/world/arithmetic.hpp"
#include "planner/world/join.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

Values with_unbound(Arguments bindings, Variables variables) {
  Values inner(bindings.begin(), bindings.end());
  for (const pddl::Variable& variable : variables) {
    if (variable.slot >= inner.size()) inner.resize(variable.slot + 1, kUnbound);
    inner[variable.slot] = kUnbound;
  }
  return inner;
}

bool has_match(const TupleIndex& atoms, Head head, Arguments pattern) {
  const TupleIndex::Candidates among = atoms.candidates(head, pattern);
  for (TupleId atom = among.first; atom != kNoTuple; atom = atoms.next(atom, among)) {
    if (fits(pattern, atoms.arguments(atom))) return true;
  }
  return false;
}

}  // namespace

Join::Scope Join::enter(ObjectId character) {
  Scope outer = scope_;
  if (character == scope_.owner) return outer;
  const State* believed = scope_.has_minds ? state().believed_by(character) : nullptr;
  if (believed != nullptr) {
    scope_.state = believed;
    scope_.relaxation = nullptr;
  }
  scope_.has_minds = believed != nullptr;
  scope_.owner = character;
  scope_.believers.push_back(character);
  return outer;
}

bool Join::holds(const Formula& condition, Values& bindings, bool truth) {
  budget_.step();
  switch (condition.kind) {
    case Kind::Atom:
      return atom_holds(condition, bindings, truth);
    case Kind::Variable: {
      Values none;
      return holds(symbols_.expression(bindings[condition.index]), none, truth);
    }
    case Kind::Not:
      return holds(condition.parts[0], bindings, !truth);
    case Kind::Believes:
      return within(condition, bindings, [&](const Formula& inside) { return holds(inside, bindings, truth); });
    case Kind::Same: {
      const Value left = symbols_.intern(condition.parts[0], view(bindings));
      return (left == symbols_.intern(condition.parts[1], view(bindings))) == truth;
    }
    case Kind::And:
    case Kind::Or:
    case Kind::Imply: {
      const bool needs_all = (condition.kind == Kind::And) == truth;
      for (const Formula& part : condition.parts) {
        if (holds(part, bindings, truth != condition.has_premise(part)) != needs_all) return !needs_all;
      }
      return needs_all;
    }
    case Kind::Forall:
    case Kind::Exists:
      return quantifier_holds(condition, bindings, truth);
    default:
      return comparison_holds(condition, bindings, truth);
  }
}

bool Join::atom_holds(const Formula& atom, const Values& bindings, bool truth) const {
  Values arguments;
  for (const Formula& term : atom.parts) arguments.push_back(symbols_.find(term, view(bindings)));
  const Head head = predicate_head(atom.index);
  if (state().get(head, view(arguments)).has_value() == truth) return true;
  return scope_.relaxation != nullptr &&
         (truth ? scope_.relaxation->gained : scope_.relaxation->lost).contains(head, view(arguments));
}

// A claim about all is tested on its exceptions in the state, each of which a relaxation may yet excuse.
bool Join::quantifier_holds(const Formula& quantifier, Values& bindings, bool truth) {
  const Formula& body = quantifier.parts[0];
  Values inner = with_unbound(view(bindings), quantifier.variables);
  if ((quantifier.kind == Kind::Exists) == truth) {
    return !for_each(quantifier.variables, body, truth, inner, [] { return false; });
  }
  return exact().for_each(quantifier.variables, body, !truth, inner,
                          [&] { return scope_.relaxation != nullptr && holds(body, inner, truth); });
}

bool Join::comparison_holds(const Formula& comparison, Values& bindings, bool truth) {
  if (scope_.relaxation != nullptr && may_differ(comparison, bindings)) return true;
  const double left = value(comparison.parts[0], bindings);
  if (comparison.kind == Kind::Defined) return std::isnan(left) != truth;
  const double right = value(comparison.parts[1], bindings);
  if (std::isunordered(left, right)) return comparison.holds_if_undefined == truth;
  return pddl::compares(comparison.kind, left, right) == truth;
}

bool Join::may_differ(const Formula& formula, const Values& bindings) const {
  if (formula.kind == Kind::Same) return false;
  if (formula.kind == Kind::Variable) return true;
  if (formula.kind == Kind::Believes) return may_differ(formula.parts[1], bindings);
  if (formula.kind == Kind::Atom || formula.kind == Kind::Fluent) {
    const auto has_none = [&](const TupleIndex& atoms) { return atoms.candidates(head_of(formula), {}).count == 0; };
    if (has_none(scope_.relaxation->gained) && has_none(scope_.relaxation->lost)) return false;
    const Values pattern = pattern_of(symbols_, formula, view(bindings));
    return has_match(scope_.relaxation->gained, head_of(formula), view(pattern)) ||
           has_match(scope_.relaxation->lost, head_of(formula), view(pattern));
  }
  if (!formula.variables.empty()) return may_differ(formula.parts[0], with_unbound(view(bindings), formula.variables));
  return std::ranges::any_of(formula.parts, [&](const Formula& part) { return may_differ(part, bindings); });
}

double Join::value(const Formula& number, Values& bindings) {
  if (scope_.relaxation != nullptr) return exact().value(number, bindings);
  switch (number.kind) {
    case Kind::Number:
      return number.number;
    case Kind::Fluent:
      return state().get(symbols_.atom(number, view(bindings))).value_or(symbols_.unset_value(number.index));
    case Kind::Weighted:
      return holds(number.parts[0], bindings) ? value(number.parts[1], bindings) : 0;
    case Kind::Believes:
      return within(number, bindings, [&](const Formula& inside) { return value(inside, bindings); });
    case Kind::Sum:
      return sum(number, bindings);
    default:
      break;
  }
  double result = value(number.parts[0], bindings);
  if (number.kind == Kind::Subtract && number.parts.size() == 1) return -result;
  for (const Formula& part : std::span(number.parts).subspan(1)) {
    const double other = value(part, bindings);
    if (number.kind == Kind::Add || number.kind == Kind::Subtract) {
      result += number.kind == Kind::Add ? other : -other;
    } else {
      result = number.kind == Kind::Multiply ? result * other : arithmetic::divide(result, other);
    }
  }
  return number.kind == Kind::Quotient ? std::trunc(result) : result;
}

double Join::sum(const Formula& formula, const Values& bindings) {
  static const Formula always;
  const Formula& body = formula.parts[0];
  const bool is_weighted = body.kind == Kind::Weighted;
  Values inner = with_unbound(view(bindings), formula.variables);
  double total = 0;
  for_each(formula.variables, is_weighted ? body.parts[0] : always, true, inner, [&] {
    total += value(is_weighted ? body.parts[1] : body, inner);
    return true;
  });
  return total;
}

std::vector<Values> Join::instances(const Formula& quantifier, const Formula& condition, bool truth,
                                    Arguments bindings) {
  return all(quantifier.variables, condition, truth, with_unbound(bindings, quantifier.variables));
}

std::vector<Values> Join::guarded_instances(const Formula& quantifier, Arguments bindings) {
  static const Formula always;
  const Formula& body = quantifier.parts[0];
  const bool is_guarded = body.kind == Kind::When || body.kind == Kind::Weighted;
  return instances(quantifier, is_guarded ? body.parts[0] : always, true, bindings);
}

}  // namespace agley::world
