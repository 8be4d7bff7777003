// (clock), which counts a game's turns, needs no declaration.
#pragma once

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

}  // namespace agley::pddl
