// For every test that gets a story from the planner. Link `agley_oracle`, and write one of:
//
//   EXPECT_TRUE(oracle::is_valid(situation, settings, plan, goal, thwarting));
//   EXPECT_TRUE(oracle::is_valid(situation, goal, options, solution));
//
// The story goes to the validator as text. This is a header alone, so that the oracle never links the planner.
#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "planner/story/solve.hpp"
#include "planner/story/thwart.hpp"
#include "tests/oracle/rivalry.hpp"
#include "tests/oracle/validator.hpp"

namespace agley::oracle {

inline std::vector<std::string> action_texts(const world::Symbols& symbols, std::span<const world::Action> actions) {
  return symbols.texts(actions);
}

inline Tale tale_of(const world::Symbols& symbols, const story::Story& story, bool unopposed = false) {
  Tale tale{.conflicts = std::vector<Tale::Conflict>{}, .unopposed = unopposed};
  for (const story::Step& step : story.steps) {
    tale.steps.push_back({symbols.text(step.action), {}, step.by_player, step.witnessed});
    for (std::size_t index = 0; index < step.reasons.size(); ++index) {
      const world::Intention reason = step.reasons[index];
      std::vector<std::string> mistaken;
      if (!step.mistaken.empty()) {
        for (const pddl::Formula& each : step.mistaken.at(index)) mistaken.push_back(symbols.description().show(each));
      }
      tale.steps.back().reasons.push_back({symbols.text(reason.character), symbols.text(reason.goal), mistaken});
    }
  }
  for (const story::IntendedWorld& intended : story.intended) {
    tale.intended.push_back({intended.after, action_texts(symbols, intended.steps)});
    for (const world::ObjectId believer : intended.believers)
      tale.intended.back().believers.push_back(symbols.text(believer));
  }
  for (const story::Conflict& conflict : story.conflicts) {
    tale.conflicts->push_back({conflict.step, std::nullopt, symbols.text(conflict.thwarted),
                               symbols.text(conflict.blocked), conflict.fact, conflict.plan_index, conflict.intended});
    if (conflict.by) tale.conflicts->back().by = symbols.text(*conflict.by);
  }
  return tale;
}

inline Rank rank_of(const story::Rank& rank) {
  return {rank.goals_achieved, rank.plan_executed, rank.length, rank.goals_attempted};
}

// Validates the story, and also the states and the ending that it carries. Throws Invalid.
inline Verdict judge(Scene& scene, const world::Situation& situation, const story::Story& story, bool unopposed) {
  Verdict verdict = validate(scene, tale_of(*situation.symbols, story, unopposed));
  const world::State* before = &situation.state;
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    const story::Step& step = story.steps[index];
    const State* after = scene.world.read_state(step.after.facts());
    if (step.before.state != *before || after != verdict.steps[index]->after) {
      throw Invalid("step " + std::to_string(index) + " carries the wrong states");
    }
    before = &step.after.state;
  }
  if (story.ending != verdict.ending) throw Invalid("the story names the wrong ending");
  return verdict;
}

inline testing::AssertionResult is_valid(const world::Situation& situation, const story::StorySettings& settings,
                                         std::span<const world::Action> plan, const pddl::Formula& goal,
                                         const story::ThwartResult& result) {
  const world::Symbols& symbols = *situation.symbols;
  try {
    Scene scene(symbols.description(), goal, settings, action_texts(symbols, plan), situation.facts(),
                rivalry_of(situation.symbols));
    const Rank rank = judge(scene, situation, result.story, !result.thwarted).rank;
    if (rank != rank_of(result.rank)) {
      throw Invalid("the rank is " + to_string(rank) + ", not " + to_string(rank_of(result.rank)));
    }
  } catch (const Invalid& fault) {
    return testing::AssertionFailure() << fault.what() << '\n'
                                       << to_string(tale_of(symbols, result.story, !result.thwarted));
  }
  return testing::AssertionSuccess();
}

// Also checks each story's cost, and that every story has the required steps in their order.
inline testing::AssertionResult is_valid(const world::Situation& situation, const pddl::Formula& goal,
                                         const story::SolveOptions& options, const story::Solution& solution) {
  if (solution.stories.empty() == (solution.outcome == search::Outcome::Solved)) {
    return testing::AssertionFailure() << "the outcome does not go with " << solution.stories.size() << " stories";
  }
  const world::Symbols& symbols = *situation.symbols;
  Scene scene(symbols.description(), goal, {.believability = options.believability}, {}, situation.facts(),
              rivalry_of(situation.symbols));
  for (const story::Story& story : solution.stories) {
    try {
      const Verdict verdict = judge(scene, situation, story, false);
      if (pddl::compare_numbers(verdict.cost, story::cost_of(story)) != 0) {
        throw Invalid("the cost is " + std::to_string(verdict.cost) + ", not " + std::to_string(story::cost_of(story)));
      }
      auto required = options.required.begin();
      for (const story::Step& step : story.steps) {
        if (required != options.required.end() && symbols.action(*required) == step.action) ++required;
      }
      if (required != options.required.end()) throw Invalid("a required step is missing");
    } catch (const Invalid& fault) {
      return testing::AssertionFailure() << fault.what() << '\n' << to_string(tale_of(symbols, story));
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace agley::oracle
