#include "planner/pddl/formula_builder.hpp"
#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

TEST(Beliefs, StandWhereverWhatIsBelievedMay) {
  const Description world = market();
  for (const char* condition :
       {"(believes witch (raining))", "(believes witch (believes Goblin (not (alive witch))))",
        "(forall (?c - character) (believes ?c (or (raining) (> (gold ?c) 2))))",
        "(> (believes witch (+ (gold Goblin) 1)) (gold Goblin))", "(intends witch (believes Goblin (raining)))"}) {
    EXPECT_EQ(world.show(read_condition(world, condition)), condition);
  }
  const char* effect = "(believes witch (and (not (raining)) (when (alive witch) (increase (gold witch) 1))))";
  EXPECT_EQ(world.show(read_effect(world, effect)), effect);
  EXPECT_EQ(read_pattern(world, "(believes ?self ?anything)").kind, Kind::Believes);
}

TEST(Beliefs, AreFactsThatMayBeDenied) {
  const Description world =
      market("", "(:init (believes witch (not (alive Goblin))) (not (believes Goblin (raining))))");
  EXPECT_EQ(world.show(world.initial.back()), "(believes Goblin (not (raining)))");
  for (const char* fact : {"(believes witch (not (alive Goblin)))", "(believes witch (= (gold Goblin) 7))",
                           "(believes witch (and (raining) (believes Goblin (not (raining)))))"}) {
    EXPECT_EQ(world.show(read_fact(world, fact)), fact);
  }
  EXPECT_EQ(world.show(read_effect(world, "(not (believes witch (not (raining))))")), "(believes witch (raining))");
}

TEST(Beliefs, ThatSayNothingCertainAreRefused) {
  const Description world = market();
  const auto refusal = [&](const char* fact) { return refusal_of([&] { read_fact(world, fact); }); };
  EXPECT_THAT(refusal("(believes witch (or (raining) (alive witch)))"), HasSubstr(R"(without "or")"));
  EXPECT_THAT(refusal("(believes witch (not (= (gold witch) 2)))"), HasSubstr("a character is certain"));
  EXPECT_THAT(refusal("(believes witch (= (gold witch) 200))"), HasSubstr("outside the bounds"));
  EXPECT_THAT(refusal("(believes witch)"), HasSubstr("(believes CHARACTER FORMULA)"));
  EXPECT_THAT(refusal("(believes wicth (raining))"), HasSubstr(R"(did you mean "witch")"));
  EXPECT_THAT(refusal("(beleives witch (raining))"), HasSubstr(R"(did you mean "believes")"));
  EXPECT_THAT(refusal("(not (believes witch (and (raining) (alive witch))))"), HasSubstr("takes one fact"));
  EXPECT_THAT(complaints("", "(:init (believes witch (raining)) (believes witch (not (raining))))"),
              ElementsAre("error: (raining) as witch believes it was already set to true"));
}

TEST(Beliefs, LeaveADomainItsOwnPredicate) {
  const Description own = market("(:predicates (believes ?a ?b - character))", "(:init (believes witch Goblin))");
  EXPECT_EQ(own.initial.back().kind, Kind::Atom);
  EXPECT_EQ(read_condition(own, "(believes witch (believes Goblin witch))").parts.at(1).kind, Kind::Atom);

  const Description declared = market("(:predicates (believes ?a - character ?what - expression))");
  EXPECT_FALSE(declared.predicates.find("believes"));
}

TEST(Observers, HaveTheSlotAfterTheParameters) {
  const Description world = market(
      "(:action shout :observers (?o - character) (at ?o ?p) :parameters (?c - character ?p - place) :agents (?c))");
  const Observers& observers = world.actions[*world.actions.find("shout")].observers.value();
  EXPECT_EQ(observers.who.slot, 2);
  EXPECT_EQ(world.show(observers.condition), "(at ?2 ?1)");
}

TEST(Observers, NeedOneVariableAndOneCondition) {
  EXPECT_THAT(complaints("(:action a :observers (raining))"), ElementsAre(HasSubstr("(?o - TYPE) CONDITION")));
  EXPECT_THAT(complaints("(:action a :observers (?a ?b) (raining))"), ElementsAre(HasSubstr("one variable")));
  EXPECT_THAT(complaints("(:action a :observers (?o) (raining) :effect (alive ?o))"),
              ElementsAre(HasSubstr(R"(unknown variable "?o")")));
}

}  // namespace
}  // namespace agley::pddl
