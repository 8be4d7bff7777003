// Whether one step is explained. The step is put to the story search's own explainer, so an analysis and a story can
// never disagree about the rules.
//
// Partial groundings are tried first. An explanation found in one is an explanation in the whole world, but only the
// complete grounding can refute the step.
#pragma once

#include <vector>

#include "planner/analysis/causal_chain.hpp"
#include "planner/search/budget.hpp"
#include "planner/story/explainer.hpp"

namespace agley::analysis {

struct StepVerdict {
  story::Verdict verdict = story::Verdict::Unknown;
  std::vector<IntentionalPlan> explanations;  // one for each agent, if the step is explained
  bool too_large = false;                     // unknown though nodes are left, as only parts of the world were ground
};

// For a step that can run, is in turn and is not the player's.
StepVerdict judge_step(const StoryState& state, const world::Action& action, search::Budget& budget);

// Whether the plan is proven not to explain its first step, even if all its later steps were explained.
bool is_refused(const StoryState& state, const IntentionalPlan& intended, search::Budget& budget);

// The same state in a world where `agent` alone may take the step, once. What is explained there is explained for that
// agent, whatever the step's other agents think of it.
struct SoloStep {
  StoryState state;
  world::Action action;
};

SoloStep as_solo(const StoryState& state, const world::Action& action, world::ObjectId agent,
                 const world::Deadline& deadline, const pddl::Formula& further_effect = {});

}  // namespace agley::analysis
