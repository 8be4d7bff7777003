#include "planner/world/world.hpp"

#include <gmock/gmock.h>

#include "planner/world/limits.hpp"

namespace agley::world {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

World world_of(const std::string& domain, const std::string& problem) {
  const auto source = [](const std::string& text) {
    return std::make_shared<pddl::Source>(pddl::Source{"test", text});
  };
  pddl::Diagnostics warnings;
  return World(pddl::read_description(source("(define (domain d)\n" + domain + ")"),
                                      source("(define (problem p) (:domain d) " + problem + " (:goal (and)))"),
                                      warnings));
}

World ferry() {
  return world_of(R"(
    (:types person place)
    (:predicates (at ?p - person ?l - place) (route ?a ?b - place) (abroad ?p - person))
    (:functions (gold ?p - person) - (integer 0 9) (fare))
    (:derived (abroad ?p - person) (at ?p isle))
    (:action sail :parameters (?p - person ?a ?b - place) :agents (?p)
      :precondition (and (at ?p ?a) (route ?a ?b) (>= (gold ?p) (fare)))
      :effect (and (not (at ?p ?a)) (at ?p ?b) (decrease (gold ?p) (fare)))))",
                  "(:objects ann - person quay isle reef - place)"
                  "(:init (at ann quay) (route quay isle) (= (gold ann) 3) (= (fare) 2))");
}

std::vector<std::string> unmet_in(const Situation& situation, const std::string& action) {
  return situation.grounding->unmet(pddl::read_call(situation.grounding->description(), action), situation.state);
}

Refusal refusal_of(const World& world, const StateEdit& edit, const Deadline& deadline = {}) {
  try {
    world.situate(edit, deadline);
  } catch (const Refusal& refusal) {
    return refusal;
  }
  return {Refusal::Code::Cancelled, "", "it was not refused"};
}

TEST(Situate, KeepsTheWorldsGroundingForAStateThatItCovers) {
  const World world = ferry();
  const Situation moved = world.situate({.remove = {"(at ann quay)"}, .add = {"(AT  Ann isle)", "(= (gold ann) 7)"}});
  EXPECT_EQ(moved.grounding, world.start().grounding);
  EXPECT_THAT(moved.facts(), testing::IsSupersetOf({"(at ann isle)", "(abroad ann)", "(= (gold ann) 7)"}));
}

TEST(Situate, GroundsAgainForWhatNoActionChanges) {
  const World world = ferry();
  EXPECT_THAT(unmet_in(world.start(), "(sail ann quay reef)"), testing::ElementsAre("(route quay reef)"));
  EXPECT_THAT(unmet_in(world.situate({.add = {"(route quay reef)"}}), "(sail ann quay reef)"), testing::IsEmpty());
  EXPECT_THAT(unmet_in(world.situate({.remove = {"(route quay isle)"}}), "(sail ann quay isle)"),
              Contains("(route quay isle)"));
  EXPECT_THAT(unmet_in(world.situate({.add = {"(= (fare) 4)"}}), "(sail ann quay isle)"),
              Contains("(>= (gold ann) (fare))"));
}

TEST(Situate, SharesAGroundingBetweenRequestsThatDifferOnlyInChangingFacts) {
  const World world = ferry();
  EXPECT_EQ(world.situate({.add = {"(route isle reef)"}}).grounding,
            world.situate({.add = {"(route isle reef)", "(at ann isle)"}}).grounding);
}

TEST(Situate, TakesBackItsOwnFactsDerivedOnesIncluded) {
  const World world = ferry();
  StateEdit edit{.add = {"(at bob isle)"}, .objects = {{"bob", "person"}}};
  const std::vector<std::string> facts = world.situate(edit).facts();
  ASSERT_THAT(facts, Contains("(abroad bob)"));
  EXPECT_EQ(world.situate({.facts = facts, .objects = edit.objects}).facts(), facts);
  EXPECT_THAT(world.situate({.add = {"(abroad ann)"}}).facts(), Not(Contains("(abroad ann)")));
}

TEST(Situate, PointsAtWhatIsWrong) {
  const World world = ferry();
  EXPECT_EQ(refusal_of(world, {.add = {"(at ann isle)", "(at isle ann)"}}).where, "/state/add/1");
  EXPECT_EQ(refusal_of(world, {.add = {"(= (gold ann) 1)", "(= (gold ann) 2)"}}).where, "/state/add/1");
  EXPECT_EQ(refusal_of(world, {.objects = {{"a/b", "boat"}}}).where, "/state/objects/a~1b");
}

const std::string kFeast = R"(
  (:predicates (seated ?a ?b ?c ?d ?e))
  (:action seat :parameters (?a ?b ?c ?d ?e) :effect (seated ?a ?b ?c ?d ?e)))";

StateEdit guests(std::uint32_t count) {
  StateEdit edit;
  for (std::uint32_t guest = 0; guest < count; ++guest)
    edit.objects.emplace_back("g" + std::to_string(guest), "object");
  return edit;
}

TEST(Limits, NameTheActionThatBlewUp) {
  const Refusal refusal = refusal_of(world_of(kFeast, "(:objects ann)"), guests(100));
  EXPECT_EQ(refusal.code, Refusal::Code::TooLarge);
  EXPECT_THAT(refusal.what(), HasSubstr(R"("seat" takes the world past the limit)"));
}

TEST(Limits, CoverNewObjectsAndTheRequestsTime) {
  const World world = world_of(kFeast, "(:objects ann)");
  EXPECT_EQ(refusal_of(world, guests(kMaxNewObjects + 1)).where, "/state/objects");
  EXPECT_EQ(refusal_of(world, guests(9), {.time = Clock::now()}).code, Refusal::Code::OutOfTime);
}

TEST(Axioms, ThatNeverSettleAreAnErrorAtOneOfThem) {
  const std::string blinking = R"((:predicates (on) (powered))
    (:axiom :context (and (powered) (on)) :implies (not (on)))
    (:axiom :context (and (powered) (not (on))) :implies (on)))";
  EXPECT_THAT([&] { world_of(blinking, "(:init (powered))"); },
              testing::ThrowsMessage<pddl::InputError>(HasSubstr("still changes (on)")));
  EXPECT_THAT(refusal_of(world_of(blinking, ""), {.add = {"(powered)"}}).what(), HasSubstr("never settle"));
}

}  // namespace
}  // namespace agley::world
