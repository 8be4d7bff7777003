// Stories for a problem of Sabre's: every step is explained, the author's utility rises, and no step can be spared.
#pragma once

#include <cstdint>
#include <optional>

#include "planner/story/motivation.hpp"
#include "planner/story/solve.hpp"

namespace agley::story {

inline constexpr std::uint32_t kDeepestPlanning = 8;

// Sabre's four settings, and the aim.
struct UtilityOptions {
  std::optional<double> goal;  // the least utility that will do; or else the first whole number above the start's
  std::uint32_t author_limit = kAnyLength;
  std::uint32_t character_limit = kAnyLength;
  // How deep in others' minds plans are made. If there is no limit, one depth is tried after another.
  std::optional<std::uint32_t> belief_depth;
  bool shortest = false;
};

// The description has utilities. Throws Refusal if it is too large to ground, and InputError if its triggers never end.
Solution raise_utility(const world::Situation& situation, const UtilityOptions& options, search::Budget& budget);

}  // namespace agley::story
