#include "planner/pddl/limits.hpp"

#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

// `sections(n)` must be read at the limit, and refused one past it.
void expect_limit(std::size_t limit, const std::function<std::string(std::size_t)>& sections) {
  const auto outcome = [&](std::size_t count) {
    return refusal_of([&] { read_texts("(define (domain d) " + sections(count) + ")", "(define (problem p))"); });
  };
  EXPECT_EQ(outcome(limit), "accepted");
  EXPECT_THAT(outcome(limit + 1), HasSubstr("the limit of"));
}

TEST(Limits, Nesting) {
  expect_limit(kMaxNesting - 2, [](std::size_t n) { return "(:goal " + repeated("(and ", n) + repeated(")", n + 1); });
  EXPECT_THAT(refusal_of([] { read_condition(market(), std::string(1'000'000, '(')); }), HasSubstr("nested deeper"));
}

TEST(Limits, Size) {
  expect_limit(kMaxNameBytes, [](std::size_t n) { return "(:constants " + std::string(n, 'a') + ")"; });
  EXPECT_THAT(complaints(std::string(kMaxFileBytes, ' ')), ElementsAre(HasSubstr("over the limit")));
  EXPECT_THAT(complaints(repeated("()", kMaxElements)), ElementsAre(HasSubstr("names and lists")));
}

TEST(Limits, Declarations) {
  expect_limit(kMaxTypes - 2, [](std::size_t n) { return "(:types " + repeated("t# ", n) + ")"; });
  expect_limit(kMaxObjects, [](std::size_t n) { return "(:constants " + repeated("o# ", n) + ")"; });
  expect_limit(kMaxDerivedPredicates, [](std::size_t n) { return repeated("(:derived (p#) ())", n); });
  expect_limit(kMaxOverloads, [](std::size_t n) { return repeated("(:types t#) (:predicates (p ?x - t#))", n); });
}

TEST(Limits, Variables) {
  expect_limit(kMaxParameters, [](std::size_t n) { return "(:action a :parameters (" + repeated("?v# ", n) + "))"; });
  expect_limit(kMaxParameters,
               [](std::size_t n) { return "(:predicates (p ?x - (either " + repeated("object ", n) + ")))"; });
  expect_limit(kMaxVariablesInScope,
               [](std::size_t n) { return "(:goal " + repeated("(exists (?v#) ", n) + "()" + repeated(")", n + 1); });
  EXPECT_THAT(refusal_of([] { read_pattern(market(), "(and " + repeated("?v# ", kMaxParameters) + ")"); }),
              HasSubstr("variables in a pattern"));
}

TEST(Limits, Diagnostics) {
  const Lines errors = complaints("(:init " + repeated("(p#)", 1000) + ")");
  EXPECT_EQ(errors.size(), kMaxErrors + 1);
  EXPECT_THAT(errors.back(), HasSubstr("stopped here"));

  const std::string ill_typed = "(:init " + repeated("(alive inn)", 1000);
  const Lines warnings = complaints(ill_typed + ")");
  EXPECT_EQ(warnings.size(), kMaxWarnings + 1);
  EXPECT_THAT(warnings.back(), HasSubstr("left out"));
  EXPECT_THAT(complaints(ill_typed + "(snowing))").back(), HasSubstr("error: unknown predicate"));
}

}  // namespace
}  // namespace agley::pddl
