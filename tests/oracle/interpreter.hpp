// Runs a description: takes a step, then recomputes derived facts and fires axioms until the state settles.
// Equal states are one object, as are equal actions, so both compare by address.
//
// With beliefs, each state holds a whole state for every other character, down to the world's depth, and a step simply
// happens again in those of its observers. That part is in minds.cpp.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

#include "tests/oracle/evaluator.hpp"
#include "tests/oracle/surprise.hpp"

namespace agley::oracle {

// A story, or a world, breaks the rules. The message says how.
class Invalid : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Action {
  std::string text;
  TermId condition = 0;
  TermId effect = 0;
  std::vector<pddl::ObjectId> agents;  // each once
  std::optional<TermId> cost;
  std::optional<std::map<pddl::ObjectId, TermId>> observers;  // the condition on which each does

  bool involves(pddl::ObjectId character) const { return std::ranges::find(agents, character) != agents.end(); }
};

struct Transition {
  const Action* action = nullptr;
  const State* before = nullptr;
  const State* after = nullptr;
  std::vector<Event> events;  // the step's own comes first
};

class Interpreter {
 public:
  // The description must outlive the interpreter.
  explicit Interpreter(const pddl::Description& description, Rivalry rivalry = {});

  Terms terms;

  // These three settle the state, and throw Invalid if the axioms never do. A later value of an integer wins.
  const State* initial_state();
  const State* read_state(std::span<const std::string> facts);
  const State* settled(State state);

  // An atom, its negation or an integer's value.
  void add_fact(TermId fact, State& state) const;

  // Throws pddl::InputError.
  const Action* read_action(std::string_view text);

  // Every well-typed action. A parameter of type `expression` takes each literal that has no goal inside it.
  const std::vector<const Action*>& all_actions();

  // Whether its precondition holds, and every number that its effects and its cost read is defined.
  bool can_run(const Action* action, const State* state) const;

  // Null if the action cannot run.
  const Transition* step(const Action* action, const State* state);

  bool holds(TermId condition, const State* state) const { return Evaluator(terms, *state).holds(condition); }
  double cost(const Transition& step) const;

  // As `:init` would have them, in alphabetical order, with derived facts too. A belief is there only if it differs
  // from the state that it is held in.
  std::vector<std::string> facts_of(const State* state) const;

  // Those who have minds, if the world has beliefs.
  const std::set<pddl::ObjectId>& characters() const { return characters_; }
  bool observes(pddl::ObjectId character, const Action* action, const State* state);

 private:
  struct Axiom {
    TermId context = 0;
    TermId effect = 0;
  };
  using Stratum = Definitions;
  struct StateHash {
    std::size_t operator()(const State& state) const;
  };

  const Action* instantiate(const pddl::Schema& schema, const Bindings& arguments);
  const Transition& happen(const Action* action, const State* state);
  const State* intern(State state) { return &*states_.insert(std::move(state)).first; }
  void derive_all(State& state, std::vector<Event>& events) const;
  const State* settle(State state, std::vector<Event>& events);
  void derive(const Stratum& stratum, State& state, std::vector<Event>& events) const;

  void find_characters();
  const State* starting_state(std::span<const TermId> facts);
  const State* starting_state(State state, std::span<const TermId> facts, std::uint32_t depth);
  bool witnesses(pddl::ObjectId character, const Action* action, const State* state);
  const State* before_seeing(const Action* action, const State* state, const State* mind);
  State edited(State state, const Edits& edits);
  void add_changes_of_mind(const State& before, const State& after, Event& event) const;
  void add_beliefs(const State& state, std::vector<std::pair<TermId, double>>& beliefs) const;

  Rivalry rivalry_;
  std::set<pddl::ObjectId> characters_;
  std::map<std::pair<pddl::ObjectId, pddl::ObjectId>, TermId> witness_;  // by observer and actor
  Definitions definitions_;
  std::vector<Axiom> axioms_;
  std::map<std::uint32_t, Stratum> strata_;
  std::map<std::string, Action> actions_;
  std::vector<const Action*> all_actions_;
  std::unordered_set<State, StateHash> states_;
  std::map<std::pair<const State*, const Action*>, Transition> transitions_;
};

}  // namespace agley::oracle
