#include "planner/pddl/diagnostic_sink.hpp"
#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

TEST(Recovery, ChecksTheOtherSectionsAndTheNamesInTheDamagedOne) {
  EXPECT_THAT(complaints("(:action a :effect (and (rainin) (alive\n (:action b :effect (alive))"),
              ElementsAre(HasSubstr("unknown predicate \"rainin\""), HasSubstr("a \")\" is missing"),
                          HasSubstr("takes 1 argument, not 0")));
  EXPECT_THAT(complaints("(:action a :effect (raining)) :agents (wich)) (:action b :effect (alive))"),
              ElementsAre(HasSubstr("too many"), HasSubstr("unknown object \"wich\""), HasSubstr("takes 1 argument")));
}

TEST(Recovery, SaysNothingMoreIfADeclarationMayBeLost) {
  EXPECT_THAT(complaints("(:predicates (wet (dry)) (:action a :effect (dry))"), ElementsAre(HasSubstr("is missing")));
}

TEST(Recovery, BlamesNoOtherFileForADomainThatIsCutShort) {
  const std::string whole = market_domain();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(located(whole.substr(0, size), market_problem("(:init (alive goblin) (= (gold witch) 1))")),
                testing::Each(testing::StartsWith("domain:")))
        << size;
  }
}

TEST(Recovery, KeepsTheNamesOfAFileThatIsCutShortAnywhere) {
  const std::string whole = market_domain();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    Description partial;
    Diagnostics warnings;
    EXPECT_THROW(read_description_into(partial, source_of(whole.substr(0, size)), source_of(market_problem()), warnings,
                                       Strictness::Strict),
                 InputError);
    EXPECT_TRUE(partial.objects.find("witch")) << size;
    EXPECT_TRUE(size <= whole.find("Walk\n") + 4 || partial.actions.find("walk")) << size;
  }
}

TEST(Places, CoverTheNameThatIsWrong) {
  try {
    market("(:init (alive gobiln))");
    FAIL();
  } catch (const InputError& error) {
    const Place& place = error.diagnostics().at(0).place;
    EXPECT_EQ(place.source->text.substr(place.offset, place.length), "gobiln");
  }
}

}  // namespace
}  // namespace agley::pddl
