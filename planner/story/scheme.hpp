// What a thwarting story is about: who deals the blow and why, and which steps lead up to it. The blow is the last step
// by someone else that the ending relies on, which need not be the last step: the player may eat what was poisoned.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/story/story.hpp"

namespace agley::story {

struct Scheme {
  std::optional<std::uint32_t> blow;       // none if the player needed nobody's help
  std::optional<world::Intention> motive;  // none for that, for a happening, and for a step without reasons
  std::vector<std::uint32_t> steps;        // the others' that lead to the blow, and the blow, in order
  std::vector<world::ObjectId> cast;       // the motive's character, and then all whom its steps or plans need
  bool persisted = false;                  // it struck before the last rewind too
  bool is_repeated = false;                // and the player has sent the same steps again
};

// Plans to the player's goal that the scheme does not defeat. Each begins with another step.
struct WaysOut {
  world::Situation start;                         // where the player will plan from
  std::vector<std::vector<world::Action>> plans;  // the shortest first
};

// The story must thwart its plan, and have its links and conflicts.
Scheme scheme_of(const Story& story);

// Marks the steps that the player witnesses before the blow.
void mark_foreshadowing(const Scheme& scheme, Story& story);

}  // namespace agley::story
