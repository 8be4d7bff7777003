// The part of a world that one request grounds: some actions, every axiom and derived fact that they can set off, and
// the facts that all those assert. Every other fact stays as the situation has it, and is folded into the conditions.
// So whatever actions are chosen, a sequence of them does in the task exactly what it does in the world.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/task/belief_scope.hpp"
#include "planner/task/grounding_scope.hpp"
#include "planner/task/relaxed_graph.hpp"
#include "planner/task/task.hpp"
#include "planner/world/deadline.hpp"
#include "planner/world/situation.hpp"

namespace agley::world {
class JoinBudget;
}

namespace agley::task {

class Compiler;
class Stepper;
struct Reachable;

class Grounding {
 public:
  // Nothing if the scope is past its limit, or if the deadline passes first.
  static std::optional<Grounding> of(const world::Situation& situation, const GroundingScope& scope,
                                     const world::Deadline& deadline = {});

  // For steps that are known already. Throws Refusal if their axioms alone are past the limit.
  static Grounding of_steps(const world::Situation& situation, std::vector<world::Action> steps,
                            std::vector<const pddl::Formula*> queries = {});

  const world::Situation& situation() const { return situation_; }
  const world::Symbols& symbols() const { return *situation_.symbols; }
  const Task& task() const { return task_; }
  const State& start() const { return start_; }
  const RelaxedGraph& relaxed() const { return relaxed_; }

  // `bindings` gives the free variables' values, by slot. Throws InputError past world::kMaxJoinSteps.
  Condition compile(const pddl::Formula& condition, world::Arguments bindings = {}, bool truth = true) const;
  Quantity compile_number(const pddl::Formula& number, world::Arguments bindings = {}) const;

  // From the world's terms to the task's. Actions are numbered in their own order.
  std::optional<ActionId> find(const world::Action& action) const;
  std::vector<ActionId> find_all(std::span<const world::Action> actions) const;  // which must all be here
  std::optional<IntentionId> find(world::Intention intention) const;

  // And back. The intentions are those of the actions' agents, and any that a rule asserts.
  const world::Action& action(ActionId action) const { return actions_[action]; }
  std::vector<world::Action> actions(std::span<const ActionId> actions) const;
  world::Intention intention(IntentionId intention) const;
  world::Atom atom(FactId fact) const;               // the integer, for a movement; the subject, for a belief
  world::Arguments believers_of(FactId fact) const;  // the outermost first; none for a plain fact
  world::Head head(FactId fact) const { return atoms_.head(tuples_[fact]); }
  std::string text(Literal literal) const;
  // That the fact has this truth, or that the number stands in that relation to this value.
  pddl::Formula formula(FactId fact, double value, pddl::Kind relation = pddl::Kind::Equal) const;

  // The situation that `before` becomes when the task's state goes from the one to the other. Its
  // beliefs stay as they were.
  world::Situation follow(world::Situation before, StateView from, StateView to) const;

  // With the beliefs that the task keeps, as deep as a situation has them.
  world::Situation situation_at(StateView state) const;

  // The task's UnsettledAxioms in the world's terms.
  world::UnsettledAxioms never_settles(std::span<const RuleId> axioms, std::optional<ActionId> step) const;

 private:
  Grounding(world::Situation situation, const GroundingScope& scope, Reachable& reachable, world::JoinBudget& effort);

  FactId first_movement() const { return task_.fact_count - static_cast<FactId>(task_.fluents.size()); }
  std::vector<FactId> facts_of(pddl::PredicateId predicate) const;
  double unset_value(FactId fact) const;
  void build_task(const GroundingScope& scope, const std::vector<world::Action>& axioms, world::JoinBudget& effort);
  void number_facts();
  void add_actions(Compiler& compiler);
  void add_axioms(const std::vector<world::Action>& instances, Compiler& compiler);
  void add_derived_fact(FactId fact, Compiler& compiler);
  void add_derived_facts(Compiler& compiler);
  void add_intentions(Compiler& compiler);

  // In grounding_beliefs.cpp.
  std::uint32_t first_unused_index() const;
  world::TupleId subject_of(FactId fact) const;
  world::Atom belief_atom(world::TupleId subject, const world::Believers& believers) const;
  void add_held_intentions();
  bool add_belief_atoms();
  void number_belief_facts();
  void add_sights(Compiler& compiler);
  std::vector<FactId> exclusive_with(FactId fact) const;
  void finish_beliefs(const GroundingScope& scope);
  void add_minds(const world::State* lifted, State& state, Stepper* settler);
  void lift_minds(StateView state, world::Situation& situation) const;

  world::Situation situation_;
  std::vector<world::Action> actions_;
  std::vector<const pddl::Schema*> axioms_;  // by RuleId, from the first axiom
  world::TupleIndex atoms_;                  // the facts and the integers
  std::vector<FactId> facts_;                // by their TupleId
  std::vector<world::TupleId> tuples_;       // by FactId
  BeliefFacts belief_facts_;
  Task task_;
  State start_;
  RelaxedGraph relaxed_;
};

}  // namespace agley::task
