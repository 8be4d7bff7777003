// The part of a Situation that says why an action cannot run.
#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/world/derivation.hpp"
#include "planner/world/join.hpp"
#include "planner/world/limits.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

// Finds the unset values and the zero divisors that keep conditions from holding, as conditions that would mend them.
class UndefinedNumbers {
 public:
  explicit UndefinedNumbers(const Situation& situation)
      : symbols_(*situation.symbols), budget_(situation.description(), kMaxJoinSteps), join_(situation, budget_) {}

  // Whether a number of the comparison is undefined, so that the comparison itself need not be named.
  bool add_if_undefined(const Formula& comparison, Values& bindings) {
    bool any = false;
    for (const Formula& side : comparison.parts) any |= add_number(side, bindings);
    return any;
  }

  void add_condition(const Formula& condition, Values& bindings, bool truth, int depth = 0) {
    if (needs.size() >= kMostNamed || condition.kind == Kind::Same || condition.kind == Kind::Variable ||
        condition.kind == Kind::Believes || join_.holds(condition, bindings, truth)) {
      return;
    }
    if (pddl::is_numeric_test(condition.kind)) {
      if (truth || condition.kind != Kind::Defined) add_if_undefined(condition, bindings);
    } else if (condition.kind == Kind::Atom) {
      if (truth && depth < kDeepestDefinition) add_definitions(symbols_.atom(condition, view(bindings)), depth + 1);
    } else if (condition.variables.empty()) {
      for (const Formula& part : condition.parts) {
        add_condition(part, bindings, truth != (condition.has_premise(part) || condition.kind == Kind::Not), depth);
      }
    } else if ((condition.kind == Kind::Forall) == truth) {
      for (Values& each : join_.instances(condition, condition.parts[0], !truth, view(bindings))) {
        add_condition(condition.parts[0], each, truth, depth);
      }
    }
  }

  std::vector<std::string> needs;

 private:
  static constexpr std::size_t kMostNamed = 10;
  static constexpr int kDeepestDefinition = 4;

  void add_definitions(const Atom& fact, int depth) {
    for (const Occurrence* write : symbols_.rules().writers(fact.head)) {
      if (write->rule->kind != LiftedRule::Kind::Definition) continue;
      if (std::optional<Values> bindings = trigger(symbols_, *write, view(fact.arguments))) {
        add_condition(write->rule->schema->condition, *bindings, true, depth);
      }
    }
  }

  bool add_number(const Formula& number, Values& bindings) {
    if (!std::isnan(join_.value(number, bindings))) return false;
    if (number.kind == Kind::Fluent) {
      add("(defined " + text(number, bindings) + ")");
    } else if (number.kind == Kind::Weighted || number.kind == Kind::Believes) {
      add_number(number.parts[1], bindings);
    } else if (number.kind == Kind::Sum) {
      for (Values& each : join_.guarded_instances(number, view(bindings))) add_number(number.parts[0], each);
    } else if (!add_if_undefined(number, bindings) && pddl::is_division(number.kind)) {
      add("(not (= " + text(number.parts[1], bindings) + " 0))");
    }
    return true;
  }

  std::string text(const Formula& number, const Values& bindings) const {
    return symbols_.description().show(symbols_.substitute(number, view(bindings)));
  }

  void add(std::string need) {
    if (needs.size() < kMostNamed && std::ranges::count(needs, need) == 0) needs.push_back(std::move(need));
  }

  const Symbols& symbols_;
  JoinBudget budget_;
  Join join_;
};

}  // namespace

std::vector<std::string> Situation::unmet(const Action& action) const {
  UndefinedNumbers undefined(*this);
  Values bindings = action.arguments;
  std::vector<std::string> result;
  for (const Formula& conjunct : pddl::conjuncts_of(symbols->schema(action).condition)) {
    if (holds(conjunct, view(action.arguments))) continue;
    if (pddl::is_numeric_test(conjunct.kind) && undefined.add_if_undefined(conjunct, bindings)) continue;
    undefined.add_condition(conjunct, bindings, true);
    result.push_back(description().show(symbols->substitute(conjunct, view(action.arguments))));
  }
  result.insert(result.end(), undefined.needs.begin(), undefined.needs.end());
  return result;
}

}  // namespace agley::world
