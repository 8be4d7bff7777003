// A description, ground for every state that can follow from some starting facts. Immutable, and shared by threads.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/reader.hpp"
#include "planner/world/deadline.hpp"
#include "planner/world/relaxed_graph.hpp"
#include "planner/world/symbols.hpp"
#include "planner/world/task.hpp"

namespace agley::world {

// What a grounding starts from.
struct Seeds {
  std::vector<pddl::Formula> facts;        // as in `:init`. The static ones are final; the others only may be true
  std::vector<pddl::Formula> expressions;  // further literals for parameters of type `expression`
};

class Compiler;
class Effort;

class Grounding {
 public:
  // Throws InputError, at the rule that blew up, past the limits in limits.hpp; and Refusal at the deadline.
  Grounding(std::shared_ptr<const pddl::Description> description, const Seeds& seeds, const Deadline& deadline = {});

  const pddl::Description& description() const { return symbols_.description(); }
  const Symbols& symbols() const { return symbols_; }
  const Task& task() const { return task_; }
  const RelaxedGraph& relaxed() const { return relaxed_; }
  const Motives& motives() const { return motives_; }
  bool is_joint(ActionId action) const { return joint_[action]; }
  const std::vector<ActionId>& happenings() const { return happenings_; }

  // `bindings` gives the free variables' values, by slot.
  Condition compile(const pddl::Formula& condition, std::span<const Value> bindings = {}, bool truth = true) const;

  // The effect of one of the description's interventions, as a rule without a condition.
  Rule compile_effect(const pddl::Formula& effect, std::span<const Value> bindings = {}) const;

  // Nothing if the action can never run.
  std::optional<ActionId> find_action(const pddl::Call& call) const;

  // The parts of the call's precondition that are false, as text.
  std::vector<std::string> unmet(const pddl::Call& call, StateView state) const;

  const std::string& object_name(ObjectId object) const { return description().objects[object].name; }
  const std::string& fact_text(FactId fact) const { return fact_texts_[fact]; }  // `(gold thief)` for a movement
  std::string literal_text(Literal literal) const;
  std::string value_text(FluentId fluent, std::int32_t value) const;  // `(= (gold thief) 3)`
  std::string action_text(ActionId action) const;
  std::string call_text(const pddl::Call& call) const;

  Value goal_of(IntentionId intention) const {
    return symbols_.facts[task_.intentions[intention].held.fact()].arguments[1];
  }
  const pddl::Formula& goal_formula(IntentionId intention) const { return symbols_.expression(goal_of(intention)); }
  const std::string& goal_text(IntentionId intention) const { return symbols_.text(goal_of(intention)); }

  // For UnsettledAxioms.
  std::string never_settles(RuleId axiom) const;

  const pddl::Place& place_of(RuleId rule) const { return *places_[rule]; }

 private:
  void add_rule(const pddl::Schema& schema, Rule rule);
  void add_actions(const std::vector<Tuple>& instances, Compiler& compiler);
  void add_axioms(const std::vector<Tuple>& instances, Compiler& compiler);
  void add_derived_fact(FactId fact, Compiler& compiler);
  void add_derived_facts(Compiler& compiler);
  void add_intentions(Compiler& compiler);
  void find_motives(Effort& effort);

  Symbols symbols_;
  Task task_;
  std::vector<const pddl::Place*> places_;
  std::vector<std::string> fact_texts_;
  RelaxedGraph relaxed_;
  Motives motives_;
  std::vector<ActionId> happenings_;
  std::vector<bool> joint_;
};

}  // namespace agley::world
