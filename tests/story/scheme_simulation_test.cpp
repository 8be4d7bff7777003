// Stories that a world too large to ground whole must still find, when characters know only what they witness.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "planner/story/thwart.hpp"

namespace agley::story {
namespace {

using testing::Contains;
using testing::ElementsAre;

const std::string kWatchedLane = R"((define (domain lane)
  (:types guard - person place thing)
  (:predicates (at ?who - person ?where - place) (road ?from ?to - place) (lies ?what - thing ?where - place)
               (has ?who - person ?what - thing) (thief ?who - person) (gossip ?who - person) (caught ?who - person)
               (rough ?who - person) (idle))
  (:action wait :parameters (?who - person) :agents (?who) :effect (idle))
  (:action walk :parameters (?who - person ?from ?to - place) :agents (?who)
    :precondition (and (at ?who ?from) (road ?from ?to) (not (caught ?who)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))
  (:action take :parameters (?who - person ?what - thing ?here - place) :agents (?who)
    :precondition (and (at ?who ?here) (lies ?what ?here))
    :effect (and (not (lies ?what ?here)) (has ?who ?what) (thief ?who)))
  (:action rob :parameters (?who ?victim - person ?what - thing ?here - place) :agents (?who)
    :precondition (and (rough ?who) (at ?who ?here) (at ?victim ?here) (has ?victim ?what))
    :effect (and (not (has ?victim ?what)) (has ?who ?what) (caught ?victim)))
  (:action tell :parameters (?who ?culprit - person ?guard - guard ?here - place) :agents (?who)
    :precondition (and (gossip ?who) (at ?who ?here) (at ?guard ?here) (thief ?culprit))
    :effect (believes ?guard (thief ?culprit)))
  (:action mislead :parameters (?who ?dupe ?other - person ?here ?claim - place) :agents (?who)
    :precondition (and (at ?who ?here) (at ?dupe ?here))
    :effect (believes ?dupe (at ?other ?claim)))
  (:action arrest :parameters (?guard - guard ?culprit - person ?here - place) :agents (?guard)
    :precondition (and (at ?guard ?here) (at ?culprit ?here) (thief ?culprit))
    :effect (caught ?culprit))
  (:axiom :vars (?guard - guard) :context (thief hero) :implies (intends ?guard (caught hero)))
  (:axiom :vars (?who - person ?guard - guard) :context (and (gossip ?who) (thief hero))
    :implies (intends ?who (believes ?guard (thief hero))))))";

struct Told {
  bool thwarted = false;
  std::uint32_t plan_executed = 0;
  std::vector<std::string> others;    // their steps
  std::vector<std::string> mistaken;  // in all their reasons
};

// A lane of ten places, with the hero at p0, a ring at p2, and a crowd at p9.
Told tell_in_lane(const std::string& facts, const std::vector<std::string>& plan, std::uint64_t seed = 0) {
  std::string objects = "hero maid villain - person guard - guard ring - thing";
  std::string init = "(at hero p0) (lies ring p2) (gossip maid) (rough villain)";
  for (int place = 0; place < 10; ++place) {
    objects += fmt::format(" p{0} - place extra{0} - person", place);
    init += fmt::format("(at extra{} p9)", place);
    if (place > 0) init += fmt::format("(road p{0} p{1}) (road p{1} p{0})", place - 1, place);
  }
  const auto source = [](const std::string& text) {
    return std::make_shared<pddl::Source>(pddl::Source{"test", text});
  };
  pddl::Diagnostics warnings;
  pddl::Description description = pddl::read_description(
      source(kWatchedLane),
      source(fmt::format("(define (problem p) (:domain lane) (:objects {}) (:init {} {}) (:goal (caught hero)))",
                         objects, init, facts)),
      warnings);
  const std::vector<pddl::Variable> roles{{.name = "?player", .slot = 0}, {.name = "?actor", .slot = 1}};
  description.witness =
      pddl::read_condition(description, "(exists (?l - place) (and (at ?player ?l) (at ?actor ?l)))", roles);
  const StorySettings settings{.player = description.objects.find("hero").value(),
                               .witness = description.witness,
                               .believability = {.no_detours = true, .rules_at_first = 0},
                               .direction = {.max_steps_each = 2, .variety = seed == 0 ? 0.0 : 1.0},
                               .seed = seed,
                               .is_large = true};
  const world::Situation start = world::World(description).start();
  search::Budget budget;
  const ThwartResult result =
      thwart(start, settings, read_player_plan(start, settings, plan), description.goal, budget);

  Told told{result.thwarted, result.rank.plan_executed};
  for (const Step& step : result.story.steps) {
    EXPECT_TRUE(step.before.can_run(step.action));
    if (step.by_player) continue;
    EXPECT_TRUE(step.before.believed_by(step.reasons.at(0).character).can_run(step.action));
    told.others.push_back(start.symbols->text(step.action));
    for (const pddl::Formula& mistake : step.mistaken.at(0)) told.mistaken.push_back(description.show(mistake));
  }
  return told;
}

const std::vector<std::string> kFetchTheRing{"(walk hero p0 p1)", "(walk hero p1 p2)", "(take hero ring p2)",
                                             "(walk hero p2 p1)", "(walk hero p1 p0)", "(wait hero)",
                                             "(wait hero)",       "(wait hero)"};

TEST(SchemeSimulation, NobodyHuntsAThiefWhomNobodySaw) {
  EXPECT_FALSE(tell_in_lane("(at guard p4) (at maid p5) (at villain p6)", kFetchTheRing).thwarted);
}

TEST(SchemeSimulation, ARivalWhoComesForTheSameThingSeesItTakenAndGivesChase) {
  const Told told = tell_in_lane("(at villain p5) (intends villain (has villain ring))", kFetchTheRing);
  EXPECT_EQ(told.plan_executed, 6U);
  EXPECT_THAT(told.others, ElementsAre("(walk villain p5 p4)", "(walk villain p4 p3)", "(walk villain p3 p2)",
                                       "(walk villain p2 p1)", "(walk villain p1 p0)", "(rob villain hero ring p0)"));
}

TEST(SchemeSimulation, ARivalWhoComesTooLateLearnsNothing) {
  EXPECT_FALSE(tell_in_lane("(at villain p8) (intends villain (has villain ring))", kFetchTheRing).thwarted);
}

TEST(SchemeSimulation, AWitnessTellsAGuardWhoLooksWhereHeLastKnewTheThiefToBe) {
  const Told told = tell_in_lane("(at maid p2) (at guard p3)", kFetchTheRing);
  EXPECT_TRUE(told.thwarted);
  EXPECT_THAT(told.others, Contains("(tell maid hero guard p3)"));
  EXPECT_THAT(told.others, Contains("(arrest guard hero p0)"));
}

TEST(SchemeSimulation, AWitnessMayBeThereOnAnErrand) {
  const Told told = tell_in_lane("(at maid p4) (intends maid (at maid p2)) (at guard p3)", kFetchTheRing);
  EXPECT_TRUE(told.thwarted);
  EXPECT_THAT(told.others, Contains("(walk maid p3 p2)"));
}

TEST(SchemeSimulation, AGuardWhoIsWrongAboutWhereMayStillMeetTheThief) {
  const Told told = tell_in_lane("(thief hero) (at guard p5)",
                                 {"(walk hero p0 p1)", "(walk hero p1 p2)", "(walk hero p2 p3)", "(wait hero)"});
  EXPECT_TRUE(told.thwarted);
  EXPECT_THAT(told.mistaken, Contains("(at hero p0)"));
}

TEST(SchemeSimulation, WithVarietySeedsBringOutEveryoneWhoCouldStrike) {
  const std::string rivals = "(at guard p2) (at villain p2) (intends villain (has villain ring))";
  std::set<std::string> blows;
  for (std::uint64_t seed = 1; seed <= 16; ++seed) {
    const Told told = tell_in_lane(rivals, kFetchTheRing, seed);
    ASSERT_TRUE(told.thwarted);
    blows.insert(told.others.back().substr(0, told.others.back().find(" hero")));
  }
  EXPECT_THAT(blows, ElementsAre("(arrest guard", "(rob villain"));
}

}  // namespace
}  // namespace agley::story
