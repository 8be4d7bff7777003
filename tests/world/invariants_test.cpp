#include <gmock/gmock.h>

#include "planner/world/world.hpp"

namespace agley::world {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

World market(const std::string& actions, const std::string& init = "") {
  const auto source = [](const std::string& text) {
    return std::make_shared<pddl::Source>(pddl::Source{"test", text});
  };
  pddl::Diagnostics warnings;
  return World(pddl::read_description(
      source(R"((define (domain d) (:types person item - thing coin - item place)
        (:predicates (at ?t - thing ?l - place) (has ?p - person ?i - item) (open ?l - place) (locked ?l - place)
                     (forgeable ?c - coin) (here ?p - person))
        (:functions (gold ?p - person) - (integer 0 9) (price ?i - item))
        (:derived (here ?p - person) (at ?p inn))
        (:action walk :parameters (?p - person ?a ?b - place) :precondition (at ?p ?a)
          :effect (and (not (at ?p ?a)) (at ?p ?b) (decrease (gold ?p) 1)))
        (:action take :parameters (?p - person ?i - item ?l - place) :precondition (and (at ?p ?l) (at ?i ?l))
          :effect (and (not (at ?i ?l)) (has ?p ?i)))
        (:action unlock :parameters (?l - place) :precondition (locked ?l) :effect (and (not (locked ?l)) (open ?l))))" +
             actions + ")"),
      source("(define (problem p) (:domain d) (:objects ann bo - person ring cup - item penny dime - coin "
             "inn road - place) (:init (at ann inn) (at bo road) (at ring inn) (locked inn) (= (gold ann) 2) " +
             init + ") (:goal (and)))"),
      warnings));
}

std::vector<std::string> rivals_of(const World& world, const std::string& fact) {
  const Symbols& symbols = world.symbols();
  std::vector<std::string> texts;
  for (const Atom& pattern : symbols.exclusive_with(symbols.atom(pddl::read_fact(world.description(), fact)))) {
    std::string& text = texts.emplace_back(world.description().predicates[index_of(pattern.head)].name);
    for (const Value value : pattern.arguments) text += " " + (value == kUnbound ? "*" : symbols.text(value));
  }
  return texts;
}

std::string refused_at(const World& world, const StateEdit& edit) {
  try {
    world.situate(edit);
  } catch (const Refusal& refusal) {
    return refusal.where + ": " + refusal.what();
  }
  return "";
}

TEST(Invariants, SpanPredicates) {
  const World world = market("");
  EXPECT_THAT(rivals_of(world, "(has bo ring)"), UnorderedElementsAre("at ring *", "has * ring"));
  EXPECT_THAT(rivals_of(world, "(at ann road)"), testing::Contains("at ann *"));
  EXPECT_THAT(rivals_of(world, "(locked road)"), UnorderedElementsAre("open road"));
}

TEST(Invariants, HoldForTheObjectsThatNoRuleDuplicates) {
  const World world =
      market("(:action forge :parameters (?p - person ?c - coin) :precondition (forgeable ?c) :effect (has ?p ?c))",
             "(forgeable penny)");
  EXPECT_THAT(rivals_of(world, "(has bo penny)"), testing::Not(testing::Contains("has * penny")));
  EXPECT_THAT(rivals_of(world, "(has bo dime)"), UnorderedElementsAre("at dime *", "has * dime"));
}

TEST(Invariants, SurviveSwapsSweepsAndBranches) {
  const World world = market(R"(
    (:action swap :parameters (?p ?q - person ?i ?j - item) :precondition (and (has ?p ?i) (has ?q ?j))
      :effect (and (not (has ?p ?i)) (not (has ?q ?j)) (has ?p ?j) (has ?q ?i)))
    (:action drop-all :parameters (?p - person ?l - place)
      :effect (forall (?i - item) (when (has ?p ?i) (and (not (has ?p ?i)) (at ?i ?l)))))
    (:action summon :parameters (?p - person ?l - place)
      :effect (and (forall (?m - place) (when (not (= ?m ?l)) (not (at ?p ?m)))) (at ?p ?l)))
    (:action arrive :parameters (?p - person) :precondition (not (exists (?l - place) (at ?p ?l))) :effect (at ?p road))
    (:action flee :parameters (?p - person ?l - place) :precondition (at ?p ?l)
      :effect (and (not (at ?p ?l)) (when (open inn) (at ?p inn)) (when (not (open inn)) (at ?p road)))))");
  EXPECT_THAT(rivals_of(world, "(has bo ring)"), UnorderedElementsAre("at ring *", "has * ring"));
  EXPECT_THAT(rivals_of(world, "(at ann road)"), testing::Contains("at ann *"));
}

TEST(Invariants, FailWhereARuleOrTheStartMakesTwoTrue) {
  for (const std::string effect :
       {"(at ?p ?b)", "(and (not (at ?p ?a)) (at ?p ?b) (at ?p inn))", "(and (not (at ?p ?b)) (at ?p inn))",
        "(and (not (at ?p ?a)) (forall (?l - place) (at ?p ?l)))",
        "(and (when (open ?a) (not (at ?p ?a))) (at ?p ?b))"}) {
    const World world =
        market("(:action odd :parameters (?p - person ?a ?b - place) :precondition (at ?p ?a) :effect " + effect + ")");
    EXPECT_THAT(rivals_of(world, "(at ann road)"), IsEmpty()) << effect;
  }
  EXPECT_THAT(rivals_of(market("", "(at bo inn)"), "(at ann road)"), IsEmpty());
}

TEST(Set, DropsWhatItContradicts) {
  const World world = market("");
  const Situation now = world.situate({.objects = {{"cy", "person"}},
                                       .add = {"(at cy inn)"},
                                       .set = {"(at ann road)", "(has bo ring)", "(at cy road)", "(= (gold ann) 5)"}});
  EXPECT_THAT(now.facts(), UnorderedElementsAre("(at ann road)", "(at bo road)", "(at cy road)", "(has bo ring)",
                                                "(locked inn)", "(= (gold ann) 5)"));
  EXPECT_EQ(refused_at(world, {.set = {"(at ann road)", "(at ann inn)"}}),
            "/state/set/0: (at ann road) and (at ann inn) cannot both be true");
}

TEST(Effects, ApplyInOrderAndWithinBounds) {
  const World world = market("");
  const Situation now = world.situate({.set = {"(at bo inn)"},
                                       .effects = {"(forall (?p - person) (when (here ?p) (increase (gold ?p) 3)))",
                                                   "(increase (gold bo) (gold ann))", "(increase (gold bo) 3)"},
                                       .remove_objects = {"ann"}});
  EXPECT_THAT(now.facts(), testing::Contains("(= (gold bo) 9)"));
  EXPECT_THAT(now.facts(), testing::Each(testing::Not(testing::HasSubstr("ann"))));
  EXPECT_EQ(refused_at(world, {.effects = {"(open inn)", "(increase (gold ann) (price cup))"}}),
            "/state/effects/1: (price cup) has no value");
}

}  // namespace
}  // namespace agley::world
