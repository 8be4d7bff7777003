// The searches of one exploration, for players and for the director. Budgets are in nodes alone, so that no result
// depends on the machine. Safe to share between threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "planner/analysis/explore/memo.hpp"
#include "planner/play/directors/step_costs.hpp"
#include "planner/play/playthrough.hpp"
#include "planner/search/planner.hpp"

namespace agley::analysis {

using Steps = std::vector<world::Action>;

inline constexpr std::int64_t kPlayerNodes = 5000;  // for one plan of a simulated player

struct DirectorOptions {
  play::Director director = play::Director::Planner;
  std::int64_t nodes = search::kDefaultNodes;
  bool is_live = false;
  std::int64_t live_turns = 1000;  // the most in one game
};

// What a simulated player's steps cost them. Actions are named by their text, so that games can share answers.
struct CostModel {
  play::StepCosts step_costs;
  std::optional<world::ObjectId> dislike;  // they avoid steps that name it
  std::multiset<std::string> lessons;      // steps that ended badly, once for each time
  std::set<std::string> barred;

  // It refers to this, which must outlive it.
  search::Prices prices(const world::Situation& situation) const;

  auto operator<=>(const CostModel&) const = default;
};

class SearchCache {
 public:
  SearchCache(const play::LoadedWorld& loaded, const DirectorOptions& options)
      : loaded_(loaded), options_(options), start_(loaded.world.start().state) {}

  // From a situation of that game. Empty if none was found, or if the player has no goal.
  Steps plan_to_goal(const play::Playthrough& game, const world::Situation& situation, const CostModel& costs);

  // The same, with the player's planner for that situation.
  Steps plan_to_goal(const play::Playthrough& game, const world::Situation& situation, const CostModel& costs,
                     search::Planner& planner);

  // What the director makes of that plan in that game, mercy aside. It depends on the game's seed, so it is not kept.
  story::ThwartResult story_for(const play::Playthrough& game, const Steps& plan) const;

 private:
  using Texts = std::vector<std::string>;
  using Position = std::pair<Texts, Texts>;  // the facts gained and lost since the world's start

  // Each game numbers its goals for itself.
  struct Answer {
    std::shared_ptr<const world::Symbols> symbols;
    Steps steps;
  };

  Position position_of(const world::Situation& situation) const;

  const play::LoadedWorld& loaded_;
  DirectorOptions options_;
  world::State start_;
  Memo<std::tuple<Position, std::string, CostModel>, Answer> plans_;  // by goal too
};

}  // namespace agley::analysis
