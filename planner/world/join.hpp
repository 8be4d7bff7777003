// Evaluates a formula in a state, and finds the bindings that make one true. A conjunction is a conjunctive query, as
// in a database (compare Corrêa and others, "Lifted Successor Generation using Query Optimization Techniques", 2020).
//
// It is answered by an index nested-loop join in greedy order: the atom with the fewest matching facts binds its
// variables first, and every other part is tested as soon as its own are bound. An answer must make each positive atom
// a fact, so drawing values from that atom's facts loses none. Only a variable that no fact or integer can bind is
// tried with every object of its type.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/pddl/formula_builder.hpp"
#include "planner/world/belief.hpp"
#include "planner/world/join_budget.hpp"
#include "planner/world/situation.hpp"

namespace agley::world {

using Variables = std::span<const pddl::Variable>;

// Binds those of the variables that an Atom or a Fluent mentions, so that it has these arguments. Any other unbound
// variable matches anything. If this returns false, some may have been bound all the same.
bool unify(const Symbols& symbols, Variables variables, const pddl::Formula& atom, Arguments arguments,
           Values& bindings);

// An Atom's or a Fluent's arguments, with kUnbound for those that are not known yet.
Values pattern_of(const Symbols& symbols, const pddl::Formula& atom, Arguments bindings);

// Into the order of the objects, and of the goals' texts.
void sort_bindings(const Symbols& symbols, std::vector<Values>& bindings);

// What may come to differ from the state. With one, a Join answers what can be rather than what is: it takes each
// literal by itself, so it never says no to something that is true in a state which differs only by these.
struct Relaxation {
  const TupleIndex& gained;  // facts that may be true, and integers that may change
  const TupleIndex& lost;    // facts that may be false
};

class Join {
 public:
  Join(const Situation& situation, JoinBudget& budget, const Relaxation* relaxation = nullptr)
      : symbols_(*situation.symbols),
        budget_(budget),
        scope_{&situation.state, relaxation, situation.viewpoint.owner} {}

  const Symbols& symbols() const { return symbols_; }

  // For the visitor of an effect: whose belief the leaf is. Meanwhile this join reads that believed state.
  const Believers& believers() const { return scope_.believers; }

  // Whether the condition has that truth value. `bindings` is left as it was.
  bool holds(const pddl::Formula& condition, Values& bindings, bool truth = true);

  // In the state itself, whatever the relaxation. It may be pddl::kUndefined.
  double value(const pddl::Formula& number, Values& bindings);

  // Calls `visit` once for each way to bind the variables that are still unbound so that the condition has that truth
  // value, in no order, until it returns false. Returns whether it never did. Nothing may change meanwhile.
  template <typename Visit>
  bool for_each(Variables variables, const pddl::Formula& condition, bool truth, Values& bindings, Visit visit) {
    return match(variables, condition, truth, bindings, std::ref(visit));
  }

  // Those bindings, in the order of the objects.
  std::vector<Values> all(Variables variables, const pddl::Formula& condition, bool truth, Values bindings);

  // The same for a quantifier's own variables, whatever their slots held before.
  std::vector<Values> instances(const pddl::Formula& quantifier, const pddl::Formula& condition, bool truth,
                                Arguments bindings);

  // The instances of a `forall` effect, or of a sum, that can do anything.
  std::vector<Values> guarded_instances(const pddl::Formula& quantifier, Arguments bindings);

  // Calls `visit(leaf, truth, bindings)`, in the order written, for each Atom and update of the effect that applies.
  template <typename Visit>
  void for_each_effect(const pddl::Formula& effect, Values& bindings, const Visit& visit, bool truth = true);

 private:
  using Visitor = std::function<bool()>;
  using Slots = std::uint64_t;

  struct Conjunct {
    const pddl::Formula* formula = nullptr;
    bool truth = true;
    Slots slots = 0;  // the query's variables that it mentions
  };

  struct Query {
    Variables variables;
    Values& bindings;
    const Visitor& visit;
    InlineVector<Conjunct, 10> conjuncts;
  };

  // What a formula is read in, which changes inside a `believes`.
  struct Scope {
    const State* state = nullptr;
    const Relaxation* relaxation = nullptr;
    std::optional<ObjectId> owner;
    bool has_minds = true;  // if not, it stands for the state of a character who is right about everything
    Believers believers;
  };

  Join(const Join& other, const Relaxation* relaxation)
      : symbols_(other.symbols_), budget_(other.budget_), scope_(other.scope_) {
    scope_.relaxation = relaxation;
  }

  const State& state() const { return *scope_.state; }
  Join exact() const { return {*this, nullptr}; }

  // Calls `visit` with the inside of a `believes`, in the scope of its character.
  template <typename Visit>
  auto within(const pddl::Formula& belief, const Values& bindings, const Visit& visit) {
    const Scope outer = enter(symbols_.find(belief.parts[0], view(bindings)));
    const auto result = visit(belief.parts[1]);
    scope_ = outer;
    return result;
  }

  // In evaluation.cpp.
  Scope enter(ObjectId character);  // returns the scope that it leaves
  bool atom_holds(const pddl::Formula& atom, const Values& bindings, bool truth) const;
  bool quantifier_holds(const pddl::Formula& quantifier, Values& bindings, bool truth);
  bool comparison_holds(const pddl::Formula& comparison, Values& bindings, bool truth);
  bool may_differ(const pddl::Formula& formula, const Values& bindings) const;
  double sum(const pddl::Formula& formula, const Values& bindings);

  // In join.cpp.
  bool match(Variables variables, const pddl::Formula& condition, bool truth, Values& bindings, const Visitor& visit);
  static void flatten(const pddl::Formula& formula, bool truth, Slots open, Query& query);
  bool extend(Query& query, Slots open);
  bool go_on(Query& query, Slots open, Slots bound, const Conjunct* known);
  bool extend_by_facts(Query& query, Slots open, const Conjunct& atom, const State::Candidates& facts,
                       const TupleIndex::Candidates& gained);
  bool extend_by_branches(Query& query, Slots open, const Conjunct& choice);
  bool extend_by_answers(Query& query, Slots open, const Conjunct& answered, std::vector<Values> answers);
  bool extend_without_facts(Query& query, Slots open);
  bool extend_by_type(Query& query, Slots open);
  const std::vector<Value>& literals();

  // In join_integers.cpp. An answer has the values of the comparison's open slots. Nothing if any binding may be one.
  bool has_many_bindings(const Query& query, Slots open) const;
  std::optional<std::vector<Values>> answers_by_integers(const Query& query, Slots open, const Conjunct& comparison);

  const Symbols& symbols_;
  JoinBudget& budget_;
  Scope scope_;
  std::vector<Value> literals_;
};

// The Assign of a number to a Believes of a Fluent, as a Believes of an Assign.
inline pddl::Formula believed_assignment(const pddl::Formula& target, double value) {
  if (target.kind == pddl::Kind::Believes)
    return pddl::belief(target.parts[0], believed_assignment(target.parts[1], value));
  return pddl::compound(pddl::Kind::Assign, {target, pddl::number_term(value)});
}

template <typename Visit>
void Join::for_each_effect(const pddl::Formula& effect, Values& bindings, const Visit& visit, bool truth) {
  budget_.step();
  switch (effect.kind) {
    case pddl::Kind::Variable: {
      Values none;
      for_each_effect(symbols_.expression(bindings[effect.index]), none, visit, truth);
      break;
    }
    case pddl::Kind::Not:
      for_each_effect(effect.parts[0], bindings, visit, !truth);
      break;
    case pddl::Kind::And:
      for (const pddl::Formula& part : effect.parts) for_each_effect(part, bindings, visit, truth);
      break;
    case pddl::Kind::Forall: {
      const pddl::Formula& body = effect.parts[0];
      for (Values& each : guarded_instances(effect, view(bindings))) {
        for_each_effect(body.kind == pddl::Kind::When ? body.parts[1] : body, each, visit, truth);
      }
      break;
    }
    case pddl::Kind::When:
      if (holds(effect.parts[0], bindings)) for_each_effect(effect.parts[1], bindings, visit, truth);
      break;
    case pddl::Kind::Believes:
      within(effect, bindings, [&](const pddl::Formula& inside) {
        for_each_effect(inside, bindings, visit, truth);
        return true;
      });
      break;
    default:
      if (effect.kind == pddl::Kind::Assign && effect.parts[0].kind == pddl::Kind::Believes) {
        for_each_effect(believed_assignment(effect.parts[0], value(effect.parts[1], bindings)), bindings, visit);
      } else {
        visit(effect, truth, bindings);
      }
  }
}

}  // namespace agley::world
