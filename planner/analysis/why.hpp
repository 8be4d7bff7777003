// Why one step is explained, or what it lacks. Answers are in names, because finding them can take worlds of its own.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "planner/analysis/budget_pool.hpp"
#include "planner/analysis/story_state.hpp"
#include "planner/analysis/wording.hpp"

namespace agley::analysis {

// Every kind but the first and the last is proven to leave the step unexplained for that agent.
enum class Missing : std::uint8_t {
  Nothing,
  Intention,   // the agent has no unmet intention
  Link,        // none that the step could lead to
  Way,         // after the step, the goals that it might have served can never be true
  Directness,  // it would be a detour
  Priority,    // it would cost a goal that ranks higher
  Foresight,   // another's obvious answer would cost such a goal
  Help,        // it counts on a step that is not explained
  Knowledge,   // it would be explained, or at least seem possible, if the agent knew more
  Budget,      // undecided: the budget ended, or the world is too large to search whole
};

struct NamedCausalLink {
  std::uint32_t step = 0;  // 0 is the step that was asked about; from 1, the intended ones
  std::string action;
  bool by_axiom = false;
  std::string fact;
};

struct AgentAnswer {
  std::string character;
  Missing missing = Missing::Budget;
  Text text;
  std::vector<std::string> wants;  // the goals that it intends and that are false

  // The plan that explains the step, or that would but for what is missing. Empty if there is none.
  std::string goal;
  std::vector<std::string> intended;
  std::vector<NamedCausalLink> chain;
  std::vector<std::string> mistaken;  // the false literals that the plan takes for granted

  std::vector<std::string> unknown;  // for Missing::Knowledge, the true literals that the agent does not believe

  std::string remedy;  // a `delegated` fact that would explain the step if the step asserted it

  bool too_large = false;  // to decide with any budget

  bool is_refuted() const { return missing != Missing::Nothing && missing != Missing::Budget; }
};

enum class StepOutcome : std::uint8_t { Explained, Unexplained, CannotRun, OutOfBudget };

struct StepAnswer {
  std::string action;
  StepOutcome outcome = StepOutcome::OutOfBudget;
  Text text;
  std::vector<std::string> unmet;
  std::vector<AgentAnswer> agents;  // none if the step needs no reason, or cannot run
};

inline constexpr std::size_t kMostStepsBefore = 200;

// The state after these steps, which need no reasons. Throws Refusal, pointing into `/before`.
StoryState after_steps(StoryState state, std::span<const std::string> steps);

// Also looks for a `remedy`. Throws Refusal if the text is no action of the world.
StepAnswer why(const StoryState& state, const std::string& step, BudgetPool& pool);

// For a step that can run and is in turn.
StepAnswer why(const StoryState& state, const world::Action& action, BudgetPool& pool);

}  // namespace agley::analysis
