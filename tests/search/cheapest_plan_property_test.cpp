// The classical planner against the oracle's exhaustive search, on random worlds with random prices.
#include <map>

#include "planner/search/any_plan.hpp"
#include "planner/world/world.hpp"
#include "tests/oracle/reachable.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::search {
namespace {

constexpr int kPricedWorlds = 150;
constexpr std::int64_t kAmpleNodes = 1'000'000;

// Most of a world's actions, some of them free.
class PricedWorld {
 public:
  PricedWorld(const oracle::RandomWorld& sample, oracle::Random& random)
      : world_(sample.description), grounding_(*world_.start().grounding), scene_(sample.without_player()) {
    for (world::ActionId action = 0; action < grounding_.task().first_axiom; ++action) {
      if (random.percent(10)) continue;
      allowed_.push_back({action, random.between(0, 6)});
      prices_[grounding_.action_text(action)] = allowed_.back().cost;
    }
  }

  Plan plan(Budget& budget) const {
    const world::Condition goal = grounding_.compile(grounding_.description().goal);
    return cheapest_plan(grounding_, world_.start().state, goal, allowed_, budget);
  }

  Plan plan_anyhow(Budget& budget) const {
    const world::Condition goal = grounding_.compile(grounding_.description().goal);
    return any_plan(grounding_, world_.start().state, goal, allowed_, budget);
  }

  std::optional<std::int64_t> least_cost() {
    const auto route =
        oracle::cheapest_route(scene_, oracle::reachable_graph(scene_), [&](const oracle::Transition& step) {
          const auto price = prices_.find(step.action->text);
          return price == prices_.end() ? std::nullopt : std::optional(price->second);
        });
    return route ? std::optional(route->cost) : std::nullopt;
  }

  void expect_right(const Plan& plan, std::optional<std::int64_t> least) {
    if (plan.outcome == Outcome::OutOfBudget) return;
    ASSERT_EQ(plan.outcome == Outcome::Solved ? std::optional(plan.cost) : std::nullopt, least);
    const oracle::State* state = scene_.start;
    std::int64_t cost = 0;
    for (const world::ActionId action : plan.steps) {
      const std::string text = grounding_.action_text(action);
      const oracle::Transition* step = scene_.world.step(scene_.world.read_action(text), state);
      ASSERT_TRUE(step != nullptr && prices_.contains(text)) << text << " cannot run, or is not allowed";
      state = step->after;
      cost += prices_.at(text);
    }
    EXPECT_EQ(cost, least.value_or(0));
    EXPECT_EQ(scene_.world.holds(scene_.goal, state), least.has_value());
  }

 private:
  world::World world_;
  const world::Grounding& grounding_;
  oracle::Scene scene_;
  std::vector<PricedAction> allowed_;
  std::map<std::string, std::int64_t> prices_;
};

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
    Budget budget(kAmpleNodes);
    const Plan plan = priced.plan_anyhow(budget);
    const bool possible = priced.least_cost().has_value();
    ASSERT_EQ(plan.outcome, possible ? Outcome::Solved : Outcome::Impossible);
    priced.expect_right(plan, possible ? std::optional(plan.cost) : std::nullopt);
  });
}

}  // namespace
}  // namespace agley::search
