// How large a world may be once it is ground. docs/language.md lists these for authors.
#pragma once

#include <cstdint>

namespace agley::world {

inline constexpr std::int64_t kMaxGroundRules = 600'000;
inline constexpr std::int64_t kMaxFacts = 300'000;
inline constexpr std::int64_t kMaxGroundLiterals = 6'000'000;  // in all conditions and effects, quantifiers expanded
inline constexpr std::int64_t kMaxGroundingSteps = 100'000'000;
inline constexpr std::int64_t kMaxConditionSteps = 1'000'000;  // for a goal or a witness, which each request compiles
inline constexpr std::uint32_t kMaxNewObjects = 1000;          // in one request

}  // namespace agley::world
