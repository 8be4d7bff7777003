#include <gmock/gmock.h>

#include "planner/text/narrator.hpp"
#include "planner/world/world.hpp"

namespace agley::text {
namespace {

std::string guessed_step(const std::string& name, const std::string& parameters, const std::string& arguments,
                         const std::string& agents = "?a") {
  const std::string domain =
      "(define (domain d) (:types person item place) (:constants Cy - person) (:predicates (done))"
      "(:action idle :parameters (?a - person) :agents (?a) :effect (done))"
      "(:action " +
      name + " :parameters (?a - person " + parameters + ") :agents (" + agents + ") :effect (done)))";
  const std::string problem =
      "(define (problem p) (:domain d) (:objects Ada Bo - person dirk coin - item yard inn - place) (:init) (:goal "
      "(done)))";
  pddl::Diagnostics warnings;
  const world::World world(pddl::read_description(std::make_shared<pddl::Source>(pddl::Source{"d", domain}),
                                                  std::make_shared<pddl::Source>(pddl::Source{"p", problem}),
                                                  warnings));
  const pddl::Call call = pddl::read_call(world.description(), "(" + name + " Ada " + arguments + ")");
  return Narrator().step(world.start(), world.symbols().action(call)).text;
}

TEST(GuessedSteps, ReadAsSentences) {
  EXPECT_EQ(guessed_step("stab", "?w - item ?victim - person", "dirk Bo"), "Ada stabs Bo with dirk.");
  EXPECT_EQ(guessed_step("stab", "?l - place ?w - item ?b - person", "yard dirk Bo"),
            "Ada stabs Bo with dirk at yard.");
  EXPECT_EQ(guessed_step("give", "?b - person ?i - item", "Bo coin"), "Ada gives coin to Bo.");
  EXPECT_EQ(guessed_step("steal", "?victim - person ?i - item", "Bo coin"), "Ada steals coin from Bo.");
  EXPECT_EQ(guessed_step("rob", "?b - person ?i ?j - item", "Bo coin dirk"), "Ada robs Bo of coin and dirk.");
  EXPECT_EQ(guessed_step("buy", "?i - item ?seller - person ?payment - item", "dirk Bo coin"),
            "Ada buys dirk from Bo with coin.");
  EXPECT_EQ(guessed_step("walk", "?x ?y - place", "yard inn"), "Ada walks from yard to inn.");
  EXPECT_EQ(guessed_step("enter", "?l - place", "inn"), "Ada enters inn.");
  EXPECT_EQ(guessed_step("sleep", "?l - place", "inn"), "Ada sleeps at inn.");
  EXPECT_EQ(guessed_step("talk-to", "?b - person", "Bo"), "Ada talks to Bo.");
  EXPECT_EQ(guessed_step("whisper", "?b - person ?i - item", "Bo coin"), "Ada whispers to Bo about coin.");
  EXPECT_EQ(guessed_step("pick-up", "?i - item", "coin"), "Ada picks up coin.");
  EXPECT_EQ(guessed_step("faint", "", "", ""), "Ada faints.");
  EXPECT_EQ(guessed_step("arrest", "", "", "Cy"), "Cy arrests Ada.");
}

}  // namespace
}  // namespace agley::text
