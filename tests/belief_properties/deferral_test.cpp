// Minds that are worked out only when they are read.
#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "planner/pddl/reader.hpp"
#include "planner/world/world.hpp"

namespace agley::belief_properties {
namespace {

// Nobody but its agent sees a step. Ann and Bob always know the count, and the flag flaps for ever in a windy mind.
world::Situation start_of_counting(const std::string& facts) {
  const auto source = [](const std::string& text) {
    return std::make_shared<pddl::Source>(pddl::Source{"test", text});
  };
  pddl::Diagnostics warnings;
  const auto domain = source(R"((define (domain counting) (:types person) (:constants hero ann bob - person)
    (:predicates (windy) (flag)) (:functions (count) - integer)
    (:action count :parameters (?who - person) :agents (?who) :observers (?o - person) (= ?o ?who)
      :effect (increase (count) 1))
    (:axiom :vars (?who - person) :context (< (believes ?who (count)) (count))
      :implies (believes ?who (increase (count) 1)))
    (:axiom :context (and (windy) (> (count) 0) (flag)) :implies (not (flag)))
    (:axiom :context (and (windy) (> (count) 0) (not (flag))) :implies (flag))))");
  const auto problem = source("(define (problem p) (:domain counting) (:init " + facts + ") (:goal (flag)))");
  return world::World(pddl::read_description(domain, problem, warnings)).start();
}

world::Action count_of_hero(const world::Situation& situation) {
  return situation.symbols->action(pddl::read_call(situation.description(), "(count hero)"));
}

bool holds_in(const world::Situation& situation, const std::string& condition) {
  return situation.holds(pddl::read_condition(situation.description(), condition));
}

TEST(DeferredMinds, OneMindIsReadWithoutWorkingOutAnother) {
  world::Situation now = start_of_counting("(believes bob (windy))");
  now.apply(count_of_hero(now));
  EXPECT_TRUE(holds_in(now, "(= (believes ann (count)) 1)"));
  EXPECT_THAT([&] { now.settle_minds(); }, testing::ThrowsMessage<world::UnsettledAxioms>(
                                               testing::StartsWith("after the step (count hero), the axioms never")));
}

TEST(DeferredMinds, AMindCatchesUpOnMoreStepsThanAStackCouldHold) {
  constexpr std::size_t kSteps = 1000;
  world::Situation now = start_of_counting("");
  for (std::size_t step = 0; step < kSteps; ++step) now.apply(count_of_hero(now));
  EXPECT_LT(now.state.steps_behind(), kSteps / 4);
  EXPECT_TRUE(holds_in(now, "(= (believes ann (believes bob (count))) 1000)"));
}

}  // namespace
}  // namespace agley::belief_properties
