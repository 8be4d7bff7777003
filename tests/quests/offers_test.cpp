#include "planner/systems/quests/generation/offers.hpp"

#include <gmock/gmock.h>

#include <set>

#include "planner/systems/quests/generation/errand.hpp"
#include "tests/quests/offers_fixture.hpp"

namespace agley::quests {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

TEST_F(Offers, GiveTheCheapestPlanInWords) {
  use(R"json({"givers": [], "verbs": {"walk": "goto", "take": "get"}, "classifier": "conan",
              "wishes": {"herb": {"giver": "witch", "goal": "(has ?self nightshade)"}}})json");
  ASSERT_THAT(ask(), ElementsAre("witch (has witch nightshade)"));
  EXPECT_THAT(orders(), ElementsAre("Walk to the crossroads", "Walk to the forest", "Pick up the nightshade",
                                    "Walk to the clearing", "Walk to the bog", ::testing::HasSubstr("nightshade")));
  EXPECT_EQ(offers[0].cost, 12);
  EXPECT_EQ(offers[0].request.text, "I want to have the nightshade.");
  EXPECT_EQ(offers[0].request.key, "request.has");
  EXPECT_EQ(offers[0].motivation, "reputation");
}

TEST_F(Offers, UseAWishsOwnWordsAndMotivation) {
  use(R"json({"givers": [], "wishes": {"visit": {"giver": "troll", "goal": "(at ?player crossroads)",
              "motivation": "knowledge", "text": "{self} is curious. Go, {player}!"}}})json");
  ASSERT_THAT(ask(), ElementsAre("troll (at goblin crossroads)"));
  EXPECT_EQ(offers[0].request.text, "The troll is curious. Go, the goblin!");
  EXPECT_EQ(offers[0].request.key, "wish.visit");
  EXPECT_EQ(offers[0].motivation, "knowledge");
}

TEST_F(Offers, FollowTheGiversTaste) {
  const world::StateEdit in_shop{.remove = {"(at goblin tower)"}, .add = {"(at goblin shop)"}};
  const std::string wish =
      R"json({"givers": [], "wishes": {"w": {"giver": "troll", "goal": "(has ?player tonic)"}},)json";
  use(wish + R"("preferences": {"troll": {"likes": ["buy"]}, "person": {"dislikes": ["buy"]}}})");
  ask(in_shop);
  EXPECT_THAT(orders(), ElementsAre("Buy the hair tonic from the chemist with the copper coin"));
  EXPECT_EQ(offers.at(0).cost, 1);

  use(wish + R"("preferences": {"person": {"dislikes": ["buy"]}}})");
  ask(in_shop);
  EXPECT_THAT(orders(), ElementsAre("Steal the hair tonic"));
  EXPECT_EQ(offers.at(0).cost, 2);
}

TEST_F(Offers, AreNeverAbsurd) {
  use(R"json({"givers": [], "wishes": {
    "a": {"giver": "witch", "goal": "(not (alive ?self))"}, "b": {"giver": "witch", "goal": "(not (alive ?player))"},
    "c": {"giver": "guard", "goal": "(outlaw ?self)"}, "d": {"giver": "witch", "goal": "(at ?player tower)"},
    "e": {"giver": "witch", "goal": "(has ?player cutlass)", "when": "(not (alive bandit))"},
    "f": {"giver": "witch", "goal": "(at ?self cave)"}}})json");
  EXPECT_THAT(ask(), IsEmpty());
  EXPECT_EQ(tally.absurd, 3U);
  EXPECT_EQ(tally.already_true, 1U);
  EXPECT_EQ(tally.impossible, 1U);
}

TEST_F(Offers, DoNotTurnTheGiverAgainstThePlayer) {
  use(R"json({"givers": [], "preferences": {"guard": {"likes": ["take"], "dislikes": ["buy"]}},
              "wishes": {"w": {"giver": "guard", "goal": "(has ?player ale)"}}})json");
  ask({.remove = {"(at goblin tower)"}, .add = {"(at goblin tavern)"}});
  EXPECT_THAT(orders(), ElementsAre("Buy the ale from the barkeep with the copper coin"));
  EXPECT_THAT(ask({.add = {"(outlaw goblin)"}}), IsEmpty());
  EXPECT_EQ(tally.absurd, 1U);
}

TEST_F(Offers, KeepWhatTheGiverIntends) {
  use(R"json({"givers": [], "wishes": {"w": {"giver": "troll", "goal": "(has ?player tonic)"}},
              "preferences": {"troll": {"likes": ["buy"]}}})json");
  ask({.remove = {"(at goblin tower)"}, .add = {"(at goblin shop)", "(intends troll (has goblin copper))"}});
  EXPECT_THAT(orders(), ElementsAre("Steal the hair tonic"));
}

TEST_F(Offers, DoNotDashWhatTheGiverHopesFor) {
  use(R"json({"givers": [], "wishes": {"w": {"giver": "troll", "goal": "(not (alive wolf))"}}})json");
  EXPECT_EQ(ask().size(), 1U);
  EXPECT_THAT(ask({.add = {"(intends troll (at wolf bog))"}}), IsEmpty());
  EXPECT_EQ(tally.absurd, 1U);
}

TEST_F(Offers, AskToKeepATrueGoalOnlyOfOneWhoCountsTurns) {
  use(R"json({"givers": [], "wishes": {
    "w": {"giver": "witch", "goal": "(alive wolf)", "keep": {"turns": 4, "text": "Spare him, {player}."}},
    "fixed": {"giver": "witch", "goal": "(dark cave)", "keep": {"turns": 4, "text": "No lamps."}}}})json");
  EXPECT_THAT(ask(), IsEmpty());
  options.may_keep = true;
  ASSERT_THAT(ask(), ElementsAre("witch (alive wolf)"));
  EXPECT_EQ(offers[0].keep_turns, 4U);
  EXPECT_TRUE(offers[0].steps.empty());
  EXPECT_EQ(offers[0].motivation, "protection");
  EXPECT_EQ(offers[0].request.text, "Spare him, the goblin.");
  EXPECT_EQ(offers[0].request.key, "wish.w.keep");
}

TEST_F(Offers, ArePlannedAgainInANewSituation) {
  use(R"json({"givers": [], "wishes": {"w": {"giver": "guard", "goal": "(has ?player ale)"}}})json");
  ASSERT_EQ(ask().size(), 1U);
  world::Situation later;
  const auto again = [&](const world::StateEdit& edit, std::int64_t nodes = 100) {
    search::Budget fresh(nodes);
    later = loaded->world.situate(edit);
    return ErrandPlanner(config_of(*loaded), loaded->narrator, options.player)
        .plan_again(Giver(later, config_of(*loaded), offers[0].giver, options.player), offers[0].formula, fresh);
  };
  const search::Plan near = again({.remove = {"(at goblin tower)"}, .add = {"(at goblin tavern)"}});
  EXPECT_THAT(orders(later, near.steps), ElementsAre("Buy the ale from the barkeep with the copper coin"));
  const search::Plan only_theft = again({.remove = {"(at goblin tower)", "(accepts barkeep copper)",
                                                    "(accepts barkeep silver)", "(accepts barkeep gold)"},
                                         .add = {"(at goblin tavern)"}});
  EXPECT_THAT(orders(later, only_theft.steps), ElementsAre("Steal the ale"));
  EXPECT_EQ(again({.add = {"(has goblin ale)"}}).outcome, search::Outcome::Solved);
  EXPECT_EQ(again({.remove = {"(at ale tavern)"}}).outcome, search::Outcome::Impossible);
  EXPECT_EQ(again({.remove = {"(alive guard)"}}).outcome, search::Outcome::Impossible);
  EXPECT_EQ(again({}, 2).outcome, search::Outcome::OutOfBudget);
}

TEST_F(Offers, ComeFromLivingCharactersIntentionsWithoutAFile) {
  folder.remove("quests.json");
  EXPECT_THAT(ask(), UnorderedElementsAre("bandit (has bandit tonic)", "guard (not (alive bandit))"));
  EXPECT_EQ(config_of(*loaded).default_count, 0U);
  EXPECT_THAT(ask({.remove = {"(alive guard)"}}), ElementsAre("bandit (has bandit tonic)"));
}

TEST_F(Offers, ComeFromCharactersThatARequestAdds) {
  use(R"json({"givers": [], "wishes": {"w": {"giver": "minion", "goal": "(has ?self copper)"}}})json");
  EXPECT_THAT(ask({.objects = {{"imp", "minion"}}, .add = {"(alive imp)", "(at imp tower)"}}),
              ElementsAre("imp (has imp copper)"));
}

TEST_F(Offers, NeverComeFromOrNameRemovedObjects) {
  use(R"json({"givers": [], "living": "(and)", "wishes": {
    "a": {"giver": "witch", "goal": "(at ?player bridge)"},
    "b": {"giver": "troll", "goal": "(or (at ?player forest) (has ?player torch))"}}})json");
  EXPECT_EQ(ask().size(), 2U);
  EXPECT_THAT(ask({.remove_objects = {"witch"}}), ElementsAre(::testing::StartsWith("troll")));
  EXPECT_THAT(ask({.remove_objects = {"torch"}}), ElementsAre("witch (at goblin bridge)"));
}

TEST_F(Offers, LookAtNoMoreGiversThanTheyNeed) {
  use(R"json({"givers": [], "wishes": {"done": {"giver": "minion", "goal": "(alive ?self)"},
                                       "open": {"giver": "minion", "goal": "(has ?self copper)"}}})json");
  world::StateEdit crowd;
  for (int index = 0; index < 40; ++index) {
    const std::string name = "imp" + std::to_string(index);
    crowd.objects.emplace_back(name, "minion");
    crowd.add.insert(crowd.add.end(), {"(alive " + name + ")", "(at " + name + " tower)"});
  }
  EXPECT_EQ(ask(crowd, 2).size(), 2U);
  EXPECT_LT(tally.already_true, 20U);
}

TEST_F(Offers, DoNotTurnTheGiverAgainstThePlayerInAnyWords) {
  for (const char* file :
       {"game.json", "text.json", "social.json", "plot.json", "guide.json", "guide.txt", "triggers.json"}) {
    folder.remove(file);
  }
  folder.write("domain.pddl", R"((define (domain orchard)
    (:predicates (alive ?who) (fed ?who) (asked ?who))
    (:action grab :parameters (?who ?owner) :agents (?who)
      :effect (and (fed ?who) (forall (?any) (intends ?any (and (fed ?owner) (not (alive ?who)))))))
    (:action faint :parameters (?who) :agents (?who) :effect (not (alive ?who)))
    (:action ask :parameters (?who) :agents (?who) :effect (asked ?who))
    (:action eat :parameters (?who) :agents (?who) :precondition (asked ?who) :effect (fed ?who))))");
  folder.write("problem.pddl", R"((define (problem day) (:domain orchard)
    (:objects hero farmer) (:init (alive hero) (alive farmer)) (:goal (not (alive hero)))))");
  folder.write("world.json", R"({"format": 1, "player": "hero"})");
  use(R"json({"wishes": {"w": {"giver": "farmer", "goal": "(fed ?player)"}}})json");
  ASSERT_EQ(ask().size(), 1U);
  EXPECT_THAT(situation.symbols->texts(offers[0].steps), ElementsAre("(ask hero)", "(eat hero)"));
}

TEST_F(Offers, ShareAPlannerThatStillFindsTheWaysThatKillThePlayer) {
  ask({}, 0);
  search::Planner planner(situation, options.player);
  const auto outcome = [&](const std::string& goal) {
    return planner.plan(pddl::read_condition(situation.description(), goal), budget).outcome;
  };
  EXPECT_EQ(outcome("(and (alive goblin) (at goblin camp))"), search::Outcome::Solved);
  EXPECT_EQ(outcome("(and (not (alive goblin)) (at copper camp))"), search::Outcome::Solved);
}

TEST_F(Offers, RunReachTheirGoalsAndRepeatForASeed) {
  std::set<std::vector<std::string>> different;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const std::vector<std::string> found = ask({}, 3, seed, search::kDefaultNodes);
    ASSERT_EQ(found.size(), 3U) << seed;
    ASSERT_EQ(ask({}, 3, seed, search::kDefaultNodes), found);
    different.insert(found);
    for (const Offer& offer : offers) expect_sound(offer);
  }
  EXPECT_GT(different.size(), 2U);
}

TEST_F(Offers, AreNotStarvedByAHardGoal) {
  use(R"json({"givers": [], "wishes": {
    "hard": {"giver": "witch", "goal": "(and (has troll tonic) (has witch tonic) (has guard torch))"},
    "easy": {"giver": "troll", "goal": "(at ?player bridge)"}}})json");
  for (std::uint64_t seed = 0; seed < 20 && tally.out_of_budget == 0; ++seed) {
    EXPECT_THAT(ask({}, 1, seed, 400), ElementsAre("troll (at goblin bridge)"));
    EXPECT_FALSE(budget.ended());
  }
  EXPECT_EQ(tally.out_of_budget, 1U) << "no seed put the hard goal first";
}

}  // namespace
}  // namespace agley::quests
