// What an obvious answer is, and which steps it deters. Each case is tried whole, and as a world too large to ground.
#include <fmt/core.h>

#include "tests/story/fixture.hpp"

namespace agley::story {
namespace {

const std::string kHighway = R"(
  (:types guard thief - person place)
  (:predicates (at ?who - person ?where - place) (road ?from ?to - place) (robbed ?who - person) (rich ?who - person)
               (wanted ?who - person) (jailed ?who - person) (collared ?who - person) (free ?who - person)
               (lookout ?who - guard) (rough ?who - guard))
  (:derived (free ?who - person) (not (jailed ?who)))
  (:action walk :parameters (?who - person ?from ?to - place) :agents (?who)
    :precondition (and (at ?who ?from) (road ?from ?to) (free ?who) (not (= ?who guard)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))
  (:action rob :parameters (?who - thief ?here - place) :agents (?who)
    :precondition (and (at ?who ?here) (at hero ?here) (free ?who))
    :effect (and (robbed hero) (rich ?who) (wanted ?who)))
  (:action arrest :parameters (?guard - guard ?who - thief ?here - place) :agents (?guard)
    :precondition (and (at ?guard ?here) (or (at ?who ?here) (lookout ?guard)) (wanted ?who))
    :effect (and (collared ?who) (rough ?guard)))
  (:axiom :vars (?who - thief) :context (collared ?who) :implies (jailed ?who))
  (:axiom :vars (?guard - guard ?who - thief) :context (wanted ?who) :implies (intends ?guard (collared ?who))))";

class ForesightTest : public testing::TestWithParam<bool> {
 protected:
  // The hero walks from p0 to p4. The best place to be robbed is p3, and the next best p2.
  void stage(const std::string& facts) {
    world_.emplace(kHighway, fmt::format(R"(
        (:objects hero - person bandit - thief guard - guard p0 p1 p2 p3 p4 den gate barracks - place)
        (:init (road p0 p1) (road p1 p2) (road p2 p3) (road p3 p4) (at hero p0)
               (intends bandit (rich bandit)) (intends bandit (free bandit)) {})
        (:goal (robbed hero)))",
                                         facts));
    rules() = {.no_detours = true, .foresight = true, .priorities = {world_->pattern("bandit", "(free ?self)")}};
    if (GetParam()) rules().rules_at_first = 0;
  }

  Believability& rules() { return world_->settings.believability; }

  // Or nothing, if the plan is unopposed.
  std::string blow() {
    world_->budget = search::Budget(100'000);
    told_ = world_->thwart({"(walk hero p0 p1)", "(walk hero p1 p2)", "(walk hero p2 p3)", "(walk hero p3 p4)"});
    return told_.thwarted ? world_->steps(told_.story).back() : "";
  }

  std::optional<TestWorld> world_;
  ThwartResult told_;
};

TEST_P(ForesightTest, TheBanditRobsWhereTheGuardIsNot) {
  stage("(at bandit den) (road den p3) (road den p2) (at guard p3)");
  EXPECT_EQ(blow(), "(rob bandit p2)");
  EXPECT_TRUE(told_.proven || GetParam());
  rules().foresight = false;
  EXPECT_EQ(blow(), "(rob bandit p3)");
}

TEST_P(ForesightTest, WithNowhereSafeThePlanIsUnopposed) {
  stage("(at bandit p3) (at guard p3)");
  EXPECT_EQ(blow(), "");
  EXPECT_TRUE(told_.proven || GetParam());
}

TEST_P(ForesightTest, OnlyAGoalThatRanksHigherDeters) {
  stage("(at bandit p3) (at guard p3)");
  rules().priorities.insert(rules().priorities.begin(), world_->pattern("bandit", "(rich ?self)"));
  EXPECT_EQ(blow(), "(rob bandit p3)");
  rules().priorities.clear();
  EXPECT_EQ(blow(), "(rob bandit p3)");
}

TEST_P(ForesightTest, AnAnswerThatCostsItsAgentTooMuchIsNotObvious) {
  stage("(at bandit p3) (at guard p3) (intends guard (not (rough guard)))");
  EXPECT_EQ(blow(), "");
  rules().priorities.push_back(world_->pattern("guard", "(not (rough ?self))"));
  EXPECT_EQ(blow(), "(rob bandit p3)");
}

TEST_P(ForesightTest, NobodyFearsAPlayersAnswer) {
  stage("(at bandit p3) (at guard p3)");
  world_->settings.companions = {world_->description().objects.find("guard").value()};
  EXPECT_EQ(blow(), "(rob bandit p3)");
}

TEST_P(ForesightTest, AWantedManDoesNotWalkPastTheGuard) {
  stage("(wanted bandit) (at bandit den) (road den gate) (road gate p3) (at guard gate)");
  EXPECT_EQ(blow(), "");
}

TEST_P(ForesightTest, ADangerThatIsThereAlreadyDetersOnlyThoseWhoCouldEscapeIt) {
  stage("(wanted bandit) (at bandit p3) (at guard p3)");
  EXPECT_NE(blow(), "(rob bandit p3)");
  stage("(wanted bandit) (at bandit p3) (at guard barracks) (lookout guard)");
  EXPECT_EQ(blow(), "(rob bandit p3)");
}

TEST_P(ForesightTest, TheBanditGoesByWhatHeBelieves) {
  stage("(at bandit p3) (at guard p3) (believes bandit (and (not (at guard p3)) (at guard barracks)))");
  EXPECT_EQ(blow(), "(rob bandit p3)");
  stage("(at bandit p3) (at guard barracks) (believes bandit (and (at guard p3) (not (at guard barracks))))");
  EXPECT_EQ(blow(), "");
}

INSTANTIATE_TEST_SUITE_P(WholeAndInPart, ForesightTest, testing::Bool());

}  // namespace
}  // namespace agley::story
