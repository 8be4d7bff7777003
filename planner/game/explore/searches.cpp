#include "planner/game/explore/searches.hpp"

#include "planner/game/directors/appeal.hpp"
#include "planner/game/play/standing.hpp"

namespace agley::game {

Steps Searches::plan_to_goal(const world::Situation& situation, std::span<const search::PricedAction> prices) {
  if (!loaded_.rules.goal) return {};
  const pddl::Formula& goal = *loaded_.rules.goal;
  std::vector<std::int32_t> costs;
  for (const search::PricedAction& priced : prices) costs.push_back(priced.cost);
  return plans_.ask(situation, std::move(costs), [&] {
    const world::Grounding& grounding = *situation.grounding;
    search::Budget budget(kPlayerNodes);
    return search::cheapest_plan(grounding, situation.state, grounding.compile(goal), prices, budget,
                                 search::Thrift::Cheap)
        .steps;
  });
}

story::Thwarting Searches::story_for(const Playthrough& game, const Steps& plan) {
  std::vector<std::string> seen;
  if (loaded_.rules.avoid_seen) seen.assign(game.snapshot().seen.begin(), game.snapshot().seen.end());
  return stories_.ask(game.situation(), {plan, std::move(seen), appeal_in(game.view())}, [&] {
    const story::Settings settings = game.settings();
    const pddl::Formula goal = stakes(loaded_, game.situation());
    search::Budget budget(options_.nodes);
    return direct(options_.director, {game.situation(), settings, goal, loaded_.script}, plan, budget);
  });
}

}  // namespace agley::game
