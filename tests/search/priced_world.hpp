// The classical planner and the oracle's exhaustive search, on one random world.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>

#include "planner/search/planner.hpp"
#include "planner/world/world.hpp"
#include "tests/oracle/random.hpp"
#include "tests/oracle/random_world.hpp"
#include "tests/oracle/reachable.hpp"

namespace agley::search {

// Most of a world's actions, some of them free.
class PricedWorld {
 public:
  PricedWorld(const oracle::RandomWorld& sample, oracle::Random& random)
      : start_(world::World(sample.description).start()), scene_(sample.without_player()) {
    if (random.percent(25)) actor_ = sample.description.objects.find(random.one_of({"ann", "bob"}));
    for (const oracle::Action* action : scene_.world.all_actions()) {
      if (!random.percent(10)) prices_[action->text] = random.between(0, 6);
    }
  }

  Plan plan(Budget& budget, Optimality thrift = Optimality::Cheapest) const {
    const Prices prices = [&](const world::Action& action) { return price_of(start_.symbols->text(action)); };
    return Planner(start_, actor_).plan(start_.description().goal, budget, prices, thrift);
  }

  std::optional<bool> may_reach_goal() const { return may_reach(start_, start_.description().goal); }
  bool reaches_goal(const Plan& plan) const { return reaches(start_, plan.steps, start_.description().goal); }

  std::optional<std::int64_t> least_cost() {
    const auto route = oracle::cheapest_route(scene_, [&](const oracle::Transition& step) {
      return !actor_ || step.action->involves(*actor_) ? price_of(step.action->text) : std::nullopt;
    });
    return route ? std::optional(route->cost) : std::nullopt;
  }

  void expect_right(const Plan& plan, std::optional<std::int64_t> least) {
    if (plan.outcome == Outcome::OutOfBudget) return;
    ASSERT_EQ(plan.outcome == Outcome::Solved ? std::optional(plan.cost) : std::nullopt, least);
    const oracle::State* state = scene_.start;
    std::int64_t cost = 0;
    for (const world::Action& action : plan.steps) {
      const std::string text = start_.symbols->text(action);
      const oracle::Transition* step = scene_.world.step(scene_.world.read_action(text), state);
      ASSERT_TRUE(step != nullptr && prices_.contains(text)) << text << " cannot run, or is not allowed";
      EXPECT_TRUE(!actor_ || step->action->involves(*actor_)) << text;
      state = step->after;
      cost += prices_.at(text);
    }
    EXPECT_EQ(cost, least.value_or(0));
    EXPECT_EQ(scene_.world.holds(scene_.goal, state), least.has_value());
  }

 private:
  std::optional<std::int32_t> price_of(const std::string& action) const {
    const auto price = prices_.find(action);
    return price == prices_.end() ? std::nullopt : std::optional(price->second);
  }

  world::Situation start_;
  oracle::Scene scene_;
  std::optional<world::ObjectId> actor_;
  std::map<std::string, std::int32_t> prices_;
};

}  // namespace agley::search
