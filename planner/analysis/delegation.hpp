// Steps that would serve their agent only through what someone else then does, as informing on a thief does. A chain of
// causal links never passes through another's step, so such a step has no reason unless it asserts `delegated`.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "planner/analysis/reachability_analysis.hpp"
#include "planner/analysis/why.hpp"

namespace agley::analysis {

// For an answer that refutes the step for its agent. If the step is explained in a world where it also asserts
// `delegated`, by a plan that would not work without it, the answer says so.
void suggest_delegation(const StoryState& state, const world::Action& action, AgentAnswer& answer, BudgetPool& pool);

Text delegation_advice(std::string step, std::string remedy);

// The same question for all states at once, under the delete relaxation. It walks back from a character's goals through
// the actions that others could want, and through the intentions that make them want those.
class DelegationFinder {
 public:
  struct Lead {
    task::IntentionId intention = 0;
    world::ObjectId delegate = 0;
  };

  // There must be a global task, which must outlive this. Nothing is left to the `players`.
  DelegationFinder(const ReachabilityAnalysis& reachability, world::Party players);

  // The goal of the agent's that the action could lead someone else to reach.
  std::optional<Lead> find(task::ActionId action, world::ObjectId agent);

  // A step that would give the character an intention, if `delegated` gave its own agent a reason for it.
  std::optional<Text> advice_to_motivate(world::ObjectId character);

  std::string fact_of(Lead lead) const;  // "(delegated ann (jailed thief) guard)"

 private:
  using Leads = std::map<task::ActionId, Lead>;

  bool motivates(task::RuleId rule, world::ObjectId character) const;
  Leads walk_from_goals_of(world::ObjectId character) const;
  bool can_be_left_to_others(task::RuleId rule, world::ObjectId character) const;
  std::vector<task::Literal> needs_of(task::RuleId rule, world::ObjectId character) const;

  const ReachabilityAnalysis& reachability_;
  const GlobalTask& global_;
  const task::Task& task_;
  world::Party players_;
  std::map<world::ObjectId, Leads> leads_;  // by agent
};

}  // namespace agley::analysis
