// The smallest forms of faults that the random worlds found, which a later change to those worlds might no longer find.
#include <gmock/gmock.h>

#include "planner/search/planner.hpp"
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

TEST(BeliefCases, AClassicalPlanHeedsBeliefsOnlyWhereARuleReadsThem) {
  const auto steps_with = [](const std::string& rules, search::Optimality optimality) {
    const auto test =
        small_world("(:action lie :agents (hero) :effect (believes ann (b)))" + rules, "(c) (believes ann (not (c)))");
    const world::Situation start = test.start();
    search::Budget budget(1000);
    search::Planner planner(start, test.description().objects.find("hero"));
    return start.symbols->texts(planner.plan(test.description().goal, budget, {}, optimality).steps);
  };
  for (const auto optimality : {search::Optimality::Cheapest, search::Optimality::Any}) {
    EXPECT_THAT(steps_with("(:action go :agents (hero) :precondition (b) :effect (a))", optimality), ElementsAre());
    EXPECT_THAT(steps_with("(:action go :agents (hero) :precondition (believes ann (b)) :effect (a))", optimality),
                ElementsAre("(lie)", "(go)"));
    EXPECT_THAT(steps_with("(:action go :agents (hero) :precondition (believes ann (c)) :effect (a))", optimality),
                ElementsAre());
    EXPECT_THAT(steps_with("(:axiom :context (believes ann (b)) :implies (a))", optimality), ElementsAre("(lie)"));
  }
}

TEST(BeliefCases, AStepThatNeedsItsAgentsOwnBeliefIsMistakenIfThatIsFalse) {
  auto test = small_world("(:action accuse :agents (ann) :precondition (believes ann (b)) :effect (a))",
                          "(intends ann (a)) (believes ann (b))");
  const story::Story story = test.solve().stories.at(0);
  EXPECT_THAT(oracle::tale_of(test.symbols(), story).steps.at(0).reasons.at(0).mistaken.value(), ElementsAre("(b)"));
}

TEST(BeliefCases, AnIntentionBothGivenAndDisbelievedIsHeld) {
  for (const std::string effects : {"(intends ann (a)) (believes ann (not (intends ann (a))))",
                                    "(not (intends ann (a))) (believes ann (intends ann (a)))"}) {
    auto test = small_world("(:action urge :effect (and " + effects + ")) (:action go :agents (ann) :effect (a))", "");
    EXPECT_THAT(test.steps(test.solve().stories.at(0)), ElementsAre("(urge)", "(go)")) << effects;
  }
}

TEST(BeliefCases, APlanInAMindCountsOnWhatItsOwnerWouldNotice) {
  const auto test = small_world(
      "(:action hint :agents (ann) :effect (believes bob (a)))"
      "(:axiom :context (believes bob (a)) :implies (believes ann (a)))",
      "");
  const world::Situation mind = test.start().believed_by(*test.description().objects.find("ann"));
  const world::Action hint = mind.symbols->action(pddl::read_call(test.description(), "(hint)"));
  const task::Grounding grounding = task::Grounding::of_steps(mind, {hint});
  task::State state = grounding.start();
  task::Stepper(grounding.task()).apply(grounding.find(hint).value(), state);
  EXPECT_TRUE(holds(grounding.compile(test.description().goal), state));
}

TEST(BeliefCases, AHopelessLesserGoalDoesNotHideThePlanForADearerOne) {
  auto test = small_world(
      "(:action go :agents (ann) :effect (and (a) (not (d))))"
      "(:action back :agents (ann) :precondition (a) :effect (and (d) (not (a))))"
      "(:action lesser :agents (ann) :precondition (and (a) (d)) :effect (b))"
      "(:action dearer :agents (ann) :precondition (a) :effect (c))",
      "(d) (intends ann (b)) (intends ann (c))");
  test.settings.believability.priorities = {test.pattern("ann", "(c)")};
  EXPECT_EQ(test.solve().outcome, search::Outcome::Solved);
}

}  // namespace
}  // namespace agley::belief_properties
