// A story does not foresee what the systems do, so their effects can rule out a later step. This says why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/play/world_folder.hpp"

namespace agley::play {

struct Obstacle {
  std::string action;
  std::vector<std::string> unmet;
  text::Text text;  // "You cannot cut the porter down. You do not have the sword."
};

// Nothing if the step can run, or is no step of this world.
std::optional<Obstacle> obstacle_to(const text::Narrator& narrator, const world::Situation& situation,
                                    const std::string& step);

}  // namespace agley::play
