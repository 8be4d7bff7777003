#pragma once

#include <optional>

#include "planner/world/situation.hpp"

namespace agley::story {

// For a step that is only imagined. Nothing if it cannot run, or if the axioms would never settle.
inline std::optional<world::Situation> after_if_possible(const world::Situation& situation, const world::Action& step) {
  try {
    if (situation.can_run(step)) return situation.after(step);
  } catch (const world::UnsettledAxioms&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace agley::story
