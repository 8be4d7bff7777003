// The part of a world that one search can touch, renumbered. Facts that stay as they are fold into the conditions, so a
// state shrinks to a few words and a step wakes few axioms, however large the world is.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/search/relaxed_reachability.hpp"
#include "planner/task/stepper.hpp"

namespace agley::search {

class Subtask {
 public:
  // Keeps the rules that were reached from the grounding's start and, in rising order, these intentions. An action
  // in `twice` is there twice in a row, for a search that has two uses for it; `find` gives the first.
  Subtask(const task::Grounding& grounding, const RelaxedReachability& reach,
          std::span<const task::IntentionId> intentions = {}, std::span<const task::ActionId> twice = {});

  const task::Task& task() const { return task_; }
  const task::State& start() const { return start_; }

  task::ActionId original(task::ActionId action) const { return originals_[action]; }
  task::Literal original(task::Literal literal) const { return {facts_[literal.fact()], literal.positive()}; }
  std::optional<task::ActionId> find(task::ActionId original) const;

  task::Condition translate(const task::Condition& condition) const;

 private:
  void choose_rules(const task::Grounding& grounding, const RelaxedReachability& reach);
  std::vector<std::uint8_t> choose_facts(const task::Grounding& grounding, const RelaxedReachability& reach,
                                         std::span<const task::IntentionId> intentions) const;
  void number_facts(const RelaxedReachability& reach, std::span<const std::uint8_t> kept);
  void add_rule(const task::Grounding& grounding, const RelaxedReachability& reach, task::RuleId original);
  void add_intentions(std::span<const task::IntentionId> intentions);

  // In subtask_beliefs.cpp.
  void choose_minds();
  task::MindId translate_mind(task::MindId mind) const;
  void choose_beliefs(const RelaxedReachability& reach, std::vector<std::uint8_t>& kept) const;
  void add_sights();
  void add_beliefs();
  task::State translate_state(task::StateView source) const;

  void translate(const task::Condition& condition, task::Condition& into) const;
  std::optional<task::Literal> translate_fact(task::Literal literal) const;  // even if it can never be true
  void translate(const task::Comparison& source, task::Condition& into) const;
  task::Condition translate_weighted(const task::Condition& condition) const;
  task::Quantity translate(const task::Quantity& quantity) const;
  task::Effect translate(const task::Effect& effect) const;
  std::optional<task::Literal> translate(task::Literal literal) const;

  static constexpr std::uint32_t kAlways = ~0U;
  static constexpr std::uint32_t kNever = ~1U;

  const task::Task& whole_;
  task::State whole_state_;
  task::Task task_;
  task::State start_;
  std::vector<task::RuleId> originals_;
  std::vector<task::FactId> facts_;
  std::vector<task::MindId> minds_;
  std::vector<std::uint32_t> literals_;  // by the whole task's literal: its index here, kAlways or kNever
};

// Runs a search over the subtask. If it comes to a state whose axioms never settle, the request is refused.
template <typename Search>
auto refusing_unsettled(const task::Grounding& grounding, const Subtask& subtask, Search search) {
  try {
    return search();
  } catch (const task::UnsettledAxioms& error) {
    std::vector<task::RuleId> axioms;
    axioms.reserve(error.axioms.size());
    for (const task::RuleId axiom : error.axioms) axioms.push_back(subtask.original(axiom));
    throw grounding.never_settles(axioms, subtask.original(error.step)).refusal();
  }
}

}  // namespace agley::search
