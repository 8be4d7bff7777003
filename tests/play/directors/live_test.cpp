#include "planner/play/live/offer.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "planner/play/directors/prediction.hpp"
#include "tests/play/directors/goblin_fixture.hpp"

namespace agley::play::directing {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// A game that moves a step at a time.
class LiveGame {
 public:
  explicit LiveGame(Director director = Director::Planner, const world::StateEdit& edit = {}, std::uint32_t pace = 1,
                    const Names& notes = {})
      : director_(director), game_(loaded, with_notes(new_game(loaded, 1, edit).snapshot, notes)) {
    loaded.live.pace = pace;
  }

  LiveGame& report(const Texts& steps) {
    for (const std::string& step : steps) {
      answer(game_.report(step, {}, {.live = true}));
      log.push_back(step);
    }
    return *this;
  }

  LiveGame& tick() {
    answer(game_.tick());
    return *this;
  }

  Texts offered() const { return texts_of(game_.situation(), offer_.story.steps); }

  Texts predicted() const {
    std::vector<world::Action> recent;
    for (const std::string& step : log) recent.push_back(game_.read_action(step));
    search::Budget budget;
    return game_.situation().symbols->texts(
        predict_plan(game_.situation(), loaded.story.player, game_.goal().value(), recent, budget));
  }

  // Reports each step, and after it whatever is offered. Returns the longest row of the others' steps.
  std::size_t follow(const Texts& plan) {
    std::size_t longest = 0;
    for (auto step = plan.begin(); step != plan.end() && !is_dead(); ++step) {
      report({*step});
      const std::size_t before = log.size();
      while (!offer_.story.steps.empty()) {
        EXPECT_EQ(offer_.story.steps[0].reasons.size(), director_ == Director::Planner ? 1U : 0U);
        report({offered().front()});
      }
      longest = std::max(longest, log.size() - before);
    }
    return longest;
  }

  bool is_dead() const { return game_.situation().holds(loaded.world.description().goal); }

  Texts log;
  LoadedWorld loaded = goblin();

 private:
  static Snapshot with_notes(Snapshot snapshot, const Names& notes) {
    snapshot.notes.insert(notes.begin(), notes.end());
    return snapshot;
  }

  void answer(Turn turn) {
    game_.apply(turn);
    search::Budget budget;
    offer_ = answer_live(game_, turn, {director_}, budget);
  }

  Director director_;
  Playthrough game_;
  LiveOffer offer_;
};

TEST(Prediction, IsTheHonestShortestWayAtFirst) { EXPECT_EQ(LiveGame().predicted(), errand()); }

TEST(Prediction, GoesOnTheLongWayRound) {
  const Texts plan = LiveGame().report(walks({"tower", "crossroads", "forest", "clearing"})).predicted();
  EXPECT_THAT(plan, Contains("(walk goblin sewer alley)"));

  // The same place, reached by no steps at all, suggests nothing.
  EXPECT_EQ(LiveGame(Director::Planner, goblin_at("clearing")).predicted().at(0), "(walk goblin clearing forest)");
}

TEST(Prediction, FollowsAPlayerWhoTurnsBackAfterAll) {
  EXPECT_EQ(LiveGame().report(walks({"tower", "crossroads", "forest", "crossroads"})).predicted().at(0),
            "(walk goblin crossroads bridge)");
}

TEST(Prediction, TakesTheWayHomeForNoTurningBack) {
  const Texts plan = errand();
  LiveGame game(Director::Planner, {.remove = {"(at torch camp)"}, .add = {"(has goblin torch)"}});
  for (auto step = plan.begin(); step != plan.end(); ++step) {
    EXPECT_EQ(game.predicted(), Texts(step, plan.end()));
    game.report({*step});
  }
}

TEST(Prediction, ExpectsAThiefToStealAgain) {
  EXPECT_THAT(LiveGame(Director::Planner, goblin_at("town")).report({"(take goblin shortsword town)"}).predicted(),
              Contains("(take goblin tonic shop)"));
}

TEST(Live, ThwartsAPlayerWhoIgnoresTheDangerAtAnyPace) {
  for (const std::uint32_t pace : {1U, 2U}) {
    LiveGame game(Director::Planner, {}, pace);
    EXPECT_LE(game.follow(errand()), pace);
    EXPECT_TRUE(game.is_dead()) << testing::PrintToString(game.log);
    EXPECT_THAT(game.log.back(), testing::StartsWith("(attack bandit goblin"));
  }
}

TEST(Live, IsNeededBecauseAOneStepPlanIsNeverThwarted) {
  const world::StateEdit ambush = goblin_at("town", {.remove = {"(at bandit camp)", "(at tonic shop)"},
                                                     .add = {"(at bandit junction)", "(has goblin tonic)"}});
  EXPECT_FALSE(directed(Director::Planner, goblin(), {"(walk goblin town junction)"}, ambush).result.thwarted);
  LiveGame game(Director::Planner, ambush);
  game.follow(walks({"town", "junction", "bridge", "crossroads"}));
  EXPECT_TRUE(game.is_dead());
}

TEST(Live, KeepsTheCastMovingWhenNobodyCanThwart) {
  LiveGame game(Director::Planner, goblin_at("bridge", {.remove = {"(at tonic shop)", "(at ale tavern)"},
                                                        .add = {"(has goblin tonic)", "(has guard ale)"}}));
  EXPECT_THAT(game.report({"(walk goblin bridge crossroads)"}).offered(), ElementsAre("(eat guard ale)"));
}

TEST(Live, RunsTheScriptAtTheWorldsPace) {
  const Texts road = walks({"tower", "crossroads", "bridge", "junction"});
  LiveGame slow(Director::Scripted);
  EXPECT_THAT(slow.report(road).offered(), ElementsAre("(walk bandit camp junction)"));
  EXPECT_THAT(slow.report({"(walk bandit camp junction)"}).offered(), IsEmpty());
  EXPECT_THAT(LiveGame(Director::Scripted, {}, 2).report(road).offered(),
              ElementsAre("(walk bandit camp junction)", "(attack bandit goblin junction)"));
  EXPECT_THAT(LiveGame(Director::None).report(road).offered(), IsEmpty());
}

TEST(Live, CountsTheStepsAlreadyReportedAgainstEachCharacter) {
  for (const Director director : {Director::Planner, Director::Scripted}) {
    LiveGame game(director, {}, 4);
    game.loaded.story.direction.max_steps_each = 1;
    game.follow(errand());
    std::multiset<std::string> row;
    for (const std::string& step : game.log) {
      std::string agent;
      std::istringstream(step) >> agent >> agent;
      if (agent == "goblin") row.clear();
      row.insert(agent);
      EXPECT_EQ(row.count(agent), 1U) << testing::PrintToString(game.log);
    }
    EXPECT_THAT(game.log, Contains("(walk bandit camp junction)"));
  }
}

TEST(Live, OffersNothingOnceTheGameIsDecided) {
  EXPECT_THAT(LiveGame(Director::Planner, {.remove = {"(alive goblin)"}}).tick().offered(), IsEmpty());
  EXPECT_THAT(LiveGame(Director::Planner, {.add = {"(has goblin tonic)", "(has guard ale)"}}).tick().offered(),
              IsEmpty());
}

TEST(Live, ForgetsStepsThatTheWorldNoLongerHas) {
  const Names notes{"live.turn\tturn=1\t(fly goblin moon)", "live.life.ogre\tgoal=(fed ogre)\t(eat ogre ale)",
                    "live.life.guard\tgoal=(not (hungry guard))\t(fly guard moon)", "live.bars\t(fly\tfailed=x"};
  EXPECT_THAT(LiveGame(Director::Scripted, goblin_at("junction"), 1, notes).tick().offered(),
              ElementsAre("(walk bandit camp junction)"));
  EXPECT_THAT(LiveGame(Director::Planner, {.add = {"(has guard ale)"}}, 1, notes).tick().offered(),
              Contains("(eat guard ale)"));
}

TEST(Live, ReadsThePaceOfTheWorld) {
  const ScratchFolder folder(kDomains / "goblin");
  folder.write("world.json", R"({"format": 1, "player": "goblin", "live": {"pace": 3}})");
  EXPECT_EQ(folder.load().live.pace, 3U);
  folder.write("world.json", R"({"format": 1, "player": "goblin", "live": {"pace": 0}})");
  EXPECT_THAT(folder.complaints(), ElementsAre(testing::HasSubstr("from 1 to 8")));
}

}  // namespace
}  // namespace agley::play::directing
