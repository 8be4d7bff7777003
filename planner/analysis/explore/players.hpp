// The kinds of simulated player. Each plays one game, and all its choices come from its seed.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "planner/analysis/explore/search_cache.hpp"

namespace agley::analysis {

enum class PlayerKind : std::uint8_t {
  Resender,   // after a rewind, sends the rest of the same plan
  Honest,     // plans afresh, round what has killed them
  Rogue,      // the same, but likes to steal
  Schemer,    // first tries plans against the director, and learns from those deaths too
  Wanderer,   // does things at random on the way
  Roamer,     // makes no plans, but goes turn by turn among what the world's systems offer
  Bystander,  // in live mode, only lets the turns go by
};

inline constexpr std::array<std::string_view, 7> kPlayerKindNames = {"resender", "honest", "rogue",    "schemer",
                                                                     "wanderer", "roamer", "bystander"};

class SimulatedPlayer {
 public:
  // The game is the one that it plays. Both references must outlive it.
  SimulatedPlayer(PlayerKind kind, std::uint64_t seed, const play::Playthrough& game, SearchCache& searches);

  // A plan that the game will take now. Empty if the player can think of none.
  Steps make_plan();

  // Straight to the goal, and empty if they see no way there.
  Steps preferred_plan();

  // After a story. `rest` has the steps of the plan that never ran, or were rewound.
  void remember(std::vector<std::string> rest) { rest_ = std::move(rest); }

  // Before the story is played: if it thwarts them, they will shun their last step in it, and those that made enemies.
  // If they take none in it, they shun the one that they were about to take.
  void learn_from(const story::ThwartResult& story, const Steps& plan);

 private:
  std::size_t draw(std::size_t choices) { return static_cast<std::size_t>(random_() % choices); }
  const world::Symbols& symbols() const { return *game_.situation().symbols; }
  bool is_playable(const Steps& plan) const;

  search::Planner& planner();

  void pick_dislike();
  Steps resend() const;
  Steps scheme();
  Steps wander();
  void add_detour(world::Situation& situation, Steps& plan);

  PlayerKind kind_;
  std::mt19937_64 random_;
  const play::Playthrough& game_;
  SearchCache& searches_;
  world::ObjectId player_;
  CostModel costs_;
  std::vector<std::string> rest_;
  std::optional<search::Planner> planner_;  // it keeps its grounding for as long as the game stays where it is
  world::Situation planned_from_;
};

}  // namespace agley::analysis
