// What a world's `believability` says about beliefs. No request can change it, since a saved state depends on it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "planner/pddl/limits.hpp"

namespace agley::play {

enum class Knowledge : std::uint8_t { Everything, Witnessed };

inline constexpr std::array<std::string_view, 2> kKnowledgeNames = {"everything", "witnessed"};

struct BeliefSettings {
  Knowledge knowledge = Knowledge::Everything;
  std::uint32_t depth = pddl::kDefaultBeliefDepth;
  std::uint32_t listed_depth = pddl::kDefaultBeliefDepth;  // replies leave out deeper beliefs
};

}  // namespace agley::play
