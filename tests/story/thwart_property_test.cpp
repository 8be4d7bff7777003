// The main search against the oracle's brute force, on random worlds with random settings.
#include "planner/story/thwart.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/seeds.hpp"
#include "tests/story/thwart_trial.hpp"

namespace agley::story {
namespace {

constexpr int kThwartedWorlds = 200;
constexpr std::int64_t kNodesToThwart = 200'000;

TEST(ThwartProperty, FindsTheBestStoryAndNearlyAlwaysProvesIt) {
  oracle::Share proven("proven");
  oracle::Share attempts("best on the fourth criterion too");
  oracle::for_random_worlds(kThwartedWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    // These worlds are too small to come to that by themselves.
    if (random.percent(60)) sample.settings.nodes_in_every_order = random.between(1, 3);
    const ThwartTrial trial(sample);
    search::Budget budget(kNodesToThwart);
    const ThwartResult result = trial.run(budget);
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
    EXPECT_TRUE(result.proven || trial.is_best(result)) << "not the best\n" << trial.compared(result);
    proven.count(result.proven);
    if (const auto& best = trial.best()) {
      const std::uint32_t attempted = result.rank.goals_attempted;
      attempts.count(best->surely_attempted <= attempted && attempted <= best->rank.goals_attempted);
    }
  });
  EXPECT_TRUE(proven.is_at_least(95));
  EXPECT_TRUE(attempts.is_at_least(90));
}

TEST(ThwartProperty, NeitherASeedNorRetimingCostsRank) {
  oracle::Share changed("stories that they changed");
  oracle::for_random_worlds(kThwartedWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    const ThwartTrial trial(sample);
    search::Budget first;
    const ThwartResult plain = trial.run(first);
    sample.settings.seed = random.between(1, 1000);
    sample.settings.direction.suspense = true;
    search::Budget second;
    const ThwartResult seeded = trial.run(second);
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(seeded));
    EXPECT_EQ(trial.is_best(seeded), trial.is_best(plain)) << trial.compared(seeded);
    if (plain.thwarted) changed.count(trial.text(seeded) != trial.text(plain));
  });
  EXPECT_TRUE(changed.is_at_least(1));
}

TEST(ThwartProperty, LeavesOutWhoeverIsBarredAndIsStillValid) {
  oracle::Share agreed("quick answers that agree with the full search");
  oracle::for_random_worlds(kThwartedWorlds, [&](oracle::RandomWorld sample, oracle::Random&) {
    const ThwartTrial trial(sample);
    search::Budget first;
    const ThwartResult plain = trial.run(first);
    sample.settings.takes_any_story = true;
    search::Budget quick;
    agreed.count(trial.run(quick).thwarted == plain.thwarted);
    sample.settings.takes_any_story = false;
    const std::optional<world::Intention> motive = plain.thwarted ? scheme_of(plain.story).motive : std::nullopt;
    if (!motive) return;
    sample.settings.casting.barred = {motive->character};
    search::Budget second;
    ThwartResult without = trial.run(second);
    without.proven = false;
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(without));
    for (const Step& step : without.thwarted ? without.story.steps : std::vector<Step>())
      EXPECT_EQ(std::ranges::count(step.reasons, motive->character, &world::Intention::character), 0);
  });
  EXPECT_TRUE(agreed.is_at_least(95));
}

TEST(ThwartProperty, IsSoundWhenPartialGroundingsComeFirst) {
  oracle::Share best("as good as the best");
  oracle::Share partial("stories from a partial grounding");
  oracle::for_random_worlds(kThwartedWorlds, [&](oracle::RandomWorld sample, oracle::Random&) {
    sample.settings.believability.rules_at_first = 0;
    const ThwartTrial trial(sample);
    search::Budget budget;
    const ThwartResult result = trial.run(budget);
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
    EXPECT_TRUE(result.thwarted == trial.best().has_value() || budget.ended()) << trial.compared(result);
    best.count(trial.is_best(result));
    if (result.thwarted) partial.count(!result.proven);
    search::Budget again;
    EXPECT_EQ(trial.text(trial.run(again)), trial.text(result));
  });
  EXPECT_TRUE(best.is_at_least(80));
  EXPECT_TRUE(partial.is_at_least(20));
}

TEST(ThwartProperty, IsSoundAndRepeatableWithinAnyBudget) {
  oracle::Share stopped("searches that the budget stopped");
  oracle::for_random_worlds(kThwartedWorlds, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    const ThwartTrial trial(sample);
    for (const int nodes : {random.between(0, 5), random.between(6, 25), random.between(26, 150)}) {
      SCOPED_TRACE(std::to_string(nodes) + " nodes");
      search::Budget budget(nodes);
      const ThwartResult result = trial.run(budget);
      ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
      EXPECT_LE(budget.used(), nodes);
      stopped.count(budget.ended());
      search::Budget again(nodes);
      EXPECT_EQ(trial.text(trial.run(again)), trial.text(result));
      EXPECT_EQ(again.used(), budget.used());
    }
  });
  EXPECT_TRUE(stopped.is_at_least(20));
}

std::int64_t appeal_of(const Appeal& appeal, const Story& story) {
  std::int64_t sum = 0;
  for (const Step& step : story.steps) {
    if (step.witnessed && !step.by_player) sum += appeal[step.action.schema];
  }
  return sum;
}

// Checks that some appeal changes neither the rank nor the proof, and only ever for a story with more of it.
bool appeal_changes_the_story(oracle::RandomWorld sample, oracle::Random& random) {
  const ThwartTrial trial(sample);
  const std::int64_t nodes = random.between(0, 3) == 0 ? random.between(6, 150) : kNodesToThwart;
  search::Budget budget(nodes);
  const ThwartResult plain = trial.run(budget);
  Appeal& appeal = sample.settings.appeal;
  while (appeal.size() < sample.description.actions.size()) appeal.push_back(random.between(0, 10) - 5);
  search::Budget again(nodes);
  const ThwartResult chosen = trial.run(again);
  trial.expect_sound(chosen);
  EXPECT_TRUE(chosen.rank == plain.rank && chosen.proven == plain.proven) << trial.text(plain) << trial.text(chosen);
  const std::int64_t gain = appeal_of(appeal, chosen.story) - appeal_of(appeal, plain.story);
  EXPECT_TRUE(gain > 0 || trial.text(chosen) == trial.text(plain)) << trial.text(plain) << trial.text(chosen);
  return gain > 0;
}

TEST(ThwartProperty, AppealChangesNeitherRankNorProofAndNeverFalls) {
  oracle::Share changed("stories that appeal changed");
  oracle::for_random_worlds(kThwartedWorlds, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    oracle::RandomWorld loose = sample;
    loose.settings.direction.max_steps_each = loose.settings.direction.max_cast = kLoosestPace;
    changed.count(appeal_changes_the_story(loose, random));
    const Direction& own = sample.settings.direction;
    if (std::min(own.max_steps_each, own.max_cast) < kLoosestPace) appeal_changes_the_story(sample, random);
  });
  EXPECT_TRUE(changed.is_at_least(1));
}

TEST(ThwartProperty, SaysAllThatEachStepDependsOn) {
  oracle::for_random_worlds(kThwartedWorlds, [](const oracle::RandomWorld& sample, oracle::Random&) {
    ThwartTrial trial(sample);
    search::Budget budget;
    const ThwartResult result = trial.run(budget);
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
    trial.expect_same_end_in_another_order(result.story);
  });
}

TEST(ThwartProperty, WeavesValidAmbientStepsIntoAPlanThatNobodyCanThwart) {
  oracle::Share woven("unopposed stories with steps by others");
  oracle::for_random_worlds(kThwartedWorlds, [&](oracle::RandomWorld sample, oracle::Random&) {
    sample.settings.direction.ambient = true;
    sample.description.goal = pddl::read_condition(sample.description, "(= hero ann)");
    const ThwartTrial trial(sample);
    search::Budget budget;
    const ThwartResult result = trial.run(budget);
    trial.expect_sound(result);
    woven.count(result.story.steps.size() > sample.plan.size());
  });
  EXPECT_TRUE(woven.is_at_least(30));
}

}  // namespace
}  // namespace agley::story
