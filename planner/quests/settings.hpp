// What a world's quests.json says about who asks for what.
#pragma once

#include <cstdint>

namespace agley::quests {

inline constexpr std::uint32_t kMostOffers = 100;

struct Settings {
  std::uint32_t default_count = 0;  // how many offers follow a story that does not say
};

}  // namespace agley::quests
