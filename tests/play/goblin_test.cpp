// The example world tells the stories of the game that it comes from.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "planner/story/thwart.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/play/scratch_folder.hpp"

namespace agley::play {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Not;

using Lines = std::vector<std::string>;

Lines example_plan(std::string_view file) {
  return nlohmann::json::parse(std::ifstream(kDomains / "goblin" / file)).at("plan");
}

class Goblin : public ::testing::Test {
 protected:
  void play(const Lines& steps) {
    const auto plan = story::read_player_plan(now, loaded.story, steps);
    const pddl::Formula& goal = loaded.world.description().goal;
    search::Budget budget;
    result = story::thwart(now, loaded.story, plan, goal, budget);
    EXPECT_TRUE(oracle::is_valid(now, loaded.story, plan, goal, result));
  }

  // As in the paper, where the bandit walks to his death.
  void drop_foresight() {
    loaded.story.believability.foresight = false;
    loaded.story.direction.avoid.clear();
  }

  void rewind_to_before_death() { now = result.story.steps.back().before; }

  Lines others_steps() const {
    Lines lines;
    for (const story::Step& step : result.story.steps) {
      if (step.by_player) continue;
      lines.push_back(loaded.narrator.step(step.before, step.action).text + " " +
                      loaded.narrator.reason(*now.symbols, step.reasons.at(0)).text);
    }
    return lines;
  }

  Lines others_actions() const {
    Lines lines;
    for (const story::Step& step : result.story.steps) {
      if (!step.by_player) lines.push_back(now.symbols->text(step.action));
    }
    return lines;
  }

  pddl::Diagnostics warnings;
  LoadedWorld loaded = load_world(kDomains / "goblin", warnings);
  world::Situation now = loaded.world.start();
  story::ThwartResult result;
};

TEST_F(Goblin, HasTheGamesCast) {
  const auto count = [&](std::string_view type) {
    return now.symbols->objects_of(loaded.world.description().types.find(type).value()).size();
  };
  EXPECT_EQ(count("place"), 15U);
  EXPECT_EQ(count("item"), 17U);
  EXPECT_EQ(count("person"), 8U);
  EXPECT_EQ(count("beast"), 2U);
}

TEST_F(Goblin, IsAmbushedOnHisErrand) {
  play(example_plan("errand.json"));
  EXPECT_THAT(others_steps(),
              ElementsAre("The bandit walks to the junction. The bandit wants to have the hair tonic.",
                          "The bandit draws his sword and kills the goblin. The bandit wants to have the hair tonic."));
  EXPECT_EQ(result.rank.plan_executed, 8U);
}

TEST_F(Goblin, IsPunishedForTheft) {
  play(example_plan("theft.json"));
  EXPECT_THAT(others_actions(), Not(Contains("(attack guard bandit town)")));
  EXPECT_TRUE(result.thwarted);
  drop_foresight();
  play(example_plan("theft.json"));
  EXPECT_THAT(others_actions(), ElementsAre("(walk bandit camp junction)", "(walk bandit junction town)",
                                            "(attack guard bandit town)", "(attack guard goblin town)"));
}

TEST_F(Goblin, IsSafeFromTheBanditInFrontOfTheGuard) {
  now = loaded.world.situate({.remove = {"(at goblin tower)"}, .add = {"(at goblin shop)"}});
  const Lines errand = {"(buy goblin tonic chemist copper shop)", "(walk goblin shop town)",
                        "(walk goblin town tavern)"};
  play(errand);
  EXPECT_FALSE(result.thwarted);
  drop_foresight();
  play(errand);
  EXPECT_THAT(others_actions(), Contains("(attack bandit goblin town)"));
}

TEST_F(Goblin, CannotStealASwordToFightPastTheBandit) {
  drop_foresight();
  play(example_plan("errand.json"));
  rewind_to_before_death();
  play({"(walk goblin junction town)", "(take goblin shortsword town)", "(walk goblin town junction)",
        "(attack goblin bandit junction)", "(walk goblin junction bridge)", "(walk goblin bridge crossroads)",
        "(walk goblin crossroads tower)"});
  EXPECT_THAT(others_actions(),
              ElementsAre("(walk bandit junction town)", "(attack guard bandit town)", "(attack guard goblin town)"));
}

TEST_F(Goblin, WinsByRunningOnAfterEachRewind) {
  Lines plan = example_plan("errand.json");
  for (play(plan); result.thwarted; play(plan)) {
    plan.erase(plan.begin(), plan.begin() + result.rank.plan_executed);
    ASSERT_FALSE(plan.empty());
    rewind_to_before_death();
  }
  now = result.story.steps.back().after;
  EXPECT_THAT(now.facts(), IsSupersetOf({"(alive goblin)", "(at goblin tower)", "(has goblin tonic)"}));
}

// The guard, with nothing else to do, while the goblin strolls about the tavern and town.
class HungryGuard : public Goblin {
 protected:
  void watch(const Lines& guards_things) {
    world::StateEdit edit{.remove = {"(at goblin tower)", "(alive bandit)", "(has goblin copper)"},
                          .add = guards_things};
    edit.add.emplace_back("(at goblin town)");
    now = loaded.world.situate(edit);
    loaded.story.direction.max_steps_each = 3;  // to walk, get the ale and drink it before the stroll ends
    const Lines stroll = {"(walk goblin town tavern)", "(walk goblin tavern town)"};
    const auto plan = story::read_player_plan(now, loaded.story, stroll);
    search::Budget budget;
    const pddl::Formula fed = pddl::read_condition(loaded.world.description(), "(not (hungry guard))");
    result = story::thwart(now, loaded.story, plan, fed, budget);
    EXPECT_TRUE(oracle::is_valid(now, loaded.story, plan, fed, result));
  }
};

TEST_F(HungryGuard, IsKeptHonestByHisPrioritiesAlone) {
  watch({});
  EXPECT_FALSE(result.thwarted);
  loaded.story.believability.priorities.clear();
  watch({});
  EXPECT_THAT(others_actions(), Contains("(take guard ale tavern)"));
}

TEST_F(HungryGuard, BuysAleIfHeHasMoney) {
  watch({"(has guard copper)"});
  EXPECT_THAT(others_actions(),
              ElementsAre("(walk guard town tavern)", "(buy guard ale barkeep copper tavern)", "(eat guard ale)"));
}

TEST_F(HungryGuard, SuspectsNoPoison) {
  watch({"(has guard ale)", "(poisoned ale)"});
  ASSERT_THAT(others_actions(), ElementsAre("(eat guard ale)"));
  now = result.story.steps.back().after;
  EXPECT_THAT(now.facts(), Not(Contains("(alive guard)")));
}

}  // namespace
}  // namespace agley::play
