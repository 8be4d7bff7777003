// The one place where a lifted state changes: some assignments, then derived facts and axioms until they settle.
//
// Axioms fire one instance at a time, in the order of the domain and then of the objects, round after round. An
// instance at rest can start to fire only when its condition becomes true, when one of its effects is undone, or when
// something changes that decides what its effects are. So each change wakes just the instances that mention it.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "planner/world/join.hpp"

namespace agley::world {

// Whether a change of that polarity, to the fact or integer that an axiom mentions there, can set it off.
bool wakes(const Occurrence& occurrence, bool is_write, Polarity change);

// What the effect asserts, each atom once. A fact that is both added and deleted ends up true. Beliefs deeper than
// the world keeps are left out.
Effects effects_of(const Situation& situation, const pddl::Formula& effect, Values bindings, JoinBudget& budget);

class Progression {
 public:
  // An axiom's instance is an Action whose schema is its rule's number.
  using Instance = Action;

  Progression(Situation& situation, JoinBudget& budget) : situation_(situation), budget_(budget) {}

  void assign(std::vector<Assignment> assignments);

  // Each mind that this changes settles at once. Any that is not to follow the facts must have a state of its own.
  void assign(Effects effects);

  // Drops what is so already.
  void keep_changes(Effects& effects) const;

  // For minds that have changed since the state was `before`.
  void follow_minds(const State& before);

  // For changes that have been made already, and objects that have come or gone.
  void follow(std::vector<Assignment> changes, std::span<const ObjectId> objects = {});

  void wake(std::span<const Instance> instances) { awake_.insert(instances.begin(), instances.end()); }

  // For a state that may be any assignment at all. Returns what woke.
  std::vector<Instance> wake_all();

  // Throws UnsettledAxioms.
  void settle();

  // From now on, the perceptions of everyone but the state's owner are left to `perceive`.
  void leave_perceptions() { scope_ = Scope::Facts; }
  // Whether anything that a perception reads has changed since this was last asked.
  bool take_perceived_change() { return std::exchange(has_perceived_change_, false); }
  // After `leave_perceptions`, when any mind may have changed. Gives up and returns false as soon as an axiom changes
  // a mind, or something that a perception reads, for then the order of the two matters.
  bool settle_facts();
  // Fires that character's perceptions alone. They must have a state of their own.
  void perceive(ObjectId character);

  // The same for a state that has no minds yet, and whose characters are to believe what is listed.
  void settle_with(std::span<const Belief> listed);

 private:
  enum class Scope : std::uint8_t { Everything, Facts, Perceptions };

  void wake_perceptions(ObjectId character);
  bool bind_perceiver(const LiftedRule& perception, ObjectId character, Values& bindings) const;
  void wake_matches(const LiftedRule& axiom, Values bindings);
  bool fire(Instance& instance, int round, std::set<const pddl::Schema*>& restless);
  bool run_rounds();
  void wake(const Assignment& change);
  void wake_for_belief(const Atom& atom);
  void wake_for(const LiftedRule& axiom, std::span<const ObjectId> objects);
  void wake(const LiftedRule& axiom, Values bindings);
  bool changes_nothing(const Assignment& assignment) const;
  Effects changes_by(const Instance& instance);

  Situation& situation_;
  JoinBudget& budget_;
  std::set<Instance> awake_;
  Scope scope_ = Scope::Everything;
  bool has_perceived_change_ = false;
};

}  // namespace agley::world
