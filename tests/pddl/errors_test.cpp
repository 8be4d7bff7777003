#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

struct Mistake {
  const char* text;
  const char* message;
};

// Each mistake gets one diagnostic, and sets off no others.
void expect_each(const std::string& severity, const std::string& before, std::initializer_list<Mistake> mistakes,
                 const std::string& after = "") {
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(complaints(std::string(before).append(text).append(after)),
                ElementsAre(testing::AllOf(testing::StartsWith(severity), HasSubstr(message))))
        << text;
  }
}

TEST(Errors, InConditions) {
  expect_each("error", "(:action a :parameters (?who - character) :precondition ",
              {{"(alvie ?who)", R"(unknown predicate "alvie"; did you mean "alive"?)"},
               {"(alive ?woh)", R"(unknown variable "?woh"; did you mean "?who"?)"},
               {"(alive who)", R"(unknown object "who"; did you mean "?who"?)"},
               {"(alive trader)", R"("trader" is a type, not an object)"},
               {"(adn (raining))", R"(did you mean "and"?)"},
               {"(alive)", R"("alive" takes 1 argument, not 0)"},
               {"(not (raining) (raining))", R"("not" takes 1 argument, not 2)"},
               {"(imply (raining))", R"("imply" takes 2 arguments, not 1)"},
               {"((raining) (raining))", R"(is "and" missing?)"},
               {"raining", "expected a condition in parentheses"},
               {"?who", "is not of type expression"},
               {"(?who)", "cannot stand for a predicate"},
               {"(when (raining) (raining))", R"(did you mean "imply"?)"},
               {"(exists (?x - plcae) (at ?x ?x))", R"(unknown type "plcae"; did you mean "place"?)"},
               {"(exists (?x - expression) ?x)", "a quantifier ranges over objects"},
               {"(exists (?x))", "with one formula"},
               {"(and (exists (?x) (raining)) (alive ?x))", R"(unknown variable "?x")"},
               {"(gold ?who)", "is a function, not a fact"},
               {"(> (alive ?who) 1)", "is a predicate, not a function"},
               {"(> (glod ?who) 1)", R"(unknown function "glod"; did you mean "gold"?)"},
               {"(> (gold inn) 1)", R"(argument 1 of "gold" must be of type character)"},
               {"(> (gold) 1)", R"("gold" takes 1 argument, not 0)"},
               {"(> ?who 1)", "cannot hold one"},
               {"(> (+ 1) 1)", "at least 2"},
               {"(> (/ 1) 1)", "takes 2 arguments"},
               {"(> (day) 1000000000000001)", "outside the range"},
               {"(> (day) -99999999999999999999)", "outside the range"},
               {"(> (total-cost) 1)", "can only be increased"}},
              ")");
}

TEST(Errors, InEffects) {
  expect_each("error", "(:derived (wet) (raining)) (:action a :effect ",
              {{"(or (raining))", R"("or" cannot be used as an effect)"},
               {"(imply (raining) (raining))", R"(did you mean "when"?)"},
               {"(not (and (raining)))", "takes one fact"},
               {"(= (day) 1)", R"(did you mean "assign"?)"},
               {"(wet)", "is derived"},
               {"(when (wet) (not (wet)))", "is derived"},
               {"(increase 3 3)", "expected a function"},
               {"(when (raining) (increase (total-cost) 1))", "can only be increased"},
               {"(increase (total-cost) -1)", "cannot be negative"},
               {"(increase (gold witch) 0.5)", R"(0.5 is not a whole number, but "gold" is an integer)"},
               {"(raining) (raining)", "takes one value"},
               {"(raining) agents (witch)", R"(did you mean ":agents"?)"},
               {"", "has no value"}},
              ")");
}

TEST(Errors, InDeclarations) {
  expect_each("error", "",
              {{"(:types a -)", "expected a type"},
               {"(:constants a- )", "a space on each side"},
               {"(:constants a - (either item place))", "only for variables"},
               {"(:constants ?a)", "cannot name an object"},
               {"(:predicates sunny)", "expected a declaration"},
               {"(:predicates (p ?a ?b - (either item plaice)))", R"(did you mean "place"?)"},
               {"(:functions (day))", "declared twice"},
               {"(:functions (f) - (integer 0 1.5))", "bound is a whole number"},
               {"(:action a :effect (assign (day) 1,5))", "with a point before any decimals"},
               {"(:functions (f) - (integer 5 1))", "is above the upper bound"},
               {"(:functions (f ?g - expression))", "not of type expression"},
               {"(:action :effect (raining))", "the action's name"},
               {"(:action a :agents witch)", "in parentheses"},
               {"(:action a :parameters (?c) :agents (?c - character))", "without their types"},
               {"(:action a :parameters (?g - expression) :agents (?g))", "not an expression"},
               {"(action a)", R"(did you mean ":action"?)"},
               {"(:action a :effect (raining) (:action b))", R"(":action" is inside ":action")"},
               {"(:derived (p))", "expected"},
               {"(:derived (alive) (raining))", "takes 0 arguments"},
               {"(:derived (intends ?a ?b) (raining))", "cannot be derived"},
               {"(:derived (p) (not (p)))", "its own negation"},
               {"(:derived (p) (imply (q) (raining))) (:derived (q) (p))", R"(the negation of "q", which depends)"}});
}

TEST(Errors, InTheInitialState) {
  expect_each("error", "(:derived (wet) (raining)) (:init ",
              {{"(wet)", "is derived"},
               {"(alive ?c)", "unknown variable"},
               {"(not (alive gobiln))", R"(did you mean "Goblin"?)"},
               {"(and (raining))", "a single fact"},
               {"(= (gold witch) 101)", R"(101 is outside the bounds of "gold", 0 to 100)"},
               {"(= (day) (day))", "expected a number"},
               {"(= (day) 1) (= (day) 2)", "(day) was already set to 1"}},
              ")");
}

TEST(Errors, NameWhatIsNotSupported) {
  expect_each(
      "error", "",
      {{"(:durative-action a :duration (= ?duration 1))", "durative actions (:durative-action) are not supported"},
       {"(:constraints (always (raining)))", "(:constraints) are not supported"},
       {"(:process p)", "(:process) are not supported"},
       {"(:action a :effect (scale-up (day) 2))", "(scale-up) are not supported"},
       {"(:action a :effect (probabilistic 0.5 (raining)))", "(probabilistic) are not supported"},
       {"(:action a :precondition (preference p (raining)))", "(preference) are not supported"},
       {"(:init (at 10 (raining)))", "timed facts (at 10) are not supported"},
       {"(:metric maximize (day))", "metrics other than"}});
}

TEST(Errors, AllComeInOneRunInTheOrderOfTheText) {
  EXPECT_THAT(
      located("(define (domain d)\n (:action a :colour red :effect (and (q) (p ?x)))\n (:predicates (p ?x - t)))",
              "(define (problem p)\n\t(:goal (p b)))"),
      ElementsAre(R"(domain:2:13: warning: unknown key ":colour")", R"(domain:2:39: error: unknown predicate "q")",
                  R"(domain:2:45: error: unknown variable "?x")", R"(domain:3:23: error: unknown type "t")",
                  R"(problem:2:12: error: unknown object "b")"));
}

TEST(Errors, SayWhenTheFilesAreSwapped) {
  EXPECT_THAT(located(market_problem(), market_domain()),
              ElementsAre(HasSubstr("this file is a problem"), HasSubstr("this file is a domain")));
}

}  // namespace
}  // namespace agley::pddl
