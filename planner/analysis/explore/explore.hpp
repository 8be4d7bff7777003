// Simulated players play a world many times, to show its author what real ones will find. The findings are sums and
// unions over games that each depend on their own seed alone, so they are the same for any number of threads.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "planner/analysis/explore/simulation.hpp"

namespace agley::analysis {

inline constexpr std::int64_t kMostRuns = 1'000'000;
inline constexpr std::int64_t kMostLiveTurns = 100'000;
inline constexpr std::int64_t kMostJobs = 256;
inline constexpr std::size_t kMostSafePlans = 100;

struct ExploreOptions {
  std::int64_t runs = 100;  // the kinds of player take turns
  std::uint64_t seed = 0;
  std::int64_t jobs = 1;
  DirectorOptions directing;
  std::vector<GuestPlayer> guests;
  std::function<void(std::int64_t runs_done)> on_progress;  // called by one thread at a time
};

// The scores are those of the games that were won. Lower is better.
struct PlayerResults {
  std::int64_t runs = 0;
  std::int64_t won = 0;
  std::int64_t thwarts = 0;
  std::map<std::int64_t, std::int64_t> scores;  // to how many games had it

  std::optional<std::int64_t> best_score() const;
  std::optional<std::int64_t> worst_score() const;
  std::optional<double> mean_score() const;

  bool operator==(const PlayerResults&) const = default;
};

struct ExploreResults {
  std::int64_t runs = 0;
  std::int64_t finished = 0;
  std::int64_t won = 0;
  std::int64_t stuck = 0;  // the other unfinished games reached the limit on plans
  std::map<std::string, std::int64_t> endings;
  std::array<PlayerResults, kPlayerKindNames.size()> players;
  std::map<std::string, PlayerResults> guests;  // by kind
  std::vector<ContentItem> unreached;
  std::vector<Unthwartable> unthwartable;  // the shortest first, and at most kMostSafePlans
  Liveliness liveliness;
  SchemeCounts schemes;

  bool operator==(const ExploreResults&) const = default;
};

// Throws Refusal if the world lacks what the director needs, or if a game comes to axioms that never settle.
ExploreResults explore(const play::LoadedWorld& loaded, std::span<const play::ContentKind> content,
                       const ExploreOptions& options);

}  // namespace agley::analysis
