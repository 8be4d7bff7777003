// From a formula and the values of its variables to ground conditions and effects. Quantifiers are expanded, and what
// is not among the task's facts is folded away.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/task/belief_scope.hpp"
#include "planner/task/task.hpp"
#include "planner/world/join.hpp"

namespace agley::task {

class Compiler {
 public:
  // `facts` gives each of the atoms its FactId, which for an integer is its movement's.
  Compiler(const world::Situation& situation, const world::TupleIndex& atoms, std::span<const FactId> facts,
           FactId first_movement, const BeliefFacts& beliefs, world::JoinBudget& effort);

  // From now on each belief that is met is entered there. Otherwise one that is not a fact stays as it starts.
  void enter_beliefs_in(BeliefFacts& beliefs) { entered_ = &beliefs; }
  void enter_beliefs_of(const pddl::Formula& query);
  void set_use_of_reads(BeliefFact::Use use) { use_of_reads_ = use; }

  // The condition under which the formula has that truth value.
  Condition condition(const pddl::Formula& formula, world::Arguments bindings, bool truth = true);
  std::vector<Effect> effects(const pddl::Formula& formula, world::Arguments bindings);
  // Without agents or cost, and without effects if its condition is never true.
  Rule rule(const pddl::Schema& schema, world::Arguments arguments);

  Quantity quantity(const pddl::Formula& formula, world::Arguments bindings);

 private:
  void add_condition(const pddl::Formula& formula, world::Values& bindings, bool truth, Condition& whole);
  void add_junction(const pddl::Formula& formula, world::Values& bindings, bool truth, Condition& whole);
  void add_atom(const pddl::Formula& atom, const world::Values& bindings, bool truth, Condition& whole);
  void add_comparison(const pddl::Formula& formula, const world::Values& bindings, bool truth, Condition& whole);
  void add_defined(const pddl::Formula& number, const world::Values& bindings, bool truth, Condition& whole);
  void add_test(Comparison comparison, int sign, Condition& whole);
  void add_weights(const pddl::Formula& formula, world::Values& bindings, std::vector<Weight>& weights);

  void add_effect(const pddl::Formula& formula, world::Values& bindings, bool truth, std::size_t into,
                  std::vector<Effect>& effects);
  void add_update(const pddl::Formula& formula, const world::Values& bindings, Effect& effect);

  // Calls `visit` with the inside of a `believes`, whose atoms are then that character's beliefs.
  template <typename Visit>
  void within(const pddl::Formula& belief, world::Arguments bindings, Visit visit);

  std::optional<FactId> find(const world::Atom& atom, bool is_written = false);
  std::optional<FactId> find_written(const pddl::Formula& fluent, world::Arguments bindings);
  world::Content unchanging(const world::Atom& atom) const;
  void count_literal();

  const world::Situation& situation_;
  const world::Symbols& symbols_;
  const world::TupleIndex& atoms_;
  std::span<const FactId> facts_;
  FactId first_movement_;
  const BeliefFacts& beliefs_;
  BeliefFacts* entered_ = nullptr;
  BeliefFact::Use use_of_reads_ = BeliefFact::Use::Read;
  world::Believers believers_;
  world::JoinBudget& effort_;
  std::optional<world::Situation> without_beliefs_;  // whatever anyone is mistaken about is among the task's facts
  world::Relaxation open_;                           // each of the task's facts may be true or false
  world::Join join_;
  std::vector<Literal> helpers_;
  std::int64_t literals_ = 0;
  std::uint32_t updates_ = 0;
};

}  // namespace agley::task
