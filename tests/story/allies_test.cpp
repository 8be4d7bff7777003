// What makes an ally, and what it plainly stops. Each case is tried whole, and as a world too large to ground.
#include <fmt/core.h>

#include "tests/story/fixture.hpp"

namespace agley::story {
namespace {

using testing::Contains;
using testing::ElementsAre;

const std::string kRoadToMarket = R"(
  (:types guard - person place item)
  (:predicates (at ?who - person ?where - place) (road ?from ?to - place) (has ?who - person ?what - item)
               (wanted ?who - person) (jailed ?who - person) (down ?who - person) (strong ?who - person)
               (sly ?who - person) (brawler ?who - person) (sold ?what - item) (market ?where - place))
  (:action walk :parameters (?who - person ?from ?to - place) :agents (?who)
    :precondition (and (at ?who ?from) (road ?from ?to) (not (jailed ?who)) (not (down ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))
  (:action arrest :parameters (?guard - guard ?who - person ?here - place) :agents (?guard)
    :precondition (and (at ?guard ?here) (at ?who ?here) (wanted ?who) (not (down ?guard)))
    :effect (jailed ?who))
  (:action floor :parameters (?who ?victim - person ?here - place) :agents (?who)
    :precondition (and (strong ?who) (at ?who ?here) (at ?victim ?here) (not (= ?who ?victim)) (not (down ?who)))
    :effect (and (down ?victim) (brawler ?who)))
  (:action filch :parameters (?who - person ?what - item ?victim - person ?here - place) :agents (?who)
    :precondition (and (sly ?who) (at ?who ?here) (at ?victim ?here) (has ?victim ?what) (not (down ?who)))
    :effect (and (not (has ?victim ?what)) (has ?who ?what)))
  (:action sell :parameters (?who - person ?what - item ?here - place) :agents (?who)
    :precondition (and (at ?who ?here) (market ?here) (has ?who ?what))
    :effect (and (not (has ?who ?what)) (sold ?what))))";

const std::string kHunt = "(wanted hero) (at guard p2) (intends guard (jailed hero)) ";
const std::string kFriend = "(strong ann) (intends ann (not (jailed hero))) ";
const std::string kPickpocket = "(sly bo) (at bo p3) (intends bo (has bo ring)) ";

class AlliesTest : public testing::TestWithParam<bool> {
 protected:
  // The hero walks from p0 to the market at p4, and sells the ring. The road goes on to p8.
  void stage(const std::string& facts, const std::string& goal = "(jailed hero)") {
    std::string roads;
    for (int place = 0; place < 8; ++place) roads += fmt::format("(road p{0} p{1}) (road p{1} p{0})", place, place + 1);
    world_.emplace(
        kRoadToMarket,
        fmt::format(
            "(:objects hero ann bo - person guard sergeant - guard p0 p1 p2 p3 p4 p5 p6 p7 p8 - place ring - item)"
            "(:init {} (at hero p0) (has hero ring) (market p4) {}) (:goal {})",
            roads, facts, goal));
    settings().believability = {.no_detours = true, .allies = true};
    settings().direction.max_steps_each = 2;
    const std::array<pddl::Variable, 2> roles{{{.name = "?player", .slot = 0}, {.name = "?actor", .slot = 1}}};
    settings().witness = pddl::read_condition(world_->description(),
                                              "(exists (?p - place) (and (at ?player ?p) (at ?actor ?p)))", roles);
    if (goal == "(or)") settings().direction.thwart = Thwart::Plan;
    if (GetParam()) settings().believability.rules_at_first = 0;
    settings().is_large = GetParam();
  }

  StorySettings& settings() { return world_->settings; }

  ThwartResult tell() {
    start_ = world_->start();
    const Texts plan{"(walk hero p0 p1)", "(walk hero p1 p2)", "(walk hero p2 p3)", "(walk hero p3 p4)",
                     "(sell hero ring p4)"};
    search::Budget budget;
    return thwart(start_, settings(), read_player_plan(start_, settings(), plan), world_->description().goal, budget);
  }

  Texts rescue_in(const ThwartResult& result) const {
    Texts steps;
    for (const Step& step : result.story.steps) {
      if (step.prevents) steps.push_back(start_.symbols->text(step.action));
    }
    return steps;
  }

  std::optional<TestWorld> world_;
  world::Situation start_;
};

TEST_P(AlliesTest, AFriendFloorsTheGuardInThePlayersSight) {
  stage(kHunt + kFriend + "(at ann p2) (road p2 p4)");
  const ThwartResult result = tell();
  EXPECT_FALSE(result.thwarted);
  EXPECT_EQ(result.proven, !GetParam());
  EXPECT_EQ(result.rank.plan_executed, 5);
  ASSERT_THAT(rescue_in(result), Contains(testing::StartsWith("(floor ann guard")));
  const auto conflict =
      std::ranges::find_if(result.story.conflicts, [](const Conflict& each) { return each.intended.has_value(); });
  ASSERT_NE(conflict, result.story.conflicts.end());
  const Step& step = result.story.steps[conflict->step];
  EXPECT_TRUE(step.witnessed);
  EXPECT_EQ(step.prevents, conflict->blocked);
  EXPECT_EQ(start_.symbols->text(step.reasons.at(0).goal), "(not (jailed hero))");
}

TEST_P(AlliesTest, AFriendComesOneStepButNoFurther) {
  stage(
      "(wanted hero) (at guard p8) (road p8 p3) (intends guard (jailed hero)) (at ann p5) (road p5 p1) (road p5 p2) "
      "(road p5 p3)" +
      kFriend);
  EXPECT_THAT(rescue_in(tell()), ElementsAre(testing::StartsWith("(walk ann p5"), testing::StartsWith("(floor ann")));
  settings().direction.max_steps_each = 1;
  EXPECT_TRUE(tell().thwarted);
  stage(kHunt + kFriend + "(at ann p6)");
  EXPECT_TRUE(tell().thwarted);
}

TEST_P(AlliesTest, TheGuardStrikesWhereTheFriendCannotReach) {
  stage(kHunt + kFriend + "(at ann p4)");
  const ThwartResult result = tell();
  ASSERT_TRUE(result.thwarted);
  EXPECT_LE(result.rank.plan_executed, 2);
}

TEST_P(AlliesTest, WhoeverWantsThePlanToSucceedIsAnAlly) {
  for (const char* wish : {"(intends ann (at hero p4))", "(intends ann (sold ring))"}) {
    stage(kPickpocket + "(at ann p3) (road p3 p1) (strong ann)" + wish, "(or)");
    EXPECT_EQ(tell().thwarted, std::string(wish) == "(intends ann (at hero p4))") << "the theft only stops the sale";
  }
  stage(kHunt + "(at ann p2) (road p2 p4) (strong ann) (intends ann (sold ring))");
  EXPECT_TRUE(has_rescue(tell().story));
}

TEST_P(AlliesTest, NobodyElseStepsIn) {
  for (const char* ann :
       {"(strong ann)", "(intends ann (not (jailed hero)))", "(strong ann) (intends ann (not (jailed bo)))"}) {
    stage("(wanted hero) (at guard p1) (at ann p1) (road p1 p3) (road p1 p4) (intends guard (jailed hero))" +
          std::string(ann));
    EXPECT_TRUE(tell().thwarted) << ann;
  }
}

TEST_P(AlliesTest, AFriendGivesUpOnlyAGoalThatItRanksLower) {
  stage(kHunt + kFriend + "(at ann p2) (road p2 p4) (intends ann (not (brawler ann)))");
  EXPECT_TRUE(tell().thwarted);
  settings().believability.priorities = {world_->pattern("ann", "(not (jailed hero))")};
  EXPECT_TRUE(has_rescue(tell().story));
}

TEST_P(AlliesTest, OneFriendDoesNotPlainlyStopTwoGuards) {
  stage(kHunt + kFriend + "(at ann p2) (road p2 p4) (at sergeant p2) (intends sergeant (jailed hero))");
  const ThwartResult result = tell();
  EXPECT_TRUE(result.thwarted || !result.proven);
  EXPECT_TRUE(result.thwarted || GetParam());
}

TEST_P(AlliesTest, ACompanionActsOnlyAsThePlanSays) {
  stage(kHunt + kFriend + "(at ann p2) (road p2 p4)");
  settings().companions = {world_->description().objects.find("ann").value()};
  EXPECT_TRUE(tell().thwarted);
}

TEST_P(AlliesTest, APickpocketSpoilsTheSale) {
  stage(kPickpocket, "(or)");
  const ThwartResult result = tell();
  ASSERT_TRUE(result.thwarted);
  EXPECT_EQ(result.proven, !GetParam());
  EXPECT_EQ(result.rank.goals_achieved, 1);
  EXPECT_EQ(result.rank.plan_executed, 4);
  EXPECT_TRUE(!result.proven || result.rank.length == 5);
  ASSERT_EQ(result.story.conflicts.size(), 1);
  EXPECT_EQ(result.story.conflicts[0].plan_index, 4);
  EXPECT_EQ(result.story.conflicts[0].fact, "(has hero ring)");
}

INSTANTIATE_TEST_SUITE_P(WholeAndInPart, AlliesTest, testing::Bool());

}  // namespace
}  // namespace agley::story
