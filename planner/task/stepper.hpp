// The one place where a task's states change: a rule's effects, then derived facts and axioms until they settle.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <stdexcept>
#include <vector>

#include "planner/task/surprise.hpp"
#include "planner/task/task.hpp"

namespace agley::task {

// What a step and the axioms after it relied on and asserted, one event for each, the step's first. An event also
// asserts each belief that changes through it.
class Trace {
 public:
  struct Event {
    std::span<const Literal> needs;
    std::span<const Literal> gives;
    std::span<const Literal> cuts;  // the literals whose earlier causal links end here
  };

  std::size_t size() const { return ends_.size(); }
  Event operator[](std::size_t index) const;

 private:
  friend class Stepper;

  struct Ends {
    std::uint32_t needs = 0;
    std::uint32_t gives = 0;
    std::uint32_t cuts = 0;
  };

  void clear();
  void add_assertion(Literal literal) {
    gives_.push_back(literal);
    cuts_.push_back(!literal);
  }
  void end_event();

  std::vector<Literal> needs_;
  std::vector<Literal> gives_;
  std::vector<Literal> cuts_;
  std::vector<Ends> ends_;
};

// Thrown when axioms still fire after world::kMaxAxiomRounds rounds.
class UnsettledAxioms : public std::runtime_error {
 public:
  UnsettledAxioms(std::set<RuleId> still_firing, ActionId after)
      : std::runtime_error("the axioms never settle"), axioms(std::move(still_firing)), step(after) {}

  std::set<RuleId> axioms;
  ActionId step;
};

// Owns scratch memory, so each search has its own.
class Stepper {
 public:
  explicit Stepper(const Task& task);

  // Applies an action whose condition holds to a settled state.
  void apply(ActionId action, State& state, Trace* trace = nullptr);
  // The same for one of the task's believed states. It is worked out only once.
  BelievedStateId successor(BelievedStateId from, ActionId action) { return successor(from, action, {}); }
  // For a state in which any axiom may yet fire.
  void settle(State& state);
  // Applies the steps without the one at `index` and those that then cannot run. Returns those that it applied.
  std::vector<ActionId> apply_without(std::span<const ActionId> steps, std::size_t index, State& state);

 private:
  struct Change {
    FluentId fluent = 0;
    bool relative = false;
    double amount = 0;
    std::uint32_t order = 0;
  };

  static constexpr std::uint32_t kNoneAwake = ~0U;

  void gather(const Rule& rule, StateView state);
  void let_additions_win();
  bool would_change(StateView state) const;
  double value_after(FluentId fluent, StateView state) const;
  void record(const Rule& rule, StateView state, Trace& trace) const;
  void commit(State& state);
  void wake(Literal literal, StateView state);
  void wake(RuleId axiom);
  std::vector<RuleId> derive(const Stratum& stratum, State& state) const;
  void derive(State& state, Trace* trace);
  bool fire(const Rule& axiom, State& state, Trace* trace);
  void run_round(int round, std::set<RuleId>& restless, State& state, Trace* trace);
  void run_axioms(ActionId step, State& state, Trace* trace);

  // In stepper_beliefs.cpp.
  Stepper& deeper();
  void apply_with_beliefs(ActionId action, State& state, Trace* trace);
  void separate_beliefs(StateView state);
  bool would_change_a_mind(StateView state) const;
  StateView glance_ahead(ActionId action, StateView state);
  void show(ActionId action, State& state, Trace* trace);
  BelievedStateId successor(BelievedStateId from, ActionId action, std::span<const BeliefChange> news);
  void gather(std::span<const BeliefChange> news);
  void commit_with_beliefs(State& state, Trace* trace);
  void change_mind(MindId mind, BelievedStateId believed, State& state, Trace* trace);
  void follow_subject(FactId subject, State& state, Trace* trace);
  void set_belief_fact(FactId fact, double value, State& state, Trace* trace);

  const Task& task_;
  Beliefs* beliefs_;
  std::vector<const Effect*> fired_;
  std::vector<Literal> asserted_;
  std::vector<Change> changes_;
  std::vector<Word> awake_;                 // a bit for each axiom
  std::uint32_t first_awake_ = kNoneAwake;  // the words of it that may have a bit set
  std::uint32_t last_awake_ = 0;
  bool derived_stale_ = false;

  std::vector<BeliefChange> believed_;  // gathered, for the minds in the state
  std::vector<Literal> stated_;         // the belief facts among those
  std::vector<BeliefChange> news_;      // for one mind
  std::vector<std::pair<MindId, BelievedStateId>> observers_;
  State ahead_;
  State mind_;  // the believed state that this is stepping for the one above it
  std::unique_ptr<Stepper> deeper_;
};

}  // namespace agley::task
