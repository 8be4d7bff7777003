// The smallest forms of faults that the random worlds found, which a later change to those worlds might no longer find.
#include <gmock/gmock.h>

#include "planner/search/planner.hpp"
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

TEST(BeliefCases, APlanIsFoundBesideADerivedFactThatNeverChanges) {
  const auto test = small_world(
      "(:derived (d) (or (b) (c))) (:derived (e) (and (d) (a)))"
      "(:action go :agents (hero) :precondition (not (believes ann (e))) :effect (a))"
      "(:action stop :agents (hero) :precondition (believes ann (d)) :effect (and (b) (believes bob (c))))",
      "(b)", "(believes ann (e))");
  search::Budget budget;
  EXPECT_EQ(search::Planner(test.start(), {}).plan(test.description().goal, budget).steps.size(), 1);
}

TEST(BeliefCases, AStepThatNeedsItsAgentsOwnBeliefIsMistakenIfThatIsFalse) {
  auto test = small_world("(:action accuse :agents (ann) :precondition (believes ann (b)) :effect (a))",
                          "(intends ann (a)) (believes ann (b))");
  const story::Story story = test.solve().stories.at(0);
  EXPECT_THAT(oracle::tale_of(test.symbols(), story).steps.at(0).reasons.at(0).mistaken.value(), ElementsAre("(b)"));
}

}  // namespace
}  // namespace agley::belief_properties
