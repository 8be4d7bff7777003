#include "planner/play/menu.hpp"
#include "planner/play/rules/outcome.hpp"
#include "tests/play/playing.hpp"

namespace agley::play::playing {
namespace {

using namespace ::testing;
using RefusalCode = world::Refusal::Code;

TEST(GameRules, ComeFromThePddlWithoutAFile) {
  EXPECT_THAT(Road().complaints(), IsEmpty());
  const LoadedWorld loaded = Road().load();
  InMemoryGame game(loaded, 0);
  EXPECT_EQ(game->mana(), 25);
  const Entry robbed = report_all(game, commit_plan(game, kToMarket).story);
  EXPECT_EQ(robbed.outcome, (Outcome{Status::Setback, "thwarted"}));
  EXPECT_EQ(outcome_text(loaded, loaded.narrator, game->situation(), robbed.outcome).value().text, "Hero is thwarted.");
  game.rewind(game->rewind_due());
  EXPECT_EQ(report_all(game, {"(slay thief hero road)"}).outcome.status, Status::Died);
  game.rewind(game->rewind_due());
  EXPECT_EQ(report_all(game, {"(walk hero road market)"}).outcome, (Outcome{Status::Won, "won"}));
}

TEST(GameRules, TakeAnyPlanFromAPlayerWithNothingToGain) {
  for (const std::string intention : {"", "(intends hero (alive hero))"}) {
    const LoadedWorld loaded = Road().replace("(intends hero (at hero market))", intention).load();
    InMemoryGame game(loaded, 0);
    EXPECT_EQ(report_all(game, commit_plan(game, {"(take hero lamp home)"}).story).outcome, Outcome{});
  }
}

TEST(GameRules, ReportEveryMistakeAtItsPlace) {
  const Steps complaints = Road()
                               .rules(R"json({"goal": "(at ?player markte)",
"mana": 26,
"setbacks": {"thwarted": {"when": "(laden thief)"}, "cold": {}},
"endings": {"a b": {}, "late": {"result": "lost"}},
"counts": {"kills": {"of": "person", "becomes": "(dead ?self)"}},
"achievements": {"idle": {}, "killer": {"at_least": {"kill": 1}}},
"mercy": {"chance": 50},
"look": {"lamp": ["Brass.", {"text": "{slef}", "key": "a", "when": "(laden thief)"}]},
"talk": {"thief": {"when": "(laden ?self)", "text": "Go."}}})json")
                               .complaints();
  for (const auto& [place, words] :
       std::vector<std::pair<std::string, std::string>>{{"1:23", R"(did you mean "market")"},
                                                        {"2:9", "max_plan_steps"},
                                                        {"3:14", "built in"},
                                                        {"3:61", R"("when" is missing)"},
                                                        {"4:13", "no spaces"},
                                                        {"4:32", R"("when" is missing)"},
                                                        {"5:", "dead"},
                                                        {"6:18", "first step"},
                                                        {"6:54", R"(did you mean "kills")"},
                                                        {"7:21", "from 0 to 1"},
                                                        {"8:29", "never be used"},
                                                        {"8:39", R"(did you mean "self")"},
                                                        {"9:19", R"("key" is missing)"}}) {
    EXPECT_THAT(complaints, Contains(AllOf(StartsWith("game.json:" + place), HasSubstr(words))));
  }
}

TEST(GameRules, WarnOfAGameThatIsOverAtOnce) {
  EXPECT_THAT(Road().rules(R"json({"goal": "(at hero home)"})json").complaints(),
              ElementsAre(HasSubstr(R"(warning: the game's status is "won" before the first step)")));
}

TEST(GameRules, RefuseAPlanThatFallsShortOrCostsTooMuch) {
  const LoadedWorld loaded = Road()
                                 .rules(R"json({"mana": 2.0, "score_per_step": 10,
    "goal": "(and (at ?player market) (exists (?item - item) (has ?player ?item)))"})json")
                                 .load();
  InMemoryGame game(loaded, 0);
  const world::Refusal is_short = refusal_of([&] { commit_plan(game, {kToMarket[0]}); });
  EXPECT_EQ(is_short.code, RefusalCode::PlanInvalid);
  EXPECT_THAT(is_short.unmet, ElementsAre("(at hero market)"));
  const Steps detour = {"(take hero lamp home)", kToMarket[0], kToMarket[1]};
  EXPECT_THAT(refusal_of([&] { commit_plan(game, detour); }).what(), HasSubstr("mana for 2"));
  EXPECT_THAT(refusal_of([&] { commit_plan(game, {}); }).what(), HasSubstr("no steps"));
  EXPECT_EQ(refusal_of([&] { commit_plan(game, {kToMarket[1]}); }).where, "/plan/0");
  EXPECT_EQ(game->tally(), Tally{});

  commit_plan(game, kToMarket);
  report_all(game, {kToMarket[0]});
  commit_plan(game, {kToMarket[1]});  // stopping part-way refunds nothing
  EXPECT_EQ(game->tally().score, 30);
  EXPECT_EQ(game->mana(), 1);
}

TEST(GameRules, RefuseAReportThatCannotRun) {
  const LoadedWorld loaded = Road().load();
  InMemoryGame game(loaded, 0);
  const world::Refusal early = refusal_of([&] { game->report(kToMarket[1]); });
  EXPECT_EQ(early.code, RefusalCode::ActionInvalid);
  EXPECT_THAT(early.unmet, ElementsAre("(at hero road)"));
  EXPECT_EQ(refusal_of([&] { game->report("(fly hero)"); }).where, "/action");
  EXPECT_EQ(refusal_of([&] { game->overrule({.add = {"(alive hero)", "(alive nobody)"}}); }).where, "/state/add/1");
  EXPECT_EQ(refusal_of([&] { game.rewind(1); }).where, "/steps");
  EXPECT_EQ(report_all(game, {" ( WALK Hero home  road ) "}).action, kToMarket[0]);
  EXPECT_THAT(refusal_of([&] { game.rewind(2); }).what(), HasSubstr("from 1 to 1"));
  EXPECT_EQ(refusal_of([&] { game.rewind(0); }).where, "/steps");
}

TEST(GameRules, AskForARewindToTheMomentBeforeDeathHoweverMuchFollowed) {
  const LoadedWorld loaded = Road().load();
  InMemoryGame game(loaded, 0);
  report_all(game, {kToMarket[0], "(slay thief hero road)", kRobbery, "(walk thief road home)"});
  EXPECT_EQ(game->rewind_due(), 3);
  EXPECT_EQ(game->tally().thwarts, 1);
  const world::Refusal dead = refusal_of([&] { commit_plan(game, {kToMarket[1]}); });
  EXPECT_EQ(dead.code, RefusalCode::PlanInvalid);
  EXPECT_THAT(dead.what(), HasSubstr(R"(rewind by "rewind_due" steps)"));
  game.rewind(1);
  EXPECT_EQ(game->rewind_due(), 2);
  EXPECT_EQ(game.rewind(2).outcome, Outcome{});
  EXPECT_THAT(game->recent(), ElementsAre(kToMarket[0]));
}

TEST(GameRules, RewindASetbackThatAsksForIt) {
  const LoadedWorld loaded =
      Road()
          .replace("(:goal (has thief purse))", "(:goal (not (alive hero)))")
          .rules(
              R"json({"setbacks": {"robbed": {"when": "(laden thief)", "rewind": true, "text": "{player} [be] poor"}}})json")
          .load();
  InMemoryGame game(loaded, 0);
  report_all(game, commit_plan(game, kToMarket).story);
  const text::Text text = outcome_text(loaded, loaded.narrator, game->situation(), game->outcome()).value();
  EXPECT_EQ(text.text, "Hero is poor.");
  EXPECT_EQ(text.key, "setback.robbed");
  EXPECT_THAT(refusal_of([&] { commit_plan(game, {kToMarket[1]}); }).what(), HasSubstr(R"(setback "robbed")"));
  EXPECT_EQ(game.rewind(game->rewind_due()).outcome, Outcome{});
}

TEST(GameRules, CanMakeDeathFinal) {
  const LoadedWorld loaded = Road().rules(R"({"death": {"rewind": false}})").load();
  InMemoryGame game(loaded, 0);
  EXPECT_EQ(report_all(game, {kToMarket[0], "(slay thief hero road)"}).outcome.status, Status::Died);
  EXPECT_EQ(game->rewind_due(), 0);
}

TEST(GameRules, GoOnAfterASetbackWithoutARewind) {
  for (const std::string authors_goal : {"(:goal (not (alive hero)))", "(:goal (or (has thief purse)))"}) {
    const LoadedWorld loaded = Road()
                                   .replace("(:goal (has thief purse))", authors_goal)
                                   .rules(R"json({"setbacks": {"robbed": {"when": "(has thief purse)"}}})json")
                                   .load();
    InMemoryGame game(loaded, 0);
    EXPECT_EQ(report_all(game, commit_plan(game, kToMarket).story).outcome, (Outcome{Status::Setback, "robbed"}));
    EXPECT_EQ(game->outcome(), Outcome{});
    EXPECT_EQ(game->rewind_due(), 0);
    EXPECT_EQ(game->mana(), 25);
    EXPECT_EQ(report_all(game, commit_plan(game, {kToMarket[1]}).story).outcome.status, Status::Won);
    EXPECT_EQ(game->tally().thwarts, 1);
    EXPECT_THAT(refusal_of([&] { commit_plan(game, {kToMarket[1]}); }).what(), HasSubstr("the game is won"));
  }
}

TEST(GameRules, ShowMercyAfterSoManyThwarts) {
  const LoadedWorld loaded = Road().rules(R"({"mercy": {"max_thwarts": 1}})").load();
  InMemoryGame game(loaded, 0);
  commit_plan(game, kToMarket);  // a story that is never watched thwarts nobody
  report_all(game, commit_plan(game, kToMarket).story);
  game.rewind(2);
  const Entry spared = commit_plan(game, kToMarket);
  EXPECT_TRUE(spared.spared);
  EXPECT_EQ(spared.story, kToMarket);
}

TEST(GameRules, ShowMercyByASeededChance) {
  const LoadedWorld loaded = Road().rules(R"({"mercy": {"chance": 0.25}})").load();
  const auto draws = [&](std::uint64_t seed) {
    InMemoryGame game(loaded, seed);
    std::vector<bool> spared;
    while (spared.size() < 400) {
      spared.push_back(game->shows_mercy());
      commit_plan(game, kToMarket, {.director = Director::None});
    }
    return spared;
  };
  const std::vector<bool> first = draws(1);
  EXPECT_THAT(std::count(first.begin(), first.end(), true), AllOf(Gt(70), Lt(130)));
  EXPECT_EQ(first, draws(1));
  EXPECT_NE(first, draws(1 + (std::uint64_t{1} << 32U)));
}

TEST(GameRules, AvoidOnlyWhatThePlayerHasSeen) {
  for (const bool avoid : {false, true}) {
    const LoadedWorld loaded = Road().rules(avoid ? R"({"avoid_seen": true})" : "{}").load();
    InMemoryGame game(loaded, 0);
    game.apply(game->overrule({.remove = {"(has hero purse)"}, .add = {"(lies purse road)"}}));
    EXPECT_THAT(report_all(game, {"(take thief purse road)"}).seen, IsEmpty());
    game.rewind(2);
    report_all(game, {kToMarket[0], kRobbery});
    game.rewind(2);
    EXPECT_THAT(game->snapshot().seen, ElementsAre("thief (has thief purse)"));
    search::Budget budget;
    EXPECT_EQ(game->commit(kToMarket, budget).result.rank.goals_achieved, avoid ? 0U : 1U);
  }
}

TEST(GameRules, CountAReasonAsSeenOnlyIfItsStepWasWitnessed) {
  const LoadedWorld loaded = Road().load();
  InMemoryGame game(loaded, 0);
  const ReportOptions told{.reasons = {"thief (has thief purse)"}};
  EXPECT_THAT(game->report("(walk thief road market)", {}, told).entry.seen, IsEmpty());
  report_all(game, {kToMarket[0]});
  EXPECT_THAT(game->report("(slay thief hero road)").entry.seen, IsEmpty());
  EXPECT_EQ(game->report("(slay thief hero road)", {}, told).entry.seen, told.reasons);
}

TEST(GameRules, ScoreThePlayersLiveStepsForGoodUntilTheGameIsOver) {
  const LoadedWorld loaded = Road().rules(R"({"score_per_step": 10})").load();
  InMemoryGame game(loaded, 0);
  const auto score_after = [&](const std::string& step) {
    return game.apply(game->report(step, {}, {.live = true})).after.score;
  };
  EXPECT_EQ(score_after(kToMarket[0]), 10);
  EXPECT_EQ(score_after(kRobbery), 10);
  EXPECT_EQ(game.rewind(1).after.score, 10);
  EXPECT_EQ(score_after(kToMarket[1]), 20);
  EXPECT_EQ(score_after("(walk hero market road)"), 20);
}

TEST(GameRules, CountDeedsByWhoDidThem) {
  const LoadedWorld loaded = Road()
                                 .rules(R"json({"counts": {
    "mine": {"of": "person", "becomes": "(not (alive ?self))"},
    "theirs": {"of": "person", "becomes": "(not (alive ?self))", "by": "others"},
    "all": {"of": "person", "becomes": "(not (alive ?self))", "by": "anyone"}}})json")
                                 .load();
  InMemoryGame game(loaded, 0);
  const auto overruled = [&](const world::StateEdit& edit) { return game.apply(game->overrule(edit)).deeds.add; };
  EXPECT_THAT(
      overruled({.objects = {{"ant", "person"}, {"corpse", "person"}}, .add = {"(alive ant)", "(at ant road)"}}),
      IsEmpty());
  EXPECT_THAT(report_all(game, {"(slay thief ant road)"}).deeds.add, ElementsAre("all ant", "theirs ant"));
  EXPECT_THAT(report_all(game, {kToMarket[0], "(slay hero thief road)"}).deeds.add,
              ElementsAre("all thief", "mine thief"));
  EXPECT_THAT(overruled({.remove = {"(alive hero)"}}), ElementsAre("all hero"));
}

TEST(LookAndTalk, ChooseTheNarrowestTextThatApplies) {
  const LoadedWorld loaded = Road()
                                 .rules(R"json({"look": {"person": "{self} [have] walked {(miles ?self)} miles",
    "THIEF": [{"key": "laden", "when": "(laden ?self)", "text": "He hides something from {player}."}]}})json")
                                 .load();
  const text::Text plain = look_at(loaded, loaded.narrator, loaded.world.start(), "Thief");
  EXPECT_EQ(plain.text, "Thief has walked 0 miles.");
  EXPECT_EQ(plain.key, "look.person");
  EXPECT_THAT(plain.args, ElementsAre(Pair("self", "thief"), Pair("player", "hero"), Pair("miles", "0")));
  EXPECT_EQ(look_at(loaded, loaded.narrator, loaded.world.situate({.add = {"(has thief lamp)"}}), "thief").key,
            "look.thief.laden");
}

TEST(LookAndTalk, SilenceTheDeadButNotATalkingLamp) {
  const LoadedWorld loaded = Road().rules(R"({"talk": {"thief": "Stand!", "lamp": "Three wishes?"}})").load();
  const world::Situation grave = loaded.world.situate({.remove = {"(alive thief)"}});
  EXPECT_EQ(talk_to(loaded, loaded.narrator, grave, "thief").key, "talk");
  EXPECT_EQ(talk_to(loaded, loaded.narrator, grave, "lamp").text, "Three wishes?");
  EXPECT_THAT(menu(loaded, loaded.narrator, grave, loaded.story.party()).talk,
              ElementsAre(loaded.world.description().objects.find("lamp")));
}

TEST(LookAndTalk, AskForTheFirstWishThatTheAuthorWrote) {
  const LoadedWorld loaded = Road().replace("(intends hero", "(intends thief (at thief home)) (intends hero").load();
  EXPECT_EQ(talk_to(loaded, loaded.narrator, loaded.world.start(), "thief").key, "request.has");
  EXPECT_EQ(talk_to(loaded, loaded.narrator, loaded.world.situate({.add = {"(has thief purse)"}}), "thief").key,
            "request.at");
}

TEST(LookAndTalk, HavePlainWordsForTheRest) {
  const LoadedWorld loaded = Road().load();
  const world::Situation start = loaded.world.start();
  EXPECT_EQ(look_at(loaded, loaded.narrator, start, "lamp").text, "Hero sees lamp.");
  EXPECT_EQ(talk_to(loaded, loaded.narrator, start, "thief").key, "request.has");
  EXPECT_EQ(talk_to(loaded, loaded.narrator, loaded.world.situate({.remove = {"(alive thief)"}}), "thief").text,
            "Thief has nothing to say.");
  EXPECT_THAT(refusal_of([&] { look_at(loaded, loaded.narrator, start, "lmap"); }).what(),
              HasSubstr(R"(did you mean "lamp")"));
}

}  // namespace
}  // namespace agley::play::playing
