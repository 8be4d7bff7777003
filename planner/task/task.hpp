// Ground rules as ids and bits, without names. A Grounding has those that may matter to one request, and a search
// narrows them further.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "planner/task/beliefs.hpp"
#include "planner/task/condition.hpp"
#include "planner/world/lists.hpp"

namespace agley::task {

struct Fluent {
  double minimum = 0;
  double maximum = 0;
  bool is_integer = true;
  // Causal links through a fluent use a fact that is in no state. Raising the fluent asserts it, lowering the
  // fluent asserts its negation, and a comparison relies on whichever helps it.
  FactId movement = 0;
};

// The result is clamped to the fluent's bounds.
struct Update {
  FluentId fluent = 0;
  bool relative = false;  // add the amount, rather than assign it
  Quantity amount;
  std::uint32_t order = 0;  // in its rule as written; of two assignments to one fluent, the later counts
};

struct Effect {
  Condition when;
  Literals literals;
  std::vector<Update> updates;
};

struct Rule {
  Condition condition;
  std::vector<Effect> effects;
  Agents agents;  // none for a happening, an axiom or a derived fact
  double least_cost = 0;
  std::shared_ptr<const Quantity> varying_cost;  // only if it depends on the state

  double cost(StateView state) const;

  bool involves(ObjectId character) const { return std::ranges::find(agents, character) != agents.end(); }
};

// Appends every literal that the rule's condition, or what decides its effects, may rely on.
void add_read(const Rule& rule, std::vector<Literal>& read);

// One `(intends character goal)` fact that can be true.
struct Intention {
  ObjectId character = 0;
  Literal held;  // in a task with beliefs, that the character believes so
  Condition goal;
  Condition unmet;  // the goal's negation
};

// One `(delegated character goal delegate)` fact. For that character, relying on the goal is relying on the fact.
struct Delegation {
  ObjectId character = 0;
  Literal fact;
  Literals literal;                     // the goal, if it is a literal
  std::vector<IntentionId> intentions;  // the character's own intention of that very goal
};

// Derived facts that are computed together, as the rules from `first` up to `last`.
struct Stratum {
  RuleId first = 0;
  RuleId last = 0;
  bool recursive = false;
};

// An axiom or derived fact that a literal can set off, if `guard` is true as well. That is one of the other literals
// of its condition where it has one, kept here so that most need never be looked at.
struct Waking {
  RuleId rule = 0;
  Literal guard;
};

struct Task {
  std::uint32_t fact_count = 0;  // the fluents' movements are the last of them
  std::vector<Fluent> fluents;

  // The actions, then the axioms in firing order, then one rule for each derived fact. That has two effects: the
  // first asserts the fact under its definition, and the second denies it under the definition's negation.
  std::vector<Rule> rules;
  RuleId first_axiom = 0;
  RuleId first_derived = 0;
  std::vector<Stratum> strata;

  std::vector<Intention> intentions;
  std::vector<Delegation> delegations;

  // By literal: the axioms and derived facts that its becoming true can set off. Filled by `index_rules`.
  Lists<Waking> woken;

  // Null if nobody can be mistaken, or if that cannot matter. Steps add to its states, so one thread at a time may
  // step.
  std::shared_ptr<Beliefs> beliefs;

  std::span<const Rule> actions() const { return {rules.data(), first_axiom}; }
  std::uint32_t literal_count() const { return 2 * fact_count; }
  bool is_movement(FactId fact) const { return fact >= fact_count - fluents.size(); }
  FluentId fluent_of(FactId movement) const {
    return movement - (fact_count - static_cast<std::uint32_t>(fluents.size()));
  }
  bool is_action(RuleId rule) const { return rule < first_axiom; }
  std::uint32_t fact_words() const { return (literal_count() + kWordBits - 1) / kWordBits; }
  State empty_state() const {
    return {fact_words(), static_cast<std::uint32_t>(fluents.size()) + (beliefs ? beliefs->word_count() : 0)};
  }

  // A number's, for its movement, or else 1 or 0.
  double value(FactId fact, StateView state) const {
    if (is_movement(fact)) return state.value(fluent_of(fact));
    return state.holds({fact, true}) ? 1 : 0;
  }
  void set_value(FactId fact, double value, State& state) const {
    is_movement(fact) ? state.set(fluent_of(fact), value) : state.set(Literal(fact, value != 0));
  }

  // Makes each belief fact agree with the state's minds.
  void copy_beliefs_to_facts(State& state) const;

  void index_rules();
};

// Appends every literal that the rule may assert, with both movements of a number that it may change.
void add_asserted(const Task& task, const Rule& rule, std::vector<Literal>& asserted);

// Appends every literal whose becoming true can set the axiom off.
void add_wakers(const Task& task, const Rule& rule, std::vector<Literal>& wakers);

}  // namespace agley::task
