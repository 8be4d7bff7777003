#include "planner/quests/offers.hpp"

#include <gmock/gmock.h>

#include <set>

#include "planner/world/stepper.hpp"
#include "tests/game/scratch_folder.hpp"

namespace agley::quests {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

class Offers : public ::testing::Test {
 protected:
  // Each offer as "giver goal".
  std::vector<std::string> ask(const world::StateEdit& edit = {}, std::uint32_t count = kMostOffers,
                               std::uint64_t seed = 0, std::int64_t nodes = 100'000) {
    if (!loaded) loaded.emplace(folder.load());
    situation = loaded->world.situate(edit);
    budget = search::Budget(nodes);
    offers.clear();
    std::vector<std::string> found;
    const OfferOptions options{.player = loaded->story.player, .count = count, .seed = seed};
    tally = make_offers(situation, loaded->quests, loaded->narrator, options, budget, [&](const Offer& offer) {
      offers.push_back(offer);
      found.push_back(situation.grounding->object_name(offer.giver) + " " + offer.goal);
    });
    return found;
  }

  void use(std::string_view quests) {
    folder.write("quests.json", quests);
    loaded.reset();
  }

  std::vector<std::string> orders() const {
    std::vector<std::string> texts;
    for (const OfferStep& step : offers.at(0).steps) texts.push_back(step.order.text);
    return texts;
  }

  bool holds_in(const std::string& condition, world::StateView state) const {
    const world::Grounding& grounding = *situation.grounding;
    return holds(grounding.compile(pddl::read_condition(grounding.description(), condition)), state);
  }

  game::ScratchFolder folder{game::kDomains / "goblin"};
  std::optional<game::LoadedWorld> loaded;
  world::Situation situation;
  search::Budget budget;
  std::vector<Offer> offers;
  Tally tally;
};

TEST_F(Offers, GiveTheCheapestPlanInWords) {
  use(R"json({"givers": [], "verbs": {"walk": "goto", "take": "get"},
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

TEST_F(Offers, ComeFromLivingCharactersIntentionsWithoutAFile) {
  folder.remove("quests.json");
  EXPECT_THAT(ask(), UnorderedElementsAre("bandit (has bandit tonic)", "guard (not (alive bandit))"));
  EXPECT_EQ(loaded->quests.default_count, 0U);
  EXPECT_THAT(ask({.remove = {"(alive guard)"}}), ElementsAre("bandit (has bandit tonic)"));
}

TEST_F(Offers, ComeFromCharactersThatARequestAdds) {
  use(R"json({"givers": [], "wishes": {"w": {"giver": "minion", "goal": "(has ?self copper)"}}})json");
  EXPECT_THAT(ask({.add = {"(alive imp)", "(at imp tower)"}, .objects = {{"imp", "minion"}}}),
              ElementsAre("imp (has imp copper)"));
}

TEST_F(Offers, RunReachTheirGoalsAndRepeatForASeed) {
  std::set<std::vector<std::string>> different;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const std::vector<std::string> found = ask({}, 3, seed, search::kDefaultNodes);
    ASSERT_EQ(found.size(), 3U) << seed;
    ASSERT_EQ(ask({}, 3, seed, search::kDefaultNodes), found);
    different.insert(found);
    world::Stepper stepper(situation.grounding->task());
    for (const Offer& offer : offers) {
      world::State state = situation.state;
      for (const OfferStep& step : offer.steps) {
        const world::Rule& rule = situation.grounding->task().rules[step.action];
        ASSERT_TRUE(rule.involves(loaded->story.player) && holds(rule.condition, state));
        stepper.apply(rule, state);
      }
      EXPECT_TRUE(holds_in(offer.goal, state)) << offer.goal;
      EXPECT_TRUE(
          holds_in("(and (alive goblin) (alive " + situation.grounding->object_name(offer.giver) + "))", state));
    }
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
