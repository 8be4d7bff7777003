// A settled state with the symbols that give it a meaning, and every question or change that needs no search. Nothing
// here is ground: a call costs what the matching facts and rules cost. Copies are cheap.
//
// `bindings` gives the values of a formula's free variables, by slot. Past kMaxJoinSteps a call throws InputError.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/world/state.hpp"
#include "planner/world/symbols.hpp"
#include "planner/world/unsettled_axioms.hpp"

namespace agley::world {

// Whose state it is, and inside how many minds. The true state has no owner.
struct Viewpoint {
  std::optional<ObjectId> owner;
  std::uint32_t depth = 0;
};

struct Situation {
  std::shared_ptr<const Symbols> symbols;
  State state;
  Viewpoint viewpoint;

  const pddl::Description& description() const { return symbols->description(); }

  // The world as the character believes it to be. Everything works on it as on the true one.
  Situation believed_by(ObjectId character) const;
  // The same facts, where everyone knows them and always will.
  Situation without_beliefs() const;
  // False at the world's `belief_depth`, where everyone is taken to believe this state.
  bool keeps_beliefs() const { return viewpoint.depth < description().belief_depth; }
  // Whether anyone is mistaken, or could come to be.
  bool may_be_mistaken() const {
    return keeps_beliefs() && (symbols->rules().beliefs().can_mislead || !state.minds().empty());
  }
  // The characters who would observe the action, in rising order.
  std::vector<ObjectId> observers(const Action& action) const;
  // Works out every mind now.
  void settle_minds() const;
  // Those that differ from the default, sorted.
  std::vector<std::string> belief_facts(std::uint32_t depth = pddl::kMaxBeliefDepth) const;

  // As the state has it, but a function that is not set has its default, if it has one.
  Content content_of(const Atom& atom) const;

  bool holds(const pddl::Formula& condition, Arguments bindings = {}) const;
  double value(const pddl::Formula& number, Arguments bindings = {}) const;  // it may be pddl::kUndefined

  // The ways to bind the variables that make the condition true, in the order of the objects. Each is `bindings` with
  // the variables' slots filled in. A variable that is bound already keeps its value, which must be of its type.
  std::vector<Values> matches(std::span<const pddl::Variable> variables, const pddl::Formula& condition,
                              Arguments bindings = {}) const;

  // Everything that is true, static facts, set integers and `belief_facts` too, sorted, in a form that
  // `StateEdit::facts` takes.
  std::vector<std::string> facts(std::uint32_t belief_depth = pddl::kMaxBeliefDepth) const;

  // Those that are held, by character and then by the goal's text.
  std::vector<Intention> intentions(std::optional<ObjectId> character = {}) const;
  bool is_held(Intention intention) const { return state.get(intention.atom()).has_value(); }
  bool is_met(Intention intention) const { return holds(symbols->expression(intention.goal)); }

  bool can_run(const Action& action) const;

  // The false parts of its precondition. An unset value is `(defined (price crown))`, and a zero divisor
  // `(not (= (guests) 0))`.
  std::vector<std::string> unmet(const Action& action) const;

  // Of an action that can run. Throws InputError if it is negative or past kLargestInteger.
  double cost(const Action& action) const;

  // The actions that can run, in their order: a schema's with some arguments given and the rest kUnbound or left out,
  // or all those of one agent.
  std::vector<Action> applicable(pddl::SchemaId schema, Arguments given = {}) const;
  std::vector<Action> actions_of(ObjectId agent) const;
  std::vector<Action> actions_of(ObjectId agent, pddl::SchemaId schema) const;

  // What the action would assert here, true already or not, before any axiom. An integer has its new value.
  std::vector<Assignment> asserted(const Action& action) const;

  // These settle the state again, and throw UnsettledAxioms. The action's precondition is not tested. Only
  // its observers learn of an action, but everyone learns of an effect. What that does to a mind is worked out when the
  // mind is next read, which may then throw in their place.
  void apply(const pddl::Formula& effect, Arguments bindings = {});
  void apply(const Action& action);
  Situation after(const Action& action) const;
};

// The net difference between two states, as text. A function's old value is removed and its new one added; one that is
// not set counts as having its default, if it has one.
// `after`'s symbols must be `before`'s, or a later copy of them.
struct Difference {
  std::vector<std::string> add;
  std::vector<std::string> remove;

  bool empty() const { return add.empty() && remove.empty(); }
};

Difference difference(const Situation& before, const Situation& after,
                      std::uint32_t belief_depth = pddl::kMaxBeliefDepth);

}  // namespace agley::world
