#include <gmock/gmock.h>

#include "planner/text/narrator.hpp"
#include "planner/world/world.hpp"

namespace agley::text {
namespace {

constexpr std::string_view kWatchDomain = R"(
(define (domain watch) (:types person place)
  (:predicates (at ?who - person ?place - place) (jailed ?who - person))
  (:functions (home ?who - person) - place (boss ?who - person) (mayor) - person (gold ?who - person) - integer)
  (:action go :parameters (?who - person ?to - place) :agents (?who) :effect (at ?who ?to))
  (:action meet :parameters (?who ?other - person) :agents (?who ?other) :effect (assign (boss ?who) ?other))))";

constexpr std::string_view kWatchProblem = R"(
(define (problem night) (:domain watch) (:objects guard thief maid - person mill inn - place)
  (:init (intends guard (jailed thief)) (intends maid (believes guard (at thief mill)))) (:goal (jailed thief))))";

constexpr std::string_view kWatchText = R"json({
  "names": {"object": "the {name}", "maid": {"pronoun": "she"}},
  "actions": {"go": "{who} [go] to {to}"},
  "functions": {"home": "{who} [live] at {value}", "boss": "{who's} master"}})json";

class Thoughts : public ::testing::Test {
 protected:
  static std::shared_ptr<const pddl::Source> file_of(std::string_view text) {
    return std::make_shared<pddl::Source>(pddl::Source{"f", std::string(text)});
  }

  pddl::ObjectId object(std::string_view name) const { return now.description().objects.find(name).value(); }
  pddl::Formula formula(std::string_view text) const { return pddl::read_condition(now.description(), text); }
  std::string goal(std::string_view text) const { return narrator.goal(*now.symbols, formula(text)).text; }

  Text thinking(std::string_view who, std::string_view step, std::initializer_list<std::string_view> facts) const {
    std::vector<pddl::Formula> mistaken;
    for (const std::string_view fact : facts) mistaken.push_back(formula(fact));
    return narrator.thinking(now, now.symbols->action(pddl::read_call(now.description(), step)), object(who), mistaken);
  }

  pddl::Diagnostics diagnostics;
  world::World world{pddl::read_description(file_of(kWatchDomain), file_of(kWatchProblem), diagnostics)};
  world::Situation now = world.start();
  Narrator narrator{world.description(), json::File(file_of(kWatchText), diagnostics).root()};
};

TEST_F(Thoughts, TellBeliefs) {
  EXPECT_THAT(diagnostics, ::testing::IsEmpty());
  EXPECT_EQ(goal("(believes guard (not (jailed thief)))"), "The guard believes that the thief is not jailed.");
  EXPECT_EQ(goal("(not (believes maid (believes guard (jailed thief))))"),
            "The maid does not believe that the guard believes that the thief is jailed.");
  EXPECT_EQ(goal("(> (believes guard (gold thief)) 3)"), "The thief's gold as the guard sees it is more than 3.");
  EXPECT_EQ(narrator.reason(*now.symbols, now.intentions(object("maid")).at(0)).text,
            "The maid wants the guard to believe that the thief is at the mill.");
}

TEST_F(Thoughts, SayWhatIsTakenForGranted) {
  const Text walk = thinking("guard", "(go guard mill)", {"(at thief mill)"});
  EXPECT_EQ(walk.text, "The guard goes to the mill, thinking that the thief is there.");
  EXPECT_EQ(walk.key, "thinking");
  EXPECT_EQ(walk.args.back().second, "(at thief mill)");
  EXPECT_EQ(thinking("maid", "(go maid mill)", {"(at thief inn)", "(not (jailed maid))", "(at guard mill)"}).text,
            "The maid goes to the mill, thinking that the thief is at the inn, she is not jailed and the guard is at "
            "the mill.");
  EXPECT_EQ(thinking("maid", "(meet guard maid)", {"(jailed thief)"}).text,
            "The guard meets the maid. The maid thinks that the thief is jailed.");
  const std::vector mistaken{formula("(at thief mill)")};
  EXPECT_EQ(narrator.reason(*now.symbols, now.intentions(object("guard")).at(0), mistaken).text,
            "The guard wants the thief to be jailed, thinking that the thief is at the mill.");
}

TEST_F(Thoughts, TellObjectFluents) {
  EXPECT_EQ(goal("(= (home maid) inn)"), "The maid lives at the inn.");
  EXPECT_EQ(goal("(= (home maid) undefined)"), "The maid does not live at any place.");
  EXPECT_EQ(goal("(not (= (boss maid) guard))"), "The maid's master is not the guard.");
  EXPECT_EQ(goal("(= (mayor) guard)"), "The mayor is the guard.");
  EXPECT_EQ(goal("(at (boss maid) (home (mayor)))"), "The maid's master is at the mayor's home.");
}

}  // namespace
}  // namespace agley::text
