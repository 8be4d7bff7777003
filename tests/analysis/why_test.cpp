#include "tests/analysis/fixture.hpp"

namespace agley::analysis {
namespace {

using testing::ElementsAre;
using StepTexts = std::vector<std::string>;

StepAnswer ask(const play::LoadedWorld& loaded, const std::string& step, const StepTexts& before = {},
               const StepTexts& plan = {}, std::int64_t nodes = kAmpleNodes) {
  BudgetPool pool(nodes);
  return why(after_steps(first_state(loaded.world.start(), loaded.story, plan), before), step, pool);
}

std::vector<std::string> links(const AgentAnswer& agent) {
  std::vector<std::string> all;
  all.reserve(agent.chain.size());
  for (const NamedCausalLink& link : agent.chain)
    all.push_back(link.action + (link.by_axiom ? " so " : " ") + link.fact);
  return all;
}

TEST(Why, GivesTheGoalTheIntendedStepsAndTheChain) {
  const auto loaded = village("(intends ann (happy ann))", "(open)",
                              "(:axiom :vars (?p - person) :context (has ?p cake) :implies (happy ?p))");
  const StepAnswer answer = ask(loaded, "(WALK ann home shop)");
  EXPECT_EQ(answer.outcome, StepOutcome::Explained);
  EXPECT_EQ(answer.agents.at(0).goal, "(happy ann)");
  EXPECT_THAT(answer.agents[0].intended, ElementsAre("(take ann cake shop)"));
  EXPECT_THAT(links(answer.agents[0]),
              ElementsAre("(walk ann home shop) (at ann shop)", "(take ann cake shop) (has ann cake)",
                          "(take ann cake shop) so (happy ann)"));
}

TEST(Why, FollowsAChainThroughAnOrder) {
  const auto loaded = village("(intends ann (has bob cake))", "(open)", R"(
      (:action order :parameters (?a ?b - person) :agents (?a) :precondition (not (= ?a ?b))
        :effect (and (intends ?b (has ?b cake)) (delegated ?a (has ?b cake) ?b))))");
  EXPECT_THAT(links(ask(loaded, "(order ann bob)").agents.at(0)),
              ElementsAre("(order ann bob) (delegated ann (has bob cake) bob)"));
}

TEST(Why, ListsWhatAStepNeedsInOrderToRun) {
  const auto loaded = village("", "(open)");
  EXPECT_THAT(ask(loaded, "(take ann cake shop)").unmet, ElementsAre("(at ann shop)"));
  EXPECT_THAT(ask(loaded, "(walk ann shop isle)").unmet, ElementsAre("(at ann shop)", "(road shop isle)"));
  try {
    ask(loaded, "(walk ann home shop)", {"(walk bob home shop)", "(walk bob home shop)"});
    FAIL();
  } catch (const world::Refusal& refusal) {
    EXPECT_EQ(refusal.where, "/before/1");
    EXPECT_THAT(refusal.unmet, ElementsAre("(at bob home)"));
  }
}

TEST(Why, TellsNoIntentionFromNoLink) {
  const auto loaded = village("(intends ann (at ann home)) (intends bob (open))", "(open)");
  EXPECT_EQ(ask(loaded, "(walk ann home shop)").agents.at(0).missing, Missing::Intention);
  const AgentAnswer bob = ask(loaded, "(walk bob home shop)").agents.at(0);
  EXPECT_EQ(bob.missing, Missing::Link);
  EXPECT_THAT(bob.wants, ElementsAre("(open)"));
}

TEST(Why, SaysWhenTheGoalIsGone) {
  const StepAnswer answer = ask(village("(intends ann (has ann cake))", "(open)"), "(walk ann home shop)",
                                {"(walk bob home shop)", "(take bob cake shop)"});
  EXPECT_EQ(answer.agents.at(0).missing, Missing::Way);
}

TEST(Why, NamesTheUnexplainedStepThatAPlanCountsOn) {
  const auto loaded = village("(intends ann (open)) (has bob key) (opens key)", "(open)", kGive + R"(
      (:action unlock :parameters () :agents (ann) :precondition (and (has ann key) (happy ann)) :effect (open))
      (:action smile :parameters () :agents (ann) :effect (happy ann)))");
  const AgentAnswer ann = ask(loaded, "(smile)").agents.at(0);
  EXPECT_EQ(ann.missing, Missing::Help);
  EXPECT_THAT(ann.text.text, testing::HasSubstr("counts on (give bob ann key home)"));
}

TEST(Why, NamesADetour) {
  auto loaded = village("(intends ann (open)) (has ann key) (opens key)", "(open)", kUnlock + R"(
      (:action polish :parameters () :agents (ann) :effect (opens key)))");
  EXPECT_EQ(ask(loaded, "(polish)").outcome, StepOutcome::Explained);
  loaded.story.believability.no_detours = true;
  EXPECT_EQ(ask(loaded, "(polish)").agents.at(0).missing, Missing::Directness);
}

TEST(Why, NamesTheGoalThatRanksHigher) {
  auto loaded = village("(intends ann (has ann cake)) (intends ann (not (thief ann)))", "(open)",
                        "(:axiom :vars (?p - person) :context (has ?p cake) :implies (thief ?p))");
  loaded.story.believability = {
      .no_detours = true,
      .priorities = {play::read_goal_pattern(loaded.world.description(), "ann", "(not (thief ?self))")}};
  const AgentAnswer ann = ask(loaded, "(walk ann home shop)").agents.at(0);
  EXPECT_EQ(ann.missing, Missing::Priority);
  EXPECT_THAT(ann.text.text, testing::HasSubstr("goes against (not (thief ann))"));
}

TEST(Why, AnswersForEachAgentOfAJointStep) {
  const StepAnswer answer =
      ask(village("(intends ann (friends ann bob)) (intends bob (friends bob ann))", "(open)", kBefriend),
          "(befriend ann bob)");
  EXPECT_EQ(answer.text.text, "(befriend ann bob) is not explained for bob.");
  EXPECT_THAT(links(answer.agents.at(0)), ElementsAre("(befriend ann bob) (friends ann bob)"));
  EXPECT_EQ(answer.agents.at(1).missing, Missing::Link);
}

TEST(Why, CountsOnThePlayersPlanAndKeepsToItsTurns) {
  auto loaded = village("(intends ann (and (has ann key) (at ann shop))) (has bob key)", "(open)", kGive);
  loaded.story.player = *loaded.world.description().objects.find("bob");
  const StepTexts plan{"(give bob ann key home)", "(walk bob home shop)"};
  EXPECT_EQ(ask(loaded, "(walk ann home shop)", {}, plan).text.key, "why.player_first");
  EXPECT_EQ(ask(loaded, plan[1], {}, plan).text.key, "why.off_plan");
  EXPECT_EQ(ask(loaded, plan[0], {}, plan).text.key, "why.player");
  EXPECT_EQ(ask(loaded, "(walk ann home shop)", {plan[0]}, plan).outcome, StepOutcome::Explained);
  EXPECT_EQ(ask(loaded, "(walk ann home shop)").outcome, StepOutcome::Unexplained);
}

TEST(Why, ClaimsNothingOnceTheBudgetEnds) {
  const StepAnswer answer = ask(village("(intends ann (has ann cake))", "(open)"), "(walk ann home shop)", {}, {}, 0);
  EXPECT_EQ(answer.outcome, StepOutcome::OutOfBudget);
}

}  // namespace
}  // namespace agley::analysis
