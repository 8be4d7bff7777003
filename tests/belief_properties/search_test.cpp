// The searches against the oracle's brute force.
#include "tests/belief_properties/worlds.hpp"
#include "tests/search/priced_world.hpp"
#include "tests/story/solve_trial.hpp"
#include "tests/story/thwart_trial.hpp"

namespace agley::belief_properties {
namespace {

using oracle::Share;
using search::Outcome;

constexpr std::int64_t kEnoughNodes = 50'000;

bool has_mistake(const story::Story& story) {
  return std::ranges::any_of(story.steps, [](const story::Step& step) {
    return std::ranges::any_of(step.mistaken, [](const auto& literals) { return !literals.empty(); });
  });
}

TEST(BeliefProperty, ThwartFindsTheBestStoryAndIsSoundWithinAnyBudget) {
  Share proven("proven");
  Share mistaken("stories with a mistake");
  for_belief_worlds([&](oracle::RandomWorld sample, oracle::Random& random) {
    if (random.percent(60)) sample.settings.nodes_in_every_order = random.between(1, 3);
    const bool spoils = random.percent(15);
    if (spoils) sample.settings.direction.thwart = story::Thwart::Plan;
    SCOPED_TRACE(spoils ? "to spoil the plan" : "for the author's goal");
    for (const bool no_detours : {false, true}) {
      SCOPED_TRACE(no_detours ? "with no_detours" : "without no_detours");
      sample.settings.believability.no_detours = no_detours;
      story::ThwartTrial trial(sample);
      search::Budget ample(kEnoughNodes);
      const story::ThwartResult result = trial.run(ample);
      ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
      ASSERT_TRUE(result.proven || trial.is_best(result)) << "not the best\n" << trial.compared(result);
      ASSERT_NO_FATAL_FAILURE(trial.expect_same_end_in_another_order(result.story));
      proven.count(result.proven);
      if (result.thwarted) mistaken.count(has_mistake(result.story));

      search::Budget tight(random.between(0, 40));
      SCOPED_TRACE(std::to_string(tight.left()) + " nodes");
      ASSERT_NO_FATAL_FAILURE(trial.expect_sound(trial.run(tight)));
    }
  });
  EXPECT_TRUE(proven.is_at_least(95));
  EXPECT_TRUE(mistaken.is_at_least(8));
}

TEST(BeliefProperty, ThwartIsSoundWhenPartialGroundingsComeFirst) {
  Share best("as good as the best");
  for_belief_worlds([&](oracle::RandomWorld sample, oracle::Random&) {
    sample.settings.believability.rules_at_first = 0;
    const story::ThwartTrial trial(sample);
    search::Budget budget;
    const story::ThwartResult result = trial.run(budget);
    ASSERT_NO_FATAL_FAILURE(trial.expect_sound(result));
    EXPECT_TRUE(result.thwarted == trial.best().has_value() || budget.ended()) << trial.compared(result);
    best.count(trial.is_best(result));
  });
  EXPECT_TRUE(best.is_at_least(80));
}

TEST(BeliefProperty, SolveDecidesNearlyEveryWorldAndIsSoundWithinAnyBudget) {
  Share decided("solved or impossible");
  Share solved("solved");
  for_belief_worlds([&](oracle::RandomWorld sample, oracle::Random& random) {
    story::Believability& believability = sample.settings.believability;
    believability.no_detours = random.percent(50);
    if (random.percent(25)) believability.rules_at_first = 0;
    SCOPED_TRACE(std::string(believability.no_detours ? "with" : "without") + " no_detours, rules_at_first " +
                 std::to_string(believability.rules_at_first));
    story::SolveTrial trial(sample);
    if (random.percent(15)) trial.require_a_step(random);
    for (const story::Aim aim : {story::Aim::AnyStory, story::Aim::Shortest}) {
      search::Budget ample(kEnoughNodes);
      const Outcome outcome = trial.run(aim, ample).outcome;
      decided.count(outcome != Outcome::OutOfBudget);
      solved.count(outcome == Outcome::Solved);
    }
    search::Budget tight(random.between(0, 30));
    trial.run(story::Aim::Shortest, tight);
  });
  EXPECT_TRUE(decided.is_at_least(95));
  EXPECT_TRUE(solved.is_at_least(25));
}

// A belief that a short walk changed, at any depth, and perhaps the truth of the matter too.
std::optional<std::string> changed_belief(const oracle::RandomWorld& sample, oracle::Random& random) {
  oracle::Interpreter twin(sample.description, sample.rivalry);
  const oracle::State* start = twin.initial_state();
  const oracle::State* state = start;
  std::vector<oracle::Literal> changes;
  for (int left = 20; left > 0; --left) {
    const oracle::Transition* step = twin.step(random.pick(twin.all_actions()), state);
    if (step == nullptr) continue;
    state = step->after;
    std::ranges::copy_if(step->events[0].gives, std::back_inserter(changes), [&](oracle::Literal literal) {
      return twin.terms[literal.fact].kind == pddl::Kind::Believes && twin.terms.as_literal(literal.fact) &&
             twin.holds(literal.fact, start) != literal.truth;
    });
  }
  if (changes.empty()) return std::nullopt;
  const oracle::Literal belief = random.pick(changes);
  const std::string truth = twin.terms.text({twin.terms.subject_of(belief.fact), random.percent(50)});
  return "(and " + twin.terms.text(belief) + (random.percent(40) ? truth : "") + ")";
}

TEST(BeliefProperty, APlanForABeliefIsFoundWheneverThereIsOne) {
  Share possible("with a plan");
  for_belief_worlds([&](oracle::RandomWorld sample, oracle::Random& random) {
    const std::optional<std::string> goal = changed_belief(sample, random);
    if (!goal) return;
    SCOPED_TRACE("for " + *goal);
    sample.description.goal = pddl::read_condition(sample.description, *goal);
    search::PricedWorld priced(sample, random);
    const std::optional<std::int64_t> least = priced.least_cost();
    possible.count(least.has_value());
    EXPECT_TRUE(!least || priced.may_reach_goal() == std::optional(true));
    for (const auto thrift : {search::Optimality::Cheapest, search::Optimality::Cheap, search::Optimality::Any}) {
      SCOPED_TRACE("optimality " + std::to_string(static_cast<int>(thrift)));
      search::Budget budget(kEnoughNodes);
      const search::Plan plan = priced.plan(budget, thrift);
      ASSERT_EQ(plan.outcome, least ? Outcome::Solved : Outcome::Impossible);
      priced.expect_right(plan, least && thrift != search::Optimality::Cheapest ? plan.cost : least);
    }
  });
  EXPECT_TRUE(possible.is_at_least(40));
}

}  // namespace
}  // namespace agley::belief_properties
