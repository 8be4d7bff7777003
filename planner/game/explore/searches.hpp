// The searches of one exploration, for players and for the director. Budgets are in nodes alone, so that no result
// depends on the machine. Safe to share between threads.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "planner/game/explore/memo.hpp"
#include "planner/game/play/playthrough.hpp"
#include "planner/search/cheapest_plan.hpp"

namespace agley::game {

using Steps = std::vector<world::ActionId>;

inline constexpr std::int64_t kPlayerNodes = 5000;  // for one plan of a simulated player

struct DirectorOptions {
  Director director = Director::Planner;
  std::int64_t nodes = search::kDefaultNodes;
};

class Searches {
 public:
  Searches(const LoadedWorld& loaded, const DirectorOptions& options) : loaded_(loaded), options_(options) {}

  // Empty if none was found, or if the world gives the player no goal.
  Steps plan_to_goal(const world::Situation& situation, std::span<const search::PricedAction> prices);

  // What the director makes of that plan in that game, mercy aside.
  story::Thwarting story_for(const Playthrough& game, const Steps& plan);

 private:
  const LoadedWorld& loaded_;
  DirectorOptions options_;
  Memo<std::vector<std::int32_t>, Steps> plans_;  // by prices
  // By plan, what the player has seen, and what appeals.
  Memo<std::tuple<Steps, std::vector<std::string>, story::Appeal>, story::Thwarting> stories_;
};

}  // namespace agley::game
