#include "planner/analysis/explore/explore.hpp"

#include <gmock/gmock.h>

#include "tests/play/directors/goblin_fixture.hpp"

namespace agley::play::exploring {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

// Two ways from the den to the barn: past a dog, or a step longer by the hedge.
class Farmyard : public ScratchFolder {
 public:
  explicit Farmyard(std::string_view game = R"*({"goal": "(at fox barn)"})*") {
    write("domain.pddl", R"((define (domain farmyard)
      (:types animal place)
      (:predicates (at ?who - animal ?place - place) (path ?from ?to - place) (alive ?who - animal)
                   (chained ?who - animal) (winged ?who - animal))
      (:action walk :parameters (?who - animal ?from ?to - place) :agents (?who)
        :precondition (and (alive ?who) (not (chained ?who)) (at ?who ?from) (path ?from ?to))
        :effect (and (not (at ?who ?from)) (at ?who ?to)))
      (:action bite :parameters (?who ?prey - animal ?here - place) :agents (?who)
        :precondition (and (chained ?who) (at ?who ?here) (at ?prey ?here) (not (= ?who ?prey)))
        :effect (not (alive ?prey)))
      (:action fly :parameters (?who - animal) :agents (?who) :precondition (winged ?who) :effect (at ?who barn))))");
    write("problem.pddl", R"((define (problem night) (:domain farmyard)
      (:objects fox dog - animal den gate yard ditch hedge field barn island - place)
      (:init (alive fox) (at fox den) (alive dog) (at dog yard) (chained dog)
             (intends dog (not (alive fox))) (intends dog (at dog island))
             (path den gate) (path gate yard) (path yard barn)
             (path den ditch) (path ditch hedge) (path hedge field) (path field barn))
      (:goal (not (alive fox)))))");
    write("world.json", R"({"format": 1, "player": "fox"})");
    write("game.json", game);
    write("triggers.json", R"*({"triggers": [{"name": "guard", "do": "(bite dog fox yard)"},
                                             {"name": "stray", "do": "(bite dog fox hedge)"}]})*");
  }

  analysis::ExploreResults explored(const analysis::ExploreOptions& options = {.runs = 20}) const {
    const LoadedWorld loaded = load();
    return analysis::explore(loaded, world_content(loaded, options.directing.director), options);
  }
};

const analysis::PlayerResults& results_of(const analysis::ExploreResults& findings, analysis::PlayerKind kind) {
  return findings.players.at(static_cast<std::size_t>(kind));
}

TEST(Explore, CountsGamesAndScoresByKindOfPlayer) {
  const analysis::ExploreResults findings =
      Farmyard(R"*({"goal": "(at fox barn)", "mercy": {"max_thwarts": 2}})*").explored();
  EXPECT_EQ(findings.runs, 20);
  EXPECT_EQ(findings.finished, 20);
  EXPECT_THAT(findings.endings, ElementsAre(Pair(testing::_, 20)));
  // Three steps planned, a bite, the last step and the same bite again, and then that step with mercy.
  EXPECT_EQ(results_of(findings, analysis::PlayerKind::Resender),
            (analysis::PlayerResults{.runs = 4, .won = 4, .thwarts = 8, .scores = {{5, 4}}}));
  EXPECT_EQ(results_of(findings, analysis::PlayerKind::Schemer).thwarts, 0);
}

TEST(Explore, ListsThePlanThatCannotBeThwarted) {
  for (const Director director : {Director::Planner, Director::Scripted}) {
    const analysis::ExploreResults findings = Farmyard().explored({.runs = 20, .directing = {director}});
    ASSERT_EQ(findings.unthwartable.size(), 1U);
    EXPECT_THAT(findings.unthwartable[0].plan, ElementsAre("(walk fox den ditch)", "(walk fox ditch hedge)",
                                                           "(walk fox hedge field)", "(walk fox field barn)"));
    EXPECT_TRUE(findings.unthwartable[0].proven);
    EXPECT_GE(findings.unthwartable[0].games, 4);
  }
}

TEST(Explore, ListsContentThatNoGameReached) {
  const Farmyard farm(R"*({"goal": "(at fox barn)",
    "endings": {"marooned": {"result": "lost", "when": "(at fox island)"}, "fed": {}},
    "achievements": {"lurker": {"when": "(at fox hedge)"}, "swimmer": {"when": "(at fox island)"}}})*");
  EXPECT_THAT(farm.explored({.runs = 20, .directing = {Director::Scripted}}).unreached,
              ElementsAre(Pair("action", "fly"), Pair("goal", "dog (at dog island)"), Pair("achievement", "swimmer"),
                          Pair("ending", "marooned"), Pair("trigger", "stray")));
  const analysis::ExploreResults undirected = farm.explored({.runs = 20, .directing = {Director::None}});
  EXPECT_THAT(undirected.unreached, Contains(Pair("action", "bite")));
  EXPECT_THAT(undirected.unreached, Not(Contains(Pair("trigger", testing::_))));
  EXPECT_THAT(undirected.unthwartable, IsEmpty());
}

TEST(Explore, TellsGoalsNeverActedOnFromThoseNeverAchieved) {
  const auto unreached =
      analysis::explore(directing::goblin(), world_content(directing::goblin(), Director::Planner), {.runs = 1})
          .unreached;
  EXPECT_THAT(unreached, Contains(Pair("goal_success", "bandit (has bandit tonic)")));
  EXPECT_THAT(unreached, Not(Contains(Pair("goal", "bandit (has bandit tonic)"))));
  EXPECT_THAT(unreached, Contains(Pair("goal", "guard (not (hungry guard))")));
  EXPECT_THAT(unreached, Not(Contains(Pair(testing::_, "guard (not (alive guard))"))));
}

TEST(Explore, TakesAnotherSystemsContent) {
  const std::vector<ContentKind> content = {
      {"step", {"(walk fox den gate)", "(walk fox den island)"}, [](const SimulatedStep& moment) {
         return std::vector{moment.game.situation().symbols->text(moment.step.action)};
       }}};
  EXPECT_THAT(analysis::explore(Farmyard().load(), content, {.runs = 1}).unreached,
              ElementsAre(Pair("step", "(walk fox den island)")));
}

TEST(Explore, CountsNoPlanAsSafeThatMercyLeftAlone) {
  const analysis::ExploreResults findings =
      Farmyard(R"*({"goal": "(at fox barn)", "mercy": {"chance": 1}})*").explored();
  EXPECT_EQ(results_of(findings, analysis::PlayerKind::Resender).worst_score(), 3);
  EXPECT_THAT(findings.unthwartable, IsEmpty());
}

TEST(Explore, EndsGamesThatCannotBeWon) {
  const analysis::ExploreResults findings = Farmyard(R"*({"goal": "(at fox island)"})*").explored();
  EXPECT_EQ(findings.finished, 0);
  EXPECT_EQ(findings.stuck, 20);
  EXPECT_EQ(results_of(findings, analysis::PlayerKind::Honest).mean_score(), std::nullopt);

  const analysis::ExploreResults aimless = Farmyard("{}").explored();
  EXPECT_EQ(aimless.won, 0);
  EXPECT_THAT(aimless.unreached, Not(Contains(Pair("action", "walk"))));
}

TEST(Explore, RefusesTheScriptedDirectorWithoutAScript) {
  const Farmyard farm;
  farm.remove("triggers.json");
  EXPECT_THROW(farm.explored({.directing = {Director::Scripted}}), world::Refusal);
}

TEST(Explore, DependsOnTheSeedAndNotOnTheThreads) {
  const Farmyard farm(R"*({"goal": "(at fox barn)", "mercy": {"chance": 0.5}})*");
  std::vector<std::int64_t> progress;
  const analysis::ExploreResults alone = farm.explored({.runs = 60, .seed = 1});
  EXPECT_EQ(alone, farm.explored({.runs = 60, .seed = 1, .jobs = 4, .on_progress = [&](std::int64_t done) {
                                    progress.push_back(done);
                                  }}));
  EXPECT_NE(alone, farm.explored({.runs = 60, .seed = 2}));
  EXPECT_EQ(progress.size(), 60U);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
}

TEST(Explore, ThinkingPaysInTheGoblinsWorld) {
  const LoadedWorld& loaded = directing::goblin();
  const analysis::ExploreResults findings =
      analysis::explore(loaded, {}, {.runs = 12, .seed = 1, .jobs = 2, .directing = {.nodes = 2000}});
  const analysis::PlayerResults& resender = results_of(findings, analysis::PlayerKind::Resender);
  const analysis::PlayerResults& schemer = results_of(findings, analysis::PlayerKind::Schemer);
  ASSERT_EQ(resender.won, 2);
  ASSERT_EQ(schemer.won, 2);
  EXPECT_GT(resender.best_score(), schemer.best_score());
  EXPECT_GT(resender.mean_score(), schemer.mean_score());
}

}  // namespace
}  // namespace agley::play::exploring
