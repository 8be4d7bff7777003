// Each rule of beliefs, on a world made to show it.
#include <gmock/gmock.h>

#include "planner/pddl/reader.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/draft.hpp"
#include "tests/oracle/random_world.hpp"
#include "tests/oracle/validator.hpp"

namespace agley::oracle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kUnseen = ":observers (?o - character) (not (= ?o ?o))";

std::string deed(const std::string& name, const std::string& agents, const std::string& needs, const std::string& gives,
                 const std::string& observers = "") {
  return form({":action", name, ":agents", form({agents}), observers, ":precondition", form({"and", needs}), ":effect",
               form({"and", gives})});
}

// The hero plans to wait twice, and the author wants (a). Of (b) and (c), at most one is ever true.
class Beliefs : public testing::Test {
 protected:
  void make(const std::string& rules, const std::string& facts) {
    description = describe(
        "(define (domain d) (:types character) (:constants hero ann bob - character)"
        "(:predicates (a) (b) (c) (d) (e) (awake ?c - character)) (:functions (n) - (integer 0 9))" +
            deed("wait", "hero", "", "") + rules + ")",
        "(define (problem p) (:domain d) (:init " + facts + ") (:goal (a)))");
    description.belief_depth = depth;
    const std::vector<pddl::Variable> scope{{.name = "?player", .slot = 0}, {.name = "?actor", .slot = 1}};
    if (!witness.empty()) description.witness = pddl::read_condition(description, witness, scope);
  }

  Scene scene() const {
    const Rivalry rivalry = [](const Term& fact, const Term& other) {
      return std::set{fact.text, other.text} == std::set<std::string>{"(b)", "(c)"};
    };
    return {description, description.goal, settings, plan, {}, rivalry};
  }

  std::vector<std::string> facts_after(const std::vector<std::string>& steps) const {
    Scene made = scene();
    const State* state = made.start;
    for (const std::string& step : steps) state = made.world.step(made.world.read_action(step), state)->after;
    return made.world.facts_of(state);
  }

  // The steps by others in the best story, which the validator must accept, or "none".
  std::string best() const {
    Scene made = scene();
    BruteForce search(made);
    const std::optional<BestStory> found = best_story(made, search);
    if (!found) return "none";
    const Tale tale = search.tell(found->path);
    validate(made, tale);
    std::string steps;
    for (const Tale::Step& step : tale.steps) steps += step.action == "(wait)" ? "" : step.action;
    return steps;
  }

  std::string judged(const Tale& tale) const {
    Scene made = scene();
    try {
      validate(made, tale);
      return "valid";
    } catch (const Invalid& fault) {
      return fault.what();
    }
  }

  pddl::Description description;
  story::StorySettings settings;
  std::uint32_t depth = 2;
  std::string witness;  // if knowledge is witnessed
  std::vector<std::string> plan{2, "(wait)"};
  const Tale::Step wait{"(wait)"};
};

TEST_F(Beliefs, StartAsTheStateThatHoldsThemBeforeItsAxiomsFire) {
  make("(:axiom :context (a) :implies (b))",
       "(a) (believes ann (and (not (a)) (believes bob (c)) (believes ann (d))))");
  EXPECT_THAT(facts_after({}), ElementsAre("(a)", "(b)", "(believes ann (believes bob (c)))", "(believes ann (d))",
                                           "(believes ann (not (a)))", "(believes ann (not (b)))"));
}

TEST_F(Beliefs, BelowTheDepthAreTheHoldersOwn) {
  depth = 1;
  make(deed("hint", "ann", "", "(believes ann (believes bob (c)))"), "(believes ann (b))");
  EXPECT_THAT(facts_after({"(hint)"}), ElementsAre("(believes ann (b))"));
  Scene made = scene();
  EXPECT_TRUE(made.world.holds(made.world.terms.read("(believes ann (believes bob (b)))"), made.start));
}

TEST_F(Beliefs, ChangeOnlyForObserversAndForThoseWhomTheyTakeToObserve) {
  make(deed("sneak", "hero", "", "(a)", ":observers (?o - character) (awake ?o)"),
       "(awake ann) (believes ann (awake bob))");
  EXPECT_THAT(facts_after({"(sneak)"}),
              ElementsAre("(a)", "(awake ann)", "(believes ann (awake bob))", "(believes bob (not (a)))",
                          "(believes hero (believes bob (not (a))))"));
}

TEST_F(Beliefs, AWitnessSeesAStepJustBeforeOrJustAfterItAndEveryHappening) {
  depth = 1;
  witness = "(awake ?player)";
  make(deed("wake", "hero", "", "(awake ann)") + deed("lull", "hero", "", "(not (awake ann))") +
           deed("rain", "", "", "(d)"),
       "");
  EXPECT_THAT(facts_after({"(wake)"}), ElementsAre("(awake ann)", "(believes bob (not (awake ann)))"));
  EXPECT_THAT(facts_after({"(wake)", "(lull)", "(rain)"}), ElementsAre("(d)"));
}

TEST_F(Beliefs, ASurpriseTeachesWhatTheStepReliedOnAndDropsItsRivals) {
  const std::string mistakes = "(believes ann (and (not (b)) (c) (not (d)) (not (e))))";
  make(deed("use", "hero", "(or (b) (awake bob))", "(when (d) (a))"), "(b) (d) (e) " + mistakes);
  EXPECT_THAT(facts_after({"(use)"}), ElementsAre("(a)", "(b)", "(believes ann (not (e)))", "(d)", "(e)"));
}

TEST_F(Beliefs, AStepThatSeemedPossibleTeachesNothing) {
  make(deed("use", "hero", "(or (b) (d))", "(when (b) (a))"), "(b) (d) (believes ann (not (b)))");
  EXPECT_THAT(facts_after({"(use)"}),
              ElementsAre("(a)", "(b)", "(believes ann (not (a)))", "(believes ann (not (b)))", "(d)"));
}

TEST_F(Beliefs, ASurpriseLooksIntoComparisonsAndDefinitions) {
  make("(:derived (e) (d))" + deed("pay", "hero", "(e) (>= (n) 2)", "(decrease (n) 2)"),
       "(d) (= (n) 5) (believes ann (and (not (d)) (= (n) 1)))");
  EXPECT_THAT(facts_after({"(pay)"}), ElementsAre("(= (n) 3)", "(d)", "(e)"));
}

TEST_F(Beliefs, AnEffectOnOneAppliesOnceWhetherOrNotItsHolderObserves) {
  depth = 1;
  const std::string lie = "(believes ann (increase (n) 1))";
  make(deed("say", "hero", "", lie) + deed("write", "hero", "", lie, kUnseen), "(= (n) 1)");
  EXPECT_THAT(facts_after({"(say)"}), ElementsAre("(= (n) 1)", "(believes ann (= (n) 2))"));
  EXPECT_THAT(facts_after({"(say)", "(write)"}), ElementsAre("(= (n) 1)", "(believes ann (= (n) 3))"));
}

TEST_F(Beliefs, AnAxiomsIntentionWaitsUntilItsHolderKnowsButAStepsDoesNot) {
  const std::string revenge = deed("strike", "ann", "", "(a)") + "(:axiom :context (d) :implies (intends ann (a)))";
  plan = {"(slay)", "(wait)"};
  make(deed("slay", "hero", "", "(d)", kUnseen) + revenge, "");
  EXPECT_EQ(best(), "none");
  make(deed("slay", "hero", "", "(d) (believes ann (d))", kUnseen) + revenge, "");
  EXPECT_EQ(best(), "(slay)(strike)");
  make(deed("slay", "hero", "", "(intends ann (a))", kUnseen) + revenge, "");
  EXPECT_EQ(best(), "(slay)(strike)");
}

TEST_F(Beliefs, AStepMustBePossibleBothInTruthAndInItsAgentsMind) {
  const std::string rules = deed("open", "ann", "(d)", "(a)");
  make(rules, "(intends ann (a)) (believes ann (d))");
  EXPECT_EQ(best(), "none");
  make(rules, "(intends ann (a)) (d) (believes ann (not (d)))");
  EXPECT_EQ(best(), "none");
  make(rules, "(intends ann (a)) (d) (believes bob (not (d)))");
  EXPECT_EQ(best(), "(open)");
}

TEST_F(Beliefs, AMistakenPlanExplainsAStepAndItsReasonNamesTheMistake) {
  make(deed("go", "ann", "", "(a)") + deed("dig", "ann", "(a) (d) (e) (> (n) 1)", "(b)"),
       "(e) (= (n) 0) (intends ann (b)) (believes ann (and (d) (= (n) 2)))");
  EXPECT_EQ(best(), "(go)");
  const auto tale = [&](std::vector<std::string> mistaken, std::vector<std::string> believers) {
    return Tale{{wait, {"(go)", {{"ann", "(b)", std::move(mistaken)}}}}, {{2, {"(dig)"}, std::move(believers)}}};
  };
  EXPECT_EQ(judged(tale({"(d)", "(= (n) 2)"}, {"ann"})), "valid");
  EXPECT_THAT(judged(tale({"(d)"}, {"ann"})), HasSubstr("the mistakes behind (go)"));
  EXPECT_THAT(judged(tale({"(d)", "(e)", "(= (n) 2)"}, {"ann"})), HasSubstr("the mistakes behind (go)"));
  EXPECT_THAT(judged(tale({"(d)", "(= (n) 2)"}, {"bob"})), HasSubstr("intended world 0"));
  EXPECT_THAT(judged({{wait, {"(go)", {{"ann", "(b)"}}}}}), HasSubstr("(go) in the story is not explained"));
}

TEST_F(Beliefs, APlanCountsOnAnotherAsItsHolderBelievesThemToBe) {
  const std::string rules =
      deed("bait", "ann", "", "(a)") + deed("come", "bob", "(a) (e)", "(d)") + deed("trap", "ann", "(a) (d)", "(b)");
  make(rules, "(e) (intends ann (b)) (believes ann (intends bob (d)))");
  EXPECT_EQ(best(), "(bait)");
  const std::string doubt = "(e) (intends ann (b)) (intends bob (d)) (believes ann (believes bob (not (e))))";
  make(rules, doubt);
  EXPECT_EQ(best(), "none");
  depth = 1;
  make(rules, doubt);
  EXPECT_EQ(best(), "(bait)");
}

TEST_F(Beliefs, NobodyAsksWhyAPartnerJoinsInTheStepItself) {
  make(deed("lift", "ann bob", "", "(a)"),
       "(intends ann (a)) (intends bob (a)) (believes ann (not (intends bob (a))))");
  EXPECT_EQ(best(), "(lift)");
}

TEST_F(Beliefs, GossipNeedsAListenerWhoIsThoughtNotToKnow) {
  const std::string rules =
      deed("tell", "bob", "(d)", "(believes ann (d))") + "(:axiom :context (believes ann (d)) :implies (a))";
  const std::string facts = "(d) (intends bob (believes ann (d))) (believes ann (not (d)))";
  make(rules, facts);
  EXPECT_EQ(best(), "none");
  make(rules, facts + " (believes bob (believes ann (not (d))))");
  EXPECT_EQ(best(), "(tell)");
}

TEST_F(Beliefs, AStepIsLinkedToWhatItsObserversComeToBelieve) {
  make(deed("boast", "bob", "", "(a)"), "(intends bob (believes ann (a)))");
  EXPECT_EQ(best(), "(boast)");
  make(deed("boast", "bob", "", "(a)", kUnseen), "(intends bob (believes ann (a)))");
  EXPECT_EQ(best(), "none");
}

TEST_F(Beliefs, WitnessesForeseeThePlayersWishesButNotThePlan) {
  const std::string rules = deed("come", "hero", "", "(d)") + deed("lurk", "ann", "(not (d))", "(a)") +
                            deed("seize", "ann", "(a) (d)", "(b)");
  plan = {"(wait)", "(come)"};
  make(rules, "(intends ann (b))");
  EXPECT_EQ(best(), "(lurk)");
  witness = "(and)";
  make(rules, "(intends ann (b))");
  EXPECT_EQ(best(), "none");
  plan = {"(wait)", "(wait)"};
  make(rules, "(intends ann (b)) (believes ann (intends hero (d)))");
  EXPECT_EQ(best(), "(lurk)");
}

}  // namespace
}  // namespace agley::oracle
