// The smallest forms of faults that the random worlds found, which a later change to those worlds might no longer find.
#include <gmock/gmock.h>

#include "planner/search/subtask.hpp"
#include "tests/story/fixture.hpp"

namespace agley::belief_properties {
namespace {

using testing::ElementsAre;

story::TestWorld small_world(const std::string& rules, const std::string& facts, const std::string& goal = "(a)") {
  return {
      "(:types character) (:constants hero ann bob - character) (:predicates (a) (b) (c) (d) (e))"
      "(:action wait :parameters (?c - character) :agents (?c))" +
          rules,
      "(:init " + facts + ") (:goal " + goal + ")"};
}

world::Situation after_taking(const story::TestWorld& test, const std::string& step) {
  const world::Situation start = test.start();
  return start.after(start.symbols->action(pddl::read_call(test.description(), step)));
}

TEST(BeliefCases, ASurpriseTeachesNoConditionOfAnEffectThatDidNotApply) {
  const auto test = small_world("(:action go :agents (hero) :precondition (b) :effect (when (c) (when (d) (a))))",
                                "(b) (c) (believes ann (and (not (b)) (not (c))))");
  EXPECT_THAT(after_taking(test, "(go)").belief_facts(), ElementsAre("(believes ann (not (c)))"));
}

TEST(BeliefCases, ASubtaskHasNoRuleForADerivedFactThatNeverChanges) {
  const auto test = small_world(
      "(:derived (d) (or (b) (c))) (:derived (e) (and (d) (a)))"
      "(:action go :agents (hero) :effect (and (a) (b) (believes bob (c))))",
      "(b)", "(believes ann (e))");
  const task::GroundingScope scope{.others = task::GroundingScope::Others::All, .goal = &test.description().goal};
  const task::Grounding grounding = task::Grounding::of(test.start(), scope).value();
  search::RelaxedReachability reach(grounding, grounding.start());
  for (task::ActionId action = 0; action < grounding.task().first_axiom; ++action) reach.allow(action);
  const search::Subtask subtask(grounding, reach);
  EXPECT_EQ(grounding.task().rules.size() - grounding.task().first_derived, 2);
  EXPECT_EQ(subtask.task().rules.size() - subtask.task().first_derived, 1);
}

TEST(BeliefCases, AStepThatNeedsItsAgentsOwnBeliefIsMistakenIfThatIsFalse) {
  auto test = small_world("(:action accuse :agents (ann) :precondition (believes ann (b)) :effect (a))",
                          "(intends ann (a)) (believes ann (b))");
  const story::Story story = test.solve().stories.at(0);
  EXPECT_THAT(oracle::tale_of(test.symbols(), story).steps.at(0).reasons.at(0).mistaken.value(), ElementsAre("(b)"));
}

}  // namespace
}  // namespace agley::belief_properties
