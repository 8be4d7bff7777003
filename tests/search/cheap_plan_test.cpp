// A clock makes every route a different state, and a relaxed plan takes any one sale for enough.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "planner/pddl/clock.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/search/planner.hpp"
#include "planner/world/world.hpp"

namespace agley::search {
namespace {

// A street of twelve stalls. Each but the last has a trifle, and they are worth too little even together.
Plan plan_at_the_fair(const std::string& goal, std::int64_t nodes) {
  std::string objects;
  std::string init = "(at p0) (= (worth p11) 30)";
  for (int place = 0; place < 12; ++place) {
    objects += fmt::format(" p{}", place);
    if (place > 0) init += fmt::format("(road p{0} p{1}) (road p{1} p{0}) (= (worth p{0}) 1)", place - 1, place);
  }
  const auto source = [](const std::string& text) {
    return std::make_shared<pddl::Source>(pddl::Source{"test", text});
  };
  pddl::Diagnostics warnings;
  pddl::Description description = pddl::read_description(
      source(R"((define (domain fair) (:types place)
        (:predicates (at ?p - place) (road ?a ?b - place) (sold ?p - place))
        (:functions (purse) (worth ?p - place) (clock) - integer)
        (:action walk :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b))
          :effect (and (not (at ?a)) (at ?b) (increase (clock) 1)))
        (:action sell :parameters (?p - place) :precondition (and (at ?p) (not (sold ?p)))
          :effect (and (sold ?p) (increase (purse) (worth ?p)) (increase (clock) 1)))))"),
      source(fmt::format("(define (problem p) (:domain fair) (:objects {} - place) (:init {}) (:goal {}))", objects,
                         init, goal)),
      warnings);
  description.functions[description.functions.find(pddl::kClock).value()].is_meter = true;
  const world::Situation start = world::World(description).start();
  Budget budget(nodes);
  const Plan plan = Planner(start, std::nullopt).plan(description.goal, budget, {}, Optimality::Cheap);
  EXPECT_EQ(reaches(start, plan.steps, description.goal), plan.outcome == Outcome::Solved);
  return plan;
}

TEST(CheapPlan, GoesStraightForTheSaleThatIsEnough) {
  const Plan plan = plan_at_the_fair("(>= (purse) 25)", 200);
  EXPECT_EQ(plan.outcome, Outcome::Solved);
  EXPECT_EQ(plan.steps.size(), 12U);
}

TEST(CheapPlan, StillFindsAPlanThatMustLetTimePass) {
  const Plan plan = plan_at_the_fair("(and (at p0) (= (purse) 0) (>= (clock) 26))", 100'000);
  EXPECT_EQ(plan.outcome, Outcome::Solved);
  EXPECT_GE(plan.steps.size(), 26U);
}

}  // namespace
}  // namespace agley::search
