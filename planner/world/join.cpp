#include "planner/world/join.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

constexpr std::int64_t kStepsToKeepAnAnswer = 20;  // so that the limit on steps is one on memory too

static_assert(pddl::kMaxVariablesInScope <= std::numeric_limits<std::uint64_t>::digits);

std::uint64_t slot_bit(std::uint32_t slot) { return slot < pddl::kMaxVariablesInScope ? std::uint64_t{1} << slot : 0; }

std::uint64_t slot_mask(const Formula& formula, std::uint64_t among) {
  if (formula.kind == Kind::Variable) return slot_bit(formula.index) & among;
  std::uint64_t slots = 0;
  for (auto part = formula.parts.begin(); part != formula.parts.end() && slots != among; ++part) {
    slots |= part->kind == Kind::Variable ? slot_bit(part->index) & among : slot_mask(*part, among);
  }
  return slots;
}

bool has_unbound(const Formula& goal, Arguments bindings) {
  if (goal.kind == Kind::Variable) return goal.index >= bindings.size() || bindings[goal.index] == kUnbound;
  return std::ranges::any_of(goal.parts, [&](const Formula& part) { return has_unbound(part, bindings); });
}

bool bind_slot(const Symbols& symbols, Variables variables, std::uint32_t slot, Value value, Values& bindings) {
  if (slot >= bindings.size()) return true;
  if (bindings[slot] != kUnbound) return bindings[slot] == value;
  const auto variable = std::ranges::find(variables, slot, &pddl::Variable::slot);
  if (variable == variables.end()) return true;
  bindings[slot] = value;
  return symbols.is_of_type(value, variable->type);
}

// By shape alone, so goals that differ only in the names of their own variables pass.
bool bind_goal(const Symbols& symbols, Variables variables, const Formula& wanted, const Formula& goal,
               Values& bindings) {
  if (wanted.kind == Kind::Variable) {
    return goal.kind == Kind::Variable || bind_slot(symbols, variables, wanted.index, symbols.intern(goal), bindings);
  }
  return wanted.kind == goal.kind && wanted.index == goal.index && wanted.number == goal.number &&
         std::ranges::equal(wanted.parts, goal.parts, [&](const Formula& part, const Formula& other) {
           return bind_goal(symbols, variables, part, other, bindings);
         });
}

bool any_unbound(std::uint64_t slots, const Values& bindings) {
  while (slots != 0 && bindings[std::countr_zero(slots)] != kUnbound) slots &= slots - 1;
  return slots != 0;
}

void unbind(std::uint64_t slots, Values& bindings) {
  for (; slots != 0; slots &= slots - 1) bindings[std::countr_zero(slots)] = kUnbound;
}

// Whether some fact or equality must hold for the formula to have that truth value, whichever branch gives it.
// With `by_integers`, a comparison will do too.
bool can_bind(const Formula& formula, bool truth, bool by_integers) {
  const auto part_binds = [&](const Formula& part) {
    return can_bind(part, truth != formula.has_premise(part), by_integers);
  };
  switch (formula.kind) {
    case Kind::Atom:
    case Kind::Same:
      return truth;
    case Kind::Not:
      return can_bind(formula.parts[0], !truth, by_integers);
    case Kind::And:
    case Kind::Or:
    case Kind::Imply:
      return (formula.kind == Kind::And) == truth ? std::ranges::any_of(formula.parts, part_binds)
                                                  : std::ranges::all_of(formula.parts, part_binds);
    case Kind::Exists:
    case Kind::Forall:
      return (formula.kind == Kind::Exists) == truth && can_bind(formula.parts[0], truth, by_integers);
    default:
      return by_integers && pddl::is_numeric_test(formula.kind);
  }
}

}  // namespace

bool unify(const Symbols& symbols, Variables variables, const Formula& atom, Arguments arguments, Values& bindings) {
  if (arguments.size() != atom.parts.size()) return false;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const Formula& term = atom.parts[position];
    const Value value = arguments[position];
    if (value == kUnbound) continue;
    if (term.kind == Kind::Variable) {
      if (!bind_slot(symbols, variables, term.index, value, bindings)) return false;
    } else if (term.kind == Kind::Object) {
      if (term.index != value) return false;
    } else if (!is_expression(value) || !bind_goal(symbols, variables, term, symbols.expression(value), bindings)) {
      return false;
    }
  }
  return true;
}

Values pattern_of(const Symbols& symbols, const Formula& atom, Arguments bindings) {
  Values pattern;
  for (const Formula& term : atom.parts) {
    if (term.kind == Kind::Variable) {
      pattern.push_back(term.index < bindings.size() ? bindings[term.index] : kUnbound);
    } else {
      pattern.push_back(has_unbound(term, bindings) ? kUnbound : symbols.intern(term, bindings));
    }
  }
  return pattern;
}

// A goal's number depends on what was met before it, and its text does not.
void sort_bindings(const Symbols& symbols, std::vector<Values>& bindings) {
  const auto comes_first = [&](Value a, Value b) {
    return is_expression(a) && is_expression(b) ? symbols.text(a) < symbols.text(b) : a < b;
  };
  std::ranges::sort(bindings, [&](const Values& a, const Values& b) {
    return std::ranges::lexicographical_compare(view(a), view(b), comes_first);
  });
}

std::vector<Values> Join::all(Variables variables, const Formula& condition, bool truth, Values bindings) {
  std::vector<Values> found;
  for_each(variables, condition, truth, bindings, [&] {
    budget_.step(kStepsToKeepAnAnswer);
    found.push_back(bindings);
    return true;
  });
  sort_bindings(symbols_, found);
  return found;
}

void Join::flatten(const Formula& formula, bool truth, Slots open, Query& query) {
  const bool is_junction = formula.kind == Kind::And || formula.kind == Kind::Or || formula.kind == Kind::Imply;
  if (formula.kind == Kind::Not) {
    flatten(formula.parts[0], !truth, open, query);
  } else if (is_junction && (formula.kind == Kind::And) == truth) {
    for (const Formula& part : formula.parts) {
      flatten(part, truth != formula.has_premise(part), open, query);
    }
  } else {
    query.conjuncts.push_back({&formula, truth, slot_mask(formula, open)});
  }
}

bool Join::match(Variables variables, const Formula& condition, bool truth, Values& bindings, const Visitor& visit) {
  Slots open = 0;
  for (const pddl::Variable& variable : variables) {
    if (variable.slot >= bindings.size()) bindings.resize(variable.slot + 1, kUnbound);
    if (bindings[variable.slot] == kUnbound) open |= slot_bit(variable.slot);
  }
  Query query{variables, bindings, visit};
  flatten(condition, truth, open, query);
  for (const Conjunct& conjunct : query.conjuncts) {
    if (conjunct.slots == 0 && !holds(*conjunct.formula, bindings, conjunct.truth)) return true;
  }
  return extend(query, open);
}

// Tests the conjuncts whose last variables have just been bound, save one that is `known` to hold.
bool Join::go_on(Query& query, Slots open, Slots bound, const Conjunct* known) {
  open &= ~bound;
  for (const Conjunct& conjunct : query.conjuncts) {
    const bool is_due = (conjunct.slots & bound) != 0 && (conjunct.slots & open) == 0 && &conjunct != known;
    if (is_due && !holds(*conjunct.formula, query.bindings, conjunct.truth)) return true;
  }
  return extend(query, open);
}

bool Join::extend(Query& query, Slots open) {
  if (open == 0) return query.visit();
  const Conjunct* best = nullptr;
  State::Candidates best_facts;
  TupleIndex::Candidates best_gained;
  for (const Conjunct& conjunct : query.conjuncts) {
    if ((conjunct.slots & open) == 0 || !conjunct.truth || conjunct.formula->kind != Kind::Atom) continue;
    const Head head = predicate_head(conjunct.formula->index);
    const Values pattern = pattern_of(symbols_, *conjunct.formula, view(query.bindings));
    const State::Candidates facts = state().candidates(head, view(pattern));
    TupleIndex::Candidates gained;
    if (scope_.relaxation != nullptr) gained = scope_.relaxation->gained.candidates(head, view(pattern));
    if (best != nullptr && facts.size() + gained.count >= best_facts.size() + best_gained.count) continue;
    best = &conjunct;
    best_facts = facts;
    best_gained = gained;
    if (facts.size() + gained.count <= 1) break;
  }
  if (best != nullptr) return extend_by_facts(query, open, *best, best_facts, best_gained);
  return extend_without_facts(query, open);
}

bool Join::extend_without_facts(Query& query, Slots open) {
  for (const bool by_integers : {false, true}) {
    if (by_integers && !has_many_bindings(query, open)) break;
    for (const Conjunct& conjunct : query.conjuncts) {
      const bool is_open = (conjunct.slots & open) != 0 && conjunct.formula->kind != Kind::Same;
      if (!is_open || !can_bind(*conjunct.formula, conjunct.truth, by_integers)) continue;
      if (!pddl::is_numeric_test(conjunct.formula->kind)) return extend_by_branches(query, open, conjunct);
      auto answers = answers_by_integers(query, open, conjunct);
      if (answers) return extend_by_answers(query, open, conjunct, std::move(*answers));
    }
  }
  return extend_by_type(query, open);
}

bool Join::extend_by_facts(Query& query, Slots open, const Conjunct& atom, const State::Candidates& facts,
                           const TupleIndex::Candidates& gained) {
  budget_.step(static_cast<std::int64_t>(facts.size() + gained.count) + 1);
  const Slots bound = atom.slots & open;
  const Conjunct* known = std::ranges::all_of(atom.formula->parts, &Formula::is_term) ? &atom : nullptr;
  const auto try_fact = [&](Arguments arguments) {
    const bool goes_on = !unify(symbols_, query.variables, *atom.formula, arguments, query.bindings) ||
                         (known == nullptr && any_unbound(bound, query.bindings)) || go_on(query, open, bound, known);
    unbind(bound, query.bindings);
    return goes_on;
  };
  if (!state().for_each(facts, try_fact)) return false;
  for (TupleId fact = gained.first; fact != kNoTuple; fact = scope_.relaxation->gained.next(fact, gained)) {
    const Arguments arguments = scope_.relaxation->gained.arguments(fact);
    const bool is_new = !state().get(predicate_head(atom.formula->index), arguments);
    if (is_new && !try_fact(arguments)) return false;
  }
  return true;
}

// A disjunction or an `exists` is a query of its own, whose answers may repeat.
bool Join::extend_by_branches(Query& query, Slots open, const Conjunct& choice) {
  const Formula& formula = *choice.formula;
  const Slots bound = choice.slots & open;
  std::vector<pddl::Variable> variables = formula.variables;
  std::ranges::copy_if(query.variables, std::back_inserter(variables),
                       [&](const pddl::Variable& variable) { return (slot_bit(variable.slot) & bound) != 0; });
  std::vector<Values> answers;
  for (const Formula& part : formula.parts) {
    Values inner = query.bindings;
    for (const pddl::Variable& own : formula.variables) {
      if (own.slot < inner.size()) inner[own.slot] = kUnbound;
    }
    for_each(variables, part, choice.truth != formula.has_premise(part), inner, [&] {
      budget_.step(kStepsToKeepAnAnswer);
      Values& answer = answers.emplace_back();
      for (Slots left = bound; left != 0; left &= left - 1) answer.push_back(inner[std::countr_zero(left)]);
      return true;
    });
  }
  return extend_by_answers(query, open, choice, std::move(answers));
}

bool Join::extend_by_answers(Query& query, Slots open, const Conjunct& answered, std::vector<Values> answers) {
  const Slots bound = answered.slots & open;
  std::ranges::sort(answers, std::less<>());
  answers.erase(std::ranges::unique(answers).begin(), answers.end());
  const bool finished = std::ranges::all_of(answers, [&](const Values& answer) {
    Slots left = bound;
    for (const Value value : answer) query.bindings[std::countr_zero(std::exchange(left, left & (left - 1)))] = value;
    return go_on(query, open, bound, &answered);
  });
  unbind(bound, query.bindings);
  return finished;
}

bool Join::extend_by_type(Query& query, Slots open) {
  for (const Conjunct& conjunct : query.conjuncts) {
    const Slots slots = conjunct.slots & open;
    if (conjunct.formula->kind != Kind::Same || !conjunct.truth || !std::has_single_bit(slots)) continue;
    const std::vector<Formula>& sides = conjunct.formula->parts;
    const std::size_t known = slot_mask(sides[0], open) == 0 ? 0 : 1;
    if (slot_mask(sides[known], open) != 0 || sides[1 - known].kind != Kind::Variable) continue;
    const Value value = symbols_.intern(sides[known], view(query.bindings));
    const bool finished = !bind_slot(symbols_, query.variables, sides[1 - known].index, value, query.bindings) ||
                          go_on(query, open, slots, &conjunct);
    unbind(slots, query.bindings);
    return finished;
  }
  const auto slot = static_cast<std::uint32_t>(std::countr_zero(open));
  const pddl::TypeId type = std::ranges::find(query.variables, slot, &pddl::Variable::slot)->type;
  const auto try_value = [&](Value value) {
    budget_.step();
    query.bindings[slot] = value;
    return go_on(query, open, slot_bit(slot), nullptr);
  };
  const bool finished = type == pddl::kExpressionType ? std::ranges::all_of(literals(), try_value)
                                                      : std::ranges::all_of(symbols_.objects_of(type), try_value);
  query.bindings[slot] = kUnbound;
  return finished;
}

// What a parameter of type `expression` ranges over where no fact binds it. Most worlds never ask.
const std::vector<Value>& Join::literals() {
  constexpr std::int64_t kStepsForALiteral = 32;  // interning builds its text
  if (!literals_.empty()) return literals_;
  const pddl::Description& description = symbols_.description();
  for (pddl::PredicateId predicate = pddl::kDelegated + 1; predicate < description.predicates.size(); ++predicate) {
    for (const std::vector<pddl::Variable>& signature : description.predicates[predicate].signatures) {
      Atom atom{predicate_head(predicate), {}};
      for_each_binding(symbols_, signature, atom.arguments, [&] {
        budget_.step(2 * kStepsForALiteral);
        const Formula denial = pddl::negation(symbols_.formula(atom));
        literals_.insert(literals_.end(), {symbols_.intern(denial.parts[0]), symbols_.intern(denial)});
        return true;
      });
    }
  }
  std::ranges::sort(literals_);
  literals_.erase(std::ranges::unique(literals_).begin(), literals_.end());
  return literals_;
}

}  // namespace agley::world
