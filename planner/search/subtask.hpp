// The part of a world that one search can touch, renumbered. Facts that stay as they are fold into the conditions, so a
// state shrinks to a few words and a step wakes few axioms, however large the world is.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/search/reach.hpp"

namespace agley::search {

class Subtask {
 public:
  // Keeps the rules that were reached and, in rising order, these intentions.
  Subtask(const world::Grounding& grounding, world::StateView state, const Reach& reach,
          std::span<const world::IntentionId> intentions = {});

  const world::Task& task() const { return task_; }
  const world::State& start() const { return start_; }

  world::ActionId original(world::ActionId action) const { return originals_[action]; }
  world::Literal original(world::Literal literal) const { return {facts_[literal.fact()], literal.positive()}; }
  std::optional<world::ActionId> find(world::ActionId original) const;

  world::Condition translate(const world::Condition& condition) const;

 private:
  void choose_rules(const world::Grounding& grounding, const Reach& reach);
  std::vector<std::uint8_t> choose_facts(const world::Grounding& grounding, const Reach& reach,
                                         std::span<const world::IntentionId> intentions) const;
  void number_facts(const Reach& reach, std::span<const std::uint8_t> kept);
  void add_rule(const world::Grounding& grounding, const Reach& reach, world::RuleId original);
  void add_intentions(std::span<const world::IntentionId> intentions);

  void translate(const world::Condition& condition, world::Condition& into) const;
  std::optional<world::Literal> translate_fact(world::Literal literal) const;  // even if it can never be true
  void translate(const world::Comparison& source, world::Condition& into) const;
  world::Condition translate_weighted(const world::Condition& condition) const;
  world::Quantity translate(const world::Quantity& quantity) const;
  world::Effect translate(const world::Effect& effect) const;
  std::optional<world::Literal> translate(world::Literal literal) const;

  static constexpr std::uint32_t kAlways = ~0U;
  static constexpr std::uint32_t kNever = ~1U;

  const world::Task& whole_;
  world::State whole_state_;
  world::Task task_;
  world::State start_;
  std::vector<world::RuleId> originals_;
  std::vector<world::FactId> facts_;
  std::vector<std::uint32_t> literals_;  // by the whole task's literal: its index here, kAlways or kNever
};

}  // namespace agley::search
