// The classical planner against the oracle's exhaustive search, on random worlds with random prices.
#include "planner/search/planner.hpp"
#include "tests/oracle/seeds.hpp"
#include "tests/search/priced_world.hpp"

namespace agley::search {
namespace {

constexpr int kPricedWorlds = 150;
constexpr std::int64_t kAmpleNodes = 1'000'000;

TEST(CheapestPlanProperty, IsOptimalOrRightlyImpossibleWithinAnyBudget) {
  oracle::Share solved("solved");
  oracle::Share impossible("impossible");
  oracle::for_random_worlds(kPricedWorlds, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    PricedWorld priced(sample, random);
    const std::optional<std::int64_t> least = priced.least_cost();
    solved.count(least.has_value());
    impossible.count(!least);
    for (const std::int64_t nodes : {std::int64_t{0}, std::int64_t{random.between(1, 12)}, kAmpleNodes}) {
      SCOPED_TRACE(std::to_string(nodes) + " nodes");
      Budget budget(nodes);
      const Plan plan = priced.plan(budget);
      priced.expect_right(plan, least);
      EXPECT_LE(budget.used(), nodes);
      EXPECT_TRUE(plan.outcome != Outcome::OutOfBudget || (budget.ended() && nodes != kAmpleNodes));
      Budget again(nodes);
      EXPECT_EQ(priced.plan(again).steps, plan.steps);
      EXPECT_EQ(again.used(), budget.used());
    }
  });
  EXPECT_TRUE(solved.is_at_least(50));
  EXPECT_TRUE(impossible.is_at_least(5));
}

TEST(AnyPlanProperty, FindsAPlanThatRunsWheneverThereIsOne) {
  oracle::for_random_worlds(kPricedWorlds / 2, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    PricedWorld priced(sample, random);
    const bool possible = priced.least_cost().has_value();
    EXPECT_TRUE(!possible || priced.may_reach_goal() == std::optional(true));
    for (const Optimality thrift : {Optimality::Cheap, Optimality::Any}) {
      Budget budget(kAmpleNodes);
      const Plan plan = priced.plan(budget, thrift);
      ASSERT_EQ(plan.outcome, possible ? Outcome::Solved : Outcome::Impossible);
      priced.expect_right(plan, possible ? std::optional(plan.cost) : std::nullopt);
      EXPECT_EQ(priced.reaches_goal(plan), possible);
    }
  });
}

}  // namespace
}  // namespace agley::search
