#include "planner/analysis/check.hpp"

#include "tests/analysis/fixture.hpp"
#include "tests/play/scratch_folder.hpp"

namespace agley::analysis {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string kAnnWantsCake = "(intends ann (has ann cake)) ";

// Each is its code, then the first line as it is printed.
std::vector<std::string> warnings_of(const play::LoadedWorld& loaded, const std::filesystem::path& folder = {}) {
  std::vector<std::string> lines;
  for (const Warning& warning : check(loaded, folder).warnings) {
    const std::string rendered = pddl::render(warning.diagnostic);
    lines.push_back(std::string(warning.code) + " " + rendered.substr(0, rendered.find('\n')));
  }
  return lines;
}

std::vector<std::string> warnings_with(const std::string& rules, const std::string& facts = "") {
  return warnings_of(village(kAnnWantsCake + facts, "(has ann cake)", rules));
}

TEST(Check, SaysNothingOfASoundWorld) { EXPECT_THAT(warnings_with(""), IsEmpty()); }

TEST(Check, FindsTheExampleWorldsClean) {
  for (const auto& folder : std::filesystem::directory_iterator(play::kDomains)) {
    if (!folder.is_directory()) continue;
    pddl::Diagnostics loading;
    EXPECT_THAT(warnings_of(play::load_world(folder.path(), loading), folder.path()), IsEmpty());
    EXPECT_THAT(loading, IsEmpty());
  }
}

TEST(Check, PointsAtThePreconditionThatIsNeverTrue) {
  EXPECT_THAT(warnings_with(kUnlock),
              ElementsAre(R"(action_never_runs domain:10:34: warning: "unlock" can never run: (opens ?i) is never )"
                          "true. (opens ?i) is false at the start, and no action or axiom makes it true."));
}

TEST(Check, NamesTheValuesThatAnActionLacks) {
  const std::string ride = R"((:functions (miles ?a ?b - place))
      (:action ride :parameters (?p - person ?a ?b - place) :agents (?p) :precondition (and (at ?p ?a) (road ?a ?b))
        :effect (and (at ?p ?b) (increase (total-cost) (miles ?a ?b)))))";
  EXPECT_THAT(warnings_with(ride, "(= (miles home shop) 1.5)"),
              ElementsAre(AllOf(StartsWith("value_missing domain:11:56"),
                                HasSubstr(R"(nothing sets (miles shop home), so "ride" cannot run)"))));
  EXPECT_THAT(warnings_with(ride, "(= (miles home shop) 1.5) (= (miles shop home) 2)"), IsEmpty());
}

TEST(Check, AsksForAValueOnlyWhereAFactThatIsNeverGainedHolds) {
  const std::string buy = R"((:functions (price ?i - item))
      (:action buy :parameters (?p - person ?i - item) :agents (?p) :precondition (and (lies ?i shop) (> 5 (price ?i)))
        :effect (has ?p ?i)))";
  const std::string drop = R"((:action drop :parameters (?p - person ?i - item) :agents (?p)
      :precondition (has ?p ?i) :effect (lies ?i shop)))";
  EXPECT_THAT(warnings_with(buy, "(= (price cake) 2)"), IsEmpty());
  EXPECT_THAT(warnings_with(buy, "(= (price key) 2)"), Contains(HasSubstr("nothing sets (price cake), so")));
  EXPECT_THAT(warnings_with(buy + drop, "(= (price cake) 2)"), Contains(HasSubstr("nothing sets (price key), so")));
}

TEST(Check, NamesPreconditionsThatAreOnlyNeverTrueTogether) {
  EXPECT_THAT(warnings_with(kUnlock, "(opens key)"),
              ElementsAre(AllOf(HasSubstr("(has ?p ?i) and (opens ?i) are never true together"),
                                HasSubstr("(lies key ?l) is false at the start"))));
}

TEST(Check, DoesNotTakeAnActionOnAnotherTypeForAnAchiever) {
  EXPECT_THAT(
      warnings_with(kUnlock + "(:action paint :parameters (?l - place) :precondition (open) :effect (opens ?l))"),
      testing::Contains(HasSubstr("(opens ?i) is never true. (opens ?i) is false at the start")));
}

TEST(Check, NamesATypeWithoutObjects) {
  EXPECT_THAT(warnings_with("(:action haunt :parameters (?g - ghost) :effect (open))"),
              ElementsAre(HasSubstr(R"("haunt" can never run: no object is of type ghost)")));
}

TEST(Check, KnowsThatAFactWhichNothingDeletesIsNeverFalse) {
  EXPECT_THAT(warnings_with("(:action shut :precondition (not (open)) :effect (open))", "(open)"),
              ElementsAre(HasSubstr("(open) is true at the start, and no action or axiom makes it false")));
}

TEST(Check, WarnsOfAnActionThatServesNobodyButNotOfThePlayersOrOfAHappening) {
  play::LoadedWorld loaded = village(kAnnWantsCake, "(has ann cake)",
                                     "(:action smile :parameters (?p - person) :agents (?p) :effect (happy ?p))\n"
                                     "(:action storm :effect (open))");
  EXPECT_THAT(warnings_of(loaded), ElementsAre(AllOf(StartsWith("action_without_motive domain:9:"),
                                                     HasSubstr("no goal that ann and bob could intend"))));
  loaded.story.player = *loaded.world.description().objects.find("bob");
  EXPECT_THAT(warnings_of(loaded, play::kDomains / "goblin"), IsEmpty());
}

TEST(Check, WarnsOfAJointActionThatOnlyOneSideCouldWant) {
  EXPECT_THAT(warnings_with(kBefriend, "(intends ann (friends ann bob)) (intends bob (friends bob ann))"),
              ElementsAre(HasSubstr("(befriend ann bob), for one, leads to no goal that bob could")));
  EXPECT_THAT(warnings_with(kBefriend, "(intends ann (friends ann bob)) (intends bob (friends ann bob))"), IsEmpty());
}

TEST(Check, PointsAtEachGoalThatIsOutOfReach) {
  EXPECT_THAT(warnings_of(village(kAnnWantsCake + "(intends bob (at bob isle))", "(and (has ann cake) (open))")),
              ElementsAre(StartsWith("goal_unreachable problem:4:28: warning: no story can reach (open)"),
                          AllOf(StartsWith("intention_unreachable problem:3:30: warning: bob can never reach"),
                                HasSubstr("(road ?from isle) is false at the start"))));
}

TEST(Check, WarnsOfAGivenGoalOnlyIfItIsHopelessForEveryone) {
  const std::string envy = "(:axiom :vars (?p - person ?i - item) :context (at ?p shop) :implies (intends ?p ";
  EXPECT_THAT(warnings_with(envy + "(has ?p ?i)))"), IsEmpty());
  EXPECT_THAT(warnings_with(envy + "(happy ?p)))"), ElementsAre(HasSubstr("?p can never reach the goal (happy ?p)")));
}

TEST(Check, WarnsOfAGoalThatHoldsAlready) {
  EXPECT_THAT(warnings_of(village(kAnnWantsCake, "(at ann home)")), ElementsAre(StartsWith("goal_holds problem:4:8")));
}

TEST(Check, WarnsOfAFolderWithoutText) {
  EXPECT_THAT(warnings_of(village(kAnnWantsCake, "(has ann cake)"), play::kDomains),
              ElementsAre(AllOf(StartsWith("text_missing"), HasSubstr(R"(no text for action "take")"))));
}

}  // namespace
}  // namespace agley::analysis
