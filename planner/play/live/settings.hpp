// world.json's `live`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace agley::play {

inline constexpr std::size_t kRecentSteps = 32;  // a prediction looks no further back

inline constexpr std::uint32_t kFastestPace = 8;
inline constexpr std::uint32_t kLongestRetry = 1'000'000;

// A character who could act is kept waiting, for effect or for the pace, for so many turns at most.
inline constexpr std::int64_t kLongestHold = 2;

struct LiveSettings {
  std::uint32_t pace = 1;          // the most steps against the player in one turn
  std::uint32_t retry_after = 20;  // turns, before a step that failed may be tried again
};

}  // namespace agley::play
