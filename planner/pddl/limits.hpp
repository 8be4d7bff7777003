// What the reader refuses to go past. With these fixed, reading takes time and memory in proportion to the text.
#pragma once

#include <cstddef>

namespace agley::pddl {

inline constexpr std::size_t kMaxFileBytes = std::size_t{8} << 20U;
inline constexpr std::size_t kMaxElements = 1'000'000;  // names and lists in one text
inline constexpr std::size_t kMaxNesting = 100;
inline constexpr std::size_t kMaxNameBytes = 200;
inline constexpr std::size_t kMaxIncludedFiles = 256;
inline constexpr std::size_t kMaxIncludeDepth = 16;
inline constexpr std::size_t kMaxIncludedBytes = std::size_t{16} << 20U;  // of them all

inline constexpr std::size_t kMaxTypes = 1024;  // with the two built in, and each distinct `either`
inline constexpr std::size_t kMaxObjects = 100'000;
inline constexpr std::size_t kMaxParameters = 32;  // in one list of variables, one `either` or one pattern
inline constexpr std::size_t kMaxVariablesInScope = 64;
inline constexpr std::size_t kMaxOverloads = 32;
inline constexpr std::size_t kMaxDerivedPredicates = 1024;
inline constexpr std::size_t kDefaultBeliefDepth = 2;
inline constexpr std::size_t kMaxBeliefDepth = 4;

inline constexpr std::size_t kMaxErrors = 100;
inline constexpr std::size_t kMaxWarnings = 100;

}  // namespace agley::pddl
