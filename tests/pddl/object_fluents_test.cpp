#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

constexpr const char* kObjectFluents =
    "(:functions (home ?c - character) - place (owner ?i - item) (mayor) - character (ware ?p - place) - item)";

Description with_fluents(const std::string& rules = "", const std::string& facts = "") {
  return market(kObjectFluents + rules, facts);
}

Formula without_notation(Formula formula) {
  formula.notation = Notation::Plain;
  for (Formula& part : formula.parts) part = without_notation(std::move(part));
  return formula;
}

// What the later layers see of an action's effect.
std::string lowered_effect(const std::string& keys) {
  const Description world = with_fluents("(:action go :parameters (?c - character ?from ?to - place) " + keys + ")");
  const Schema& action = world.actions[*world.actions.find("go")];
  return world.show(without_notation(action.effect), action.parameters);
}

TEST(ObjectFluents, AreShownAsWritten) {
  const Description world = with_fluents();
  for (const char* condition :
       {"(= (home witch) inn)", "(not (= (home witch) undefined))", "(= (home witch) (home Goblin))",
        "(at tonic (home (owner tonic)))", "(= (home (mayor)) inn)", "(> (price (ware (home witch))) (gold (mayor)))",
        "(believes (owner tonic) (alive (mayor)))", "(intends (mayor) (exists (?c - character) (= (home ?c) inn)))",
        "(< (sum (?c - character) (price (ware (home ?c)))) 3)"}) {
    EXPECT_EQ(world.show(read_condition(world, condition)), condition);
  }
  for (const char* effect : {"(assign (home witch) inn)", "(assign (home witch) undefined)",
                             "(assign (home (mayor)) (home witch))", "(not (alive (owner tonic)))",
                             "(increase (gold (owner tonic)) 1)", "(believes witch (assign (mayor) Goblin))"}) {
    EXPECT_EQ(world.show(read_effect(world, effect)), effect);
  }
  for (const char* fact : {"(= (home witch) inn)", "(believes Goblin (= (home witch) undefined))"}) {
    EXPECT_EQ(world.show(read_fact(world, fact)), fact);
  }
  EXPECT_EQ(world.show(read_condition(world, "(= inn (home mayor))")), "(= (home (mayor)) inn)");
}

TEST(ObjectFluents, BecomeAtomsAndQuantifiers) {
  const Description world = with_fluents();
  const auto lowered = [&](const char* text) { return world.show(without_notation(read_condition(world, text))); };
  EXPECT_EQ(read_condition(world, "(= (home witch) inn)").kind, Kind::Atom);
  EXPECT_EQ(lowered("(= (mayor) undefined)"), "(not (exists (?mayor-0 - character) (= (mayor) ?mayor-0)))");
  EXPECT_EQ(lowered("(alive (mayor))"), "(exists (?mayor-0 - character) (and (= (mayor) ?mayor-0) (alive ?mayor-0)))");
}

TEST(ObjectFluents, LoseOnlyTheOldValueWhereThatIsKnown) {
  const std::string clear = "(forall (?home-3 - place) (not (= (home ?c) ?home-3)))";
  const std::string here = ":precondition (= (home ?c) ?from) ";
  EXPECT_EQ(lowered_effect(":effect (assign (home ?c) ?to)"), "(and " + clear + " (= (home ?c) ?to))");
  EXPECT_EQ(lowered_effect(here + ":effect (assign (home ?c) ?to)"),
            "(and (not (= (home ?c) ?from)) (= (home ?c) ?to))");
  EXPECT_EQ(lowered_effect(here + ":effect (at tonic (home ?c))"), "(at tonic ?from)");
  EXPECT_EQ(lowered_effect(here + ":effect (believes witch (assign (home ?c) undefined))"),
            "(believes witch " + clear + ")");
  EXPECT_EQ(lowered_effect(":precondition (or (raining) (= (home ?c) ?from)) :effect (assign (home ?c) undefined)"),
            clear);
}

TEST(ObjectFluents, HaveAtMostOneValueAtTheStart) {
  EXPECT_EQ(with_fluents("", "(:init (= (mayor) undefined))").initial.size(), market().initial.size());
  EXPECT_THAT(complaints(kObjectFluents, "(:init (= (home witch) inn) (= (home witch) Square))"),
              ElementsAre("error: (home witch) was already set to inn"));
}

TEST(ObjectFluents, AreNeitherNumbersNorFacts) {
  const Description world = with_fluents();
  const auto refusal = [&](const char* effect) { return refusal_of([&] { read_effect(world, effect); }); };
  EXPECT_THAT(refusal("(assign (home witch) tonic)"), HasSubstr(R"(the value of "home" must be of type place)"));
  EXPECT_THAT(refusal("(assign (home witch) 3)"), HasSubstr("an object, not a number"));
  EXPECT_THAT(refusal("(increase (home witch) 3)"), HasSubstr("an object, not a number"));
  EXPECT_THAT(refusal("(assign (home) inn)"), HasSubstr(R"("home" takes 1 argument, not 0)"));
  EXPECT_THAT(refusal("(home witch inn)"), HasSubstr("is a function, not a fact"));
  EXPECT_THAT(refusal("(= (home witch) inn)"), HasSubstr(R"(did you mean "assign"?)"));
  EXPECT_THAT(refusal("(alive (home witch))"), HasSubstr(R"*("(home witch)" is of type place)*"));
  EXPECT_THAT(refusal_of([&] { read_fact(world, "(alive (mayor))"); }), HasSubstr("a fluent cannot stand"));
  EXPECT_THAT(complaints("(:functions (home ?c) - plaec)"), ElementsAre(HasSubstr(R"(did you mean "place"?)")));
  EXPECT_THAT(complaints("(:functions (alive ?c) - place)"), ElementsAre(HasSubstr("already a predicate")));
}

}  // namespace
}  // namespace agley::pddl
