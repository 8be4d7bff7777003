// How varied, fair and suspenseful the stories of some games were. A scheme is the character who deals the blow, with
// their goal. A story that is told again, to a player who sent the same steps, is no new one, and is counted apart.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/story/thwart.hpp"

namespace agley::analysis {

struct SchemeCounts {
  using Name = std::pair<std::string, std::string>;  // the goal is empty for a step without reasons

  std::int64_t thwarts = 0;  // those that the player brought on alone are left out
  std::int64_t repeated = 0;
  std::int64_t foreshadowed = 0;
  std::map<Name, std::int64_t> told;
  std::map<std::size_t, std::int64_t> ways_out;  // to how many thwarts left that many

  void add(const story::ThwartResult& result);
  void add(const SchemeCounts& other);

  std::int64_t fair() const;
  std::vector<std::pair<Name, std::int64_t>> commonest_first() const;

  // Nothing without thwarts.
  std::optional<double> share_of(std::int64_t part) const;
  std::optional<double> commonest_share() const;
  std::optional<std::size_t> median_ways_out() const;

  bool operator==(const SchemeCounts&) const = default;
};

}  // namespace agley::analysis
