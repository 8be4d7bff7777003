#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

class Fragments : public testing::Test {
 protected:
  std::string fact_refusal(const std::string& text) const {
    return refusal_of([&] { read_fact(world, text); });
  }
  std::string call_refusal(const std::string& text) const {
    return refusal_of([&] { read_call(world, text); });
  }
  std::string object_refusal(const std::string& name, const std::string& type) {
    return refusal_of([&] { declare_object(world, name, type); });
  }

  Description world = market("(:derived (wet) (raining))");
};

TEST_F(Fragments, Facts) {
  EXPECT_EQ(world.show(read_fact(world, " ( AT goblin\r\n square ) ; here")), "(at Goblin Square)");
  EXPECT_EQ(world.show(read_fact(world, "(= (gold witch) +100.00)")), "(= (gold witch) 100)");
  EXPECT_EQ(world.show(read_fact(world, "(intends witch (and (wet)))")), "(intends witch (and (wet)))");
}

TEST_F(Fragments, BadFactsGetMessagesThatStandAlone) {
  EXPECT_EQ(fact_refusal("(alive wicth)"), R"(unknown object "wicth"; did you mean "witch"?)");
  EXPECT_EQ(fact_refusal("(alive inn)"),
            R"(argument 1 of "alive" must be of type character, but "inn" is of type place)");
  EXPECT_EQ(fact_refusal("(alive witch"), "a \")\" is missing");
  EXPECT_EQ(fact_refusal("(alive witch))"), "there is one \")\" too many");
  EXPECT_EQ(fact_refusal("alive witch"), "expected \"(\" before \"alive\"");
  EXPECT_EQ(fact_refusal(""), "the text is empty");
  EXPECT_THAT(fact_refusal("(raining) (raining)"), HasSubstr("more follows"));
  EXPECT_THAT(fact_refusal("()"), HasSubstr("expected a fact"));
  EXPECT_THAT(fact_refusal("(not (raining))"), HasSubstr("a single fact"));
  EXPECT_EQ(world.show(read_fact(world, "(wet)")), "(wet)");
  EXPECT_THAT(fact_refusal("(= (gold witch) -1)"), HasSubstr("outside the bounds"));
  EXPECT_THAT(fact_refusal("(intends witch tonic)"), HasSubstr("the goal is a condition"));
  EXPECT_THAT(fact_refusal("(intends witch (alive inn))"), HasSubstr("must be of type character"));
}

TEST_F(Fragments, AnErrorHasItsPlaceInTheString) {
  try {
    read_fact(world, "(alive bob)");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(render(error.diagnostics().at(0)), "text:1:8: error: unknown object \"bob\"\n(alive bob)\n       ^");
  }
}

TEST_F(Fragments, ConditionsAndEffectsSeeTheirScope) {
  const std::vector<Variable> scope{{"?player", kObjectType, 0}, {"?actor", kObjectType, 1}};
  const Formula seen = read_condition(world, "(exists (?p - place) (at ?ACTOR ?p))", scope);
  EXPECT_EQ(seen.variables.at(0).slot, 2);
  EXPECT_EQ(world.show(seen, scope), "(exists (?p - place) (at ?actor ?p))");
  const std::string effect = "(forall (?i - item) (when (has ?player ?i) (decrease (gold ?player) (- (price ?i)))))";
  EXPECT_EQ(world.show(read_effect(world, effect, scope), scope), effect);
  EXPECT_THAT(refusal_of([&] { read_condition(world, "(alive ?player)"); }), HasSubstr("unknown variable"));
}

TEST_F(Fragments, TellTheTwoEqualitiesApart) {
  EXPECT_EQ(read_condition(world, "(= witch goblin)").kind, Kind::Same);
  EXPECT_EQ(read_condition(world, "(= 1 day)").kind, Kind::Equal);
}

TEST_F(Fragments, UseOnlyAnEitherThatTheFilesHave) {
  EXPECT_EQ(read_condition(world, "(exists (?x - (either character item)) (at ?x inn))").kind, Kind::Exists);
  EXPECT_THAT(refusal_of([&] { read_condition(world, "(exists (?x - (either place item)) ())"); }),
              HasSubstr("a quantifier for each type"));
}

TEST_F(Fragments, Patterns) {
  const Formula pattern = read_pattern(world, "(and (has ?who ?what) (has ?SELF ?what) (exists (?p) (at ?who ?p)))");
  EXPECT_EQ(world.show(pattern), "(and (has ?1 ?2) (has ?0 ?2) (exists (?p) (at ?1 ?p)))");
  EXPECT_GT(pattern.parts[2].variables[0].slot, 2);
  EXPECT_EQ(world.show(read_pattern(world, "(intends ?c (not ?goal))")), "(intends ?1 (not ?2))");
  EXPECT_EQ(world.show(read_pattern(world, "(> (gold ?self) ?n)")), "(> (gold ?0) ?1)");
  EXPECT_EQ(world.show(read_pattern(world, "?anything")), "?1");
  EXPECT_THAT(refusal_of([&] { read_pattern(world, "(alvie ?self)"); }), HasSubstr("did you mean"));
}

TEST_F(Fragments, Calls) {
  const Call call = read_call(world, "(ORDER witch goblin (not (alive witch)))");
  EXPECT_EQ(call.schema, 1);
  EXPECT_EQ(world.show(call.arguments.at(1)), "Goblin");
  EXPECT_EQ(world.show(call.arguments.at(2)), "(not (alive witch))");
  EXPECT_EQ(call_refusal("(wlak witch inn inn)"), R"(unknown action "wlak"; did you mean "Walk"?)");
  EXPECT_EQ(call_refusal("(walk witch inn)"), "\"Walk\" takes 3 arguments, not 2: (Walk ?c ?from ?to)");
  EXPECT_EQ(call_refusal("(walk witch inn tonic)"),
            R"(?to of "Walk" must be of type place, but "tonic" is of type item)");
  EXPECT_THAT(call_refusal("(walk witch inn (raining))"), HasSubstr("not a list"));
  EXPECT_THAT(call_refusal("(order witch goblin (and (raining)))"), HasSubstr("a fact or its negation"));
  EXPECT_THAT(call_refusal("(order witch goblin tonic)"), HasSubstr("a fact or its negation"));
  EXPECT_THAT(call_refusal("()"), HasSubstr("expected an action"));
}

TEST_F(Fragments, NewObjects) {
  declare_object(world, "Ogre", "CHARACTER");
  declare_object(world, "ogre", "character");
  EXPECT_EQ(world.show(read_fact(world, "(alive ogre)")), "(alive Ogre)");
  EXPECT_THAT(object_refusal("ogre", "item"), HasSubstr("already exists"));
  EXPECT_EQ(object_refusal("axe", "itme"), R"(unknown type "itme"; did you mean "item"?)");
  EXPECT_THAT(object_refusal("axe", "expression"), HasSubstr("cannot be of type"));
  EXPECT_THAT(object_refusal("axe", "(either character item)"), HasSubstr("cannot name a type"));
  for (const char* name : {"", "a b", " a", "(", "a)", "a;b", "?a", ":a", "-", "a\n", "\xFF"}) {
    EXPECT_NE(object_refusal(name, "item"), "accepted") << name;
  }
  EXPECT_EQ(world.objects.size(), 6);
}

TEST_F(Fragments, PlansLeaveOutWhatWasNotExecuted) {
  const auto calls = read_plan(world, source_of(R"((define (plan p) (:problem noon)
      (:steps (walk witch inn square) (non-executed (walk witch square inn)) (order witch goblin (raining)))))"));
  ASSERT_EQ(calls.size(), 2);
  EXPECT_EQ(calls[1].schema, 1);
}

TEST_F(Fragments, PlansReportEveryBadStep) {
  try {
    read_plan(world, source_of("(define (plan p) (:steps (fly) (walk bob inn inn)) (:stesp))"));
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(error.diagnostics().size(), 3);
  }
  EXPECT_THAT(refusal_of([&] { read_plan(world, source_of("(define)")); }), HasSubstr("(plan NAME)"));
}

}  // namespace
}  // namespace agley::pddl
