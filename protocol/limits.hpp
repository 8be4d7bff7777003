// The limits of the protocol. `hello` reports them, and a request past one is refused with `too_large`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "planner/search/budget.hpp"

namespace agley::protocol {

inline constexpr int kProtocolVersion = 1;

inline constexpr std::size_t kMaxMessageBytes = std::size_t{4} * 1024 * 1024;
inline constexpr std::size_t kMaxIdBytes = 256;
inline constexpr std::size_t kMaxEventBytes = std::size_t{32} * 1024;  // Godot drops a WebSocket at 64 KiB
inline constexpr std::int64_t kMaxStories = 100;
inline constexpr std::size_t kMaxAvoided = 1000;
inline constexpr std::int64_t kMaxOthersInARow = 1000;

inline constexpr std::size_t kMaxObjectNameBytes = 200;  // of the words that a game gives an object
inline constexpr std::size_t kMaxLabelBytes = 256;
inline constexpr std::int64_t kMaxListed = 1000;  // sessions, or entries of a transcript, in one reply
inline constexpr std::size_t kMaxBatch = 1000;    // actions in one report
inline constexpr std::int64_t kMaxRewind = 10'000;
inline constexpr std::size_t kMaxRewoundBytes = std::size_t{64} * 1024 * 1024;  // of the records that one rewind reads
inline constexpr std::size_t kMaxSaveBytes = std::size_t{3} * 1024 * 1024;  // in one import, whose message needs room
inline constexpr std::int64_t kMaxSaveParts = 10'000;
inline constexpr std::size_t kMaxWholeSaveBytes = std::size_t{128} * 1024 * 1024;
inline constexpr std::size_t kMaxUnpackedSaveBytes = std::size_t{512} * 1024 * 1024;
inline constexpr std::int64_t kMaxSavedEntries = 1'000'000;

// The largest budget that a request may ask for.
struct Ceiling {
  std::int64_t nodes = 10'000'000;
  std::int64_t ms = 30'000;

  std::int64_t default_nodes() const { return std::min(search::kDefaultNodes, nodes); }
  std::int64_t default_ms() const { return std::min(search::kDefaultMilliseconds, ms); }
};

}  // namespace agley::protocol
