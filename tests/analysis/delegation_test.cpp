#include "planner/analysis/check.hpp"
#include "tests/analysis/fixture.hpp"

namespace agley::analysis {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const std::string kGrudge = "(intends ann (thief cy))";

// Only bob can brand a thief. `informing` is what ann's word does, and `warrant` is what he needs.
play::LoadedWorld informer(const std::string& informing, const std::string& warrant, const std::string& facts = "") {
  return load(R"((define (domain law) (:types guard - person)
      (:predicates (thief ?p - person) (wanted ?p - person) (witness ?p - person) (sang ?p - person))
      (:action brand :parameters (?g - guard ?p - person) :agents (?g) :precondition )" +
                  warrant + R"( :effect (thief ?p))
      (:action sing :parameters (?w - person) :agents (?w) :precondition (witness ?w) :effect (sang ?w))
      (:action inform :parameters (?w ?p - person ?g - guard) :agents (?w) :precondition (witness ?w) :effect )" +
                  informing + "))",
              "(define (problem p) (:domain law) (:objects ann cy - person bob - guard) (:init (witness ann) " +
                  kGrudge + facts + ") (:goal (thief cy)))");
}

std::vector<play::LoadedWorld> informers() {
  std::vector<play::LoadedWorld> worlds;
  worlds.push_back(informer("(intends ?g (thief ?p))", "(and)"));
  worlds.push_back(informer("(wanted ?p)", "(wanted ?p)", "(intends bob (thief cy))"));
  return worlds;
}

AgentAnswer answer_about(const play::LoadedWorld& loaded, const std::string& step) {
  BudgetPool pool(kAmpleNodes);
  return why(first_state(loaded.world.start(), loaded.story, {}), step, pool).agents.at(0);
}

std::vector<std::string> messages_of_check(const play::LoadedWorld& loaded) {
  std::vector<std::string> messages;
  for (const Warning& warning : check(loaded, {}).warnings) messages.push_back(warning.diagnostic.message);
  return messages;
}

TEST(Delegation, IsTheRemedyForAStepThatLeadsAnotherToAct) {
  for (const play::LoadedWorld& loaded : informers()) {
    const AgentAnswer answer = answer_about(loaded, "(inform ann cy bob)");
    EXPECT_EQ(answer.missing, Missing::Link);
    EXPECT_EQ(answer.remedy, "(delegated ann (thief cy) bob)");
    EXPECT_THAT(answer.text.text, HasSubstr(answer.remedy));
    EXPECT_THAT(messages_of_check(loaded), Contains(HasSubstr(answer.remedy)));
  }
}

TEST(Delegation, DoesGiveTheReasonThatWasPromised) {
  const auto loaded = informer("(and (intends ?g (thief ?p)) (delegated ?w (thief ?p) ?g))", "(and)");
  EXPECT_EQ(answer_about(loaded, "(inform ann cy bob)").missing, Missing::Nothing);
  EXPECT_THAT(messages_of_check(loaded), testing::Each(Not(HasSubstr("inform"))));
}

TEST(Delegation, IsNoRemedyForAStepThatChangesNobodysPlans) {
  const auto loaded = informer("(wanted ?p)", "(and)", "(intends bob (thief cy))");
  for (const char* step : {"(sing ann)", "(inform ann cy bob)"}) EXPECT_EQ(answer_about(loaded, step).remedy, "");
  EXPECT_THAT(messages_of_check(loaded), testing::Each(Not(HasSubstr("delegated"))));
}

TEST(Delegation, IsNamedInADiagnosis) {
  for (const play::LoadedWorld& loaded : informers()) {
    BudgetPool pool(kAmpleNodes);
    const StoryState start = first_state(loaded.world.start(), loaded.story, {});
    const std::vector<Finding> findings = diagnose({start, start.description().goal, {}, true}, pool);
    EXPECT_THAT(sentences(findings.at(0).details), Contains(HasSubstr("(delegated ann (thief cy) bob)")));
  }
}

}  // namespace
}  // namespace agley::analysis
