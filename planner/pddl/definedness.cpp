#include "planner/pddl/definedness.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "planner/pddl/keywords.hpp"

namespace agley::pddl {
namespace {

void mark_changed(const Formula& effect, std::vector<bool>& changed) {
  if (changes_number(effect.kind) && effect.parts[0].kind == Kind::Fluent) changed[effect.parts[0].index] = true;
  for (const Formula& part : effect.parts) mark_changed(part, changed);
}

Formula joined(Kind kind, std::vector<Formula> parts) {
  return {.kind = kind, .offset = parts.front().offset, .parts = std::move(parts)};
}

Formula total_of(std::vector<Formula> terms) {
  return terms.size() == 1 ? std::move(terms.front()) : joined(Kind::Add, std::move(terms));
}

// Finds numbers that are all defined exactly when a formula's own are.
class PartialTerms {
 public:
  explicit PartialTerms(const Description& description) : has_default_(functions_with_defaults(description)) {}

  void add(const Formula& formula, std::vector<Formula>& terms) const {
    if (formula.kind == Kind::Atom || formula.kind == Kind::Defined) return;
    if (formula.kind == Kind::Fluent) {
      if (!has_default_[formula.index]) terms.push_back(formula);
    } else if (formula.kind == Kind::When || formula.kind == Kind::Weighted) {
      add_conditional(formula, terms);
    } else if (formula.kind == Kind::Believes) {
      for (Formula& term : of(formula.parts[1]))
        terms.push_back(joined(Kind::Believes, {formula.parts[0], std::move(term)}));
    } else if (!formula.variables.empty()) {
      add_quantified(formula, terms);
    } else if (is_division(formula.kind) && may_be_zero(formula.parts[1])) {
      terms.push_back(formula);
    } else {
      for (const Formula& part : formula.parts) add(part, terms);
    }
  }

 private:
  static bool may_be_zero(const Formula& divisor) {
    return divisor.kind != Kind::Number || compare_numbers(divisor.number, 0) == 0;
  }

  std::vector<Formula> of(const Formula& formula) const {
    std::vector<Formula> terms;
    add(formula, terms);
    return terms;
  }

  void add_quantified(const Formula& formula, std::vector<Formula>& terms) const {
    std::vector<Formula> inner = of(formula.parts[0]);
    if (inner.empty()) return;
    terms.push_back(joined(Kind::Sum, {total_of(std::move(inner))}));
    terms.back().variables = formula.variables;
  }

  // What is under a `when` is read only if its condition holds. An effect must also know whether that is so: the
  // condition is undecided if neither it nor its negation is true.
  void add_conditional(const Formula& formula, std::vector<Formula>& terms) const {
    const Formula& condition = formula.parts[0];
    if (std::vector<Formula> inner = of(formula.parts[1]); !inner.empty()) {
      terms.push_back(joined(Kind::Weighted, {condition, total_of(std::move(inner))}));
    }
    std::vector<Formula> tested = of(condition);
    if (formula.kind == Kind::Weighted || tested.empty()) return;
    const Formula total = total_of(std::move(tested));
    Formula may_hold = condition;
    note_negation(may_hold);
    const Formula undecided = joined(
        Kind::And, {joined(Kind::Not, {joined(Kind::Defined, {total})}), may_hold, joined(Kind::Not, {condition})});
    terms.push_back(joined(Kind::Weighted, {undecided, total}));
  }

  std::vector<bool> has_default_;
};

void require_defined(const Description& description, const PartialTerms& partial, Schema& rule) {
  std::vector<Formula> terms;
  partial.add(rule.effect, terms);
  if (rule.cost) partial.add(*rule.cost, terms);
  if (terms.empty()) return;
  if (rule.condition.kind != Kind::And) rule.condition = joined(Kind::And, {rule.condition});
  std::vector<Formula>& parts = rule.condition.parts;
  std::set<std::string> required;
  for (const Formula& part : parts) required.insert(description.show(part));
  for (Formula& term : terms) {
    Formula defined = joined(Kind::Defined, {std::move(term)});
    if (required.insert(description.show(defined)).second) parts.insert(parts.begin(), std::move(defined));
  }
}

}  // namespace

void note_negation(Formula& condition) {
  if (is_comparison(condition.kind)) {
    condition.holds_if_undefined = !condition.holds_if_undefined;
  } else if (condition.kind != Kind::Atom && condition.kind != Kind::Defined) {
    std::ranges::for_each(condition.parts, note_negation);
  }
}

std::vector<bool> functions_with_defaults(const Description& description) {
  std::vector<bool> found;
  found.reserve(description.functions.size());
  for (const Function& function : description.functions) found.push_back(function.is_meter);
  for (const Schema& action : description.actions) mark_changed(action.effect, found);
  for (const Schema& axiom : description.axioms) mark_changed(axiom.effect, found);
  for (const Schema& intervention : description.interventions) mark_changed(intervention.effect, found);
  return found;
}

void require_defined_numbers(Description& description) {
  const PartialTerms partial(description);
  for (SchemaId action = 0; action < description.actions.size(); ++action) {
    require_defined(description, partial, description.actions[action]);
  }
  for (Schema& axiom : description.axioms) require_defined(description, partial, axiom);
}

}  // namespace agley::pddl
