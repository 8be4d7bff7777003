#include "planner/play/menu.hpp"
#include "planner/play/rules/outcome.hpp"
#include "tests/play/playing.hpp"

namespace agley::play::playing {
namespace {

using namespace ::testing;

const Steps kToTheShop = {"(walk goblin tower crossroads)", "(walk goblin crossroads bridge)",
                          "(walk goblin bridge junction)", "(walk goblin junction town)", "(walk goblin town shop)"};
const Steps kBuyAndLeave = {"(buy goblin tonic chemist copper shop)", "(walk goblin shop town)",
                            "(walk goblin town junction)"};
const Steps kHomeFromTheJunction = {"(walk goblin junction bridge)", "(walk goblin bridge crossroads)",
                                    "(walk goblin crossroads tower)"};

Steps joined(std::initializer_list<Steps> parts) {
  Steps all;
  for (const Steps& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

const Steps kErrand = joined({kToTheShop, kBuyAndLeave, kHomeFromTheJunction});

TEST(GoblinGame, PlaysFigureThreeAndGoesOnToWin) {
  const LoadedWorld loaded = papers_goblin();
  InMemoryGame game(loaded, 1);
  const Entry ambush = commit_plan(game, kErrand);
  EXPECT_EQ(game->tally().score, 11);
  EXPECT_EQ(game->mana(), 14);
  EXPECT_EQ(ambush.story.back(), "(attack bandit goblin junction)");
  EXPECT_EQ(report_all(game, ambush.story).outcome, (Outcome{Status::Died, "died"}));
  ASSERT_EQ(game->rewind_due(), 1);

  EXPECT_THAT(game.rewind(1).facts.add, IsSupersetOf({"(alive goblin)", "(has goblin tonic)"}));
  EXPECT_EQ(game->tally().score, 11);
  EXPECT_EQ(game->mana(), 25);

  const Steps arm = {"(walk goblin junction town)", "(take goblin shortsword town)", "(walk goblin town junction)",
                     "(attack goblin bandit junction)"};
  const Entry justice = commit_plan(game, joined({arm, kHomeFromTheJunction}));
  EXPECT_EQ(game->tally().score, 18);
  EXPECT_THAT(justice.story, Contains("(attack guard bandit town)"));
  EXPECT_EQ(justice.story.back(), "(attack guard goblin town)");
  report_all(game, justice.story);
  game.rewind(game->rewind_due());

  const Entry escape = commit_plan(game, joined({{"(walk goblin town junction)"}, kHomeFromTheJunction}));
  EXPECT_FALSE(escape.thwarted);
  const Entry last = report_all(game, escape.story);
  EXPECT_EQ(last.outcome, (Outcome{Status::Won, "wanted"}));
  EXPECT_THAT(last.achievements, ElementsAre("mr-nice-guy"));  // it was the guard who killed the bandit
  EXPECT_EQ(game->tally().score, 18 + 4 - 4);
  EXPECT_EQ(game->tally().thwarts, 2);
}

TEST(GoblinGame, KeepsTripleHomicideButNotItsKillsThroughARewind) {
  InMemoryGame game(goblin_world(), 1);
  report_all(game, kToTheShop);
  report_all(game, {"(attack goblin chemist shop)", "(take goblin tonic shop)", "(walk goblin shop town)",
                    "(attack goblin merchant town)"});
  game.rewind(1);
  EXPECT_THAT(report_all(game, {"(attack goblin merchant town)"}).achievements, IsEmpty());
  const Steps third = {"(walk goblin town tavern)", "(attack goblin barkeep tavern)"};
  EXPECT_THAT(report_all(game, third).achievements, ElementsAre("triple-homicide"));
  game.rewind(2);
  EXPECT_THAT(game->snapshot().deeds, Not(Contains("kills barkeep")));
  EXPECT_THAT(report_all(game, third).achievements, IsEmpty());
  EXPECT_EQ(game->tally().score, -3);

  const Steps home = joined({{"(walk goblin tavern town)", "(walk goblin town junction)"}, kHomeFromTheJunction});
  EXPECT_THAT(report_all(game, home).achievements, ElementsAre("paying-customer"));  // the dead own nothing
}

TEST(GoblinGame, CountsAPoisoningAsAKill) {
  InMemoryGame game(goblin_world(), 1);
  game.apply(game->overrule({.remove = {"(at ale tavern)"}, .add = {"(has guard ale)", "(poisoned ale)"}}));
  EXPECT_THAT(report_all(game, {"(eat guard ale)"}).deeds.add, ElementsAre("kills guard"));
}

TEST(GoblinGame, RewardsAnHonestErrand) {
  InMemoryGame game(goblin_world(), 1);
  const Entry last = report_all(game, commit_plan(game, kErrand, {.director = Director::None}).story);
  EXPECT_EQ(last.outcome, (Outcome{Status::Won, "errand-run"}));
  EXPECT_THAT(last.achievements, ElementsAre("mr-nice-guy", "paying-customer", "best-laid-plan"));
  EXPECT_EQ(outcome_text(goblin_world(), goblin_world().narrator, game->situation(), last.outcome).value().key,
            "ending.errand-run");
}

TEST(GoblinGame, IsLostWithTheTonic) {
  InMemoryGame game(goblin_world(), 1);
  report_all(game, joined({kToTheShop, {"(take goblin tonic shop)", "(take goblin gold-scroll shop)"}}));
  EXPECT_EQ(report_all(game, {"(cast-gold goblin gold-scroll tonic gold)"}).outcome,
            (Outcome{Status::Lost, "bad-alchemy"}));
  EXPECT_EQ(game->rewind_due(), 0);
}

TEST(GoblinGame, OffersAMenuAtTheEndOfAPartlyMadePlan) {
  const LoadedWorld& loaded = goblin_world();
  const PlanPreview part = preview_plan(InMemoryGame(loaded, 0)->view(), kToTheShop, loaded.story.party());
  EXPECT_EQ(part.mana, 20U);
  EXPECT_FALSE(part.reaches_goal);
  EXPECT_TRUE(preview_plan(InMemoryGame(loaded, 0)->view(), kErrand, loaded.story.party()).reaches_goal);

  const auto names = [&](const std::vector<world::ObjectId>& objects) {
    Steps texts;
    for (const world::ObjectId object : objects) texts.push_back(part.end.symbols->text(object));
    return texts;
  };
  const Menu offered = menu(loaded, loaded.narrator, part.end, loaded.story.party());
  std::map<std::string, Steps> items;
  for (const MenuItem& item : offered.actions) items[item.text.text] = names(item.objects);
  EXPECT_THAT(items, Contains(Pair("Steal the hair tonic", Steps{"tonic", "shop"})));
  EXPECT_THAT(items, Contains(Pair("Walk to town", Steps{"shop", "town"})));
  EXPECT_THAT(names(offered.look), AllOf(IsSupersetOf({"shop", "tonic", "copper", "chemist"}), Not(Contains("guard"))));
  EXPECT_THAT(names(offered.talk), ElementsAre("chemist"));
}

TEST(GoblinGame, HasItsOwnWordsForEverything) {
  const LoadedWorld& loaded = goblin_world();
  const pddl::Description& description = loaded.world.description();
  for (const pddl::Object& object : description.objects) {
    const auto is_a = [&](const char* type) {
      return description.is_a(object.type, description.types.find(type).value());
    };
    if (!is_a("thing") && !is_a("place")) continue;  // a quest or a plot point is never in sight
    EXPECT_THAT(look_at(loaded, loaded.narrator, loaded.world.start(), object.name).key,
                StartsWith("look." + object.name));
    if (!is_a("creature")) continue;
    EXPECT_THAT(talk_to(loaded, loaded.narrator, loaded.world.start(), object.name).key,
                StartsWith("talk." + object.name));
    const world::Situation dead = loaded.world.situate({.remove = {"(alive " + object.name + ")"}});
    EXPECT_EQ(look_at(loaded, loaded.narrator, dead, object.name).key, "look.creature.dead");
  }
}

}  // namespace
}  // namespace agley::play::playing
