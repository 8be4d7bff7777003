// (clock), which counts a game's turns, needs no declaration.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "planner/pddl/description.hpp"

namespace agley::pddl {

inline constexpr std::string_view kClock = "clock";

// Declares it, unless a predicate or a function has that name already.
inline void declare_clock(Description& description) {
  if (description.predicates.find(kClock) || description.functions.find(kClock)) return;
  description.functions.add({.name = std::string(kClock), .minimum = 0, .is_meter = true});
}

// Nothing if the domain has a "clock" of its own, or there is none.
inline std::optional<FunctionId> find_clock(const Description& description) {
  const std::optional<FunctionId> clock = description.functions.find(kClock);
  return clock && description.functions[*clock].is_meter ? clock : std::nullopt;
}

}  // namespace agley::pddl
