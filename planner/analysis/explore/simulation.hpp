// One simulated game, played through the same Playthrough as a session's.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "planner/analysis/explore/liveliness.hpp"
#include "planner/analysis/explore/players.hpp"
#include "planner/analysis/explore/scheme_counts.hpp"
#include "planner/play/content.hpp"

namespace agley::analysis {

inline constexpr std::int64_t kMostPlansInAGame = 40;
inline constexpr std::int64_t kMostTurnsInAGame = 2000;  // for a player who goes turn by turn

using ContentItem = std::pair<std::string, std::string>;  // its kind and its name

// A first plan that the director let through, whole.
struct Unthwartable {
  std::vector<std::string> plan;
  bool proven = false;
  std::int64_t games = 0;

  bool operator==(const Unthwartable&) const = default;
};

struct GameRecord {
  play::Outcome outcome;  // still `Playing` if the game was not finished
  bool stuck = false;     // the player found no plan
  play::Tally tally;
  std::set<ContentItem> in_play;  // of the kinds that tell
  std::set<ContentItem> reached;
  std::optional<Unthwartable> safe_plan;
  Liveliness liveliness;
  SchemeCounts schemes;
};

// A player of a kind that a system brings, for one game.
class TurnPlayer {
 public:
  virtual ~TurnPlayer() = default;
  // The caller applies it. Nothing if there is nothing to do.
  virtual std::optional<play::Turn> next_turn() = 0;
  virtual void finish(const play::Outcome& outcome) = 0;
};

// Takes its turns at playing after the built-in kinds.
struct GuestPlayer {
  std::string kind;
  // Called from several threads at once. Both references outlive the player.
  std::function<std::unique_ptr<TurnPlayer>(std::uint64_t seed, const play::Playthrough&, SearchCache&)> make;
};

struct SimulationContext {
  const play::LoadedWorld& loaded;
  DirectorOptions directing;
  std::span<const play::ContentKind> content;
  SearchCache& searches;
};

// The kinds that can play this world: those who plan if a plan reaches the goal, and the roamer if it has systems.
// In live mode the bystander comes first, and those who differ only in how they use whole plans are left out.
std::vector<PlayerKind> players_for(const SimulationContext& context);

GameRecord simulate(const SimulationContext& context, PlayerKind kind, std::uint64_t seed);
GameRecord simulate(const SimulationContext& context, const GuestPlayer& guest, std::uint64_t seed);

}  // namespace agley::analysis
