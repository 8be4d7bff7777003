// The keys of `direction` that a game has reported. They stand in place of the world's until they are reported again,
// and are kept in notes, so they are saved and rewound with the facts.
#pragma once

#include <span>
#include <string>

#include "planner/play/notes.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

// Each of its fields is a character or a type, a space, and a pattern.
inline constexpr const char* kAvoidNote = "direction.avoid";

// One item of `avoid`, as it was written.
struct AvoidedGoal {
  std::string character;
  std::string goal;
};

// Leaves out the items of `avoid` that no longer fit the description.
story::Direction direction_in(const LoadedWorld& loaded, const pddl::Description& description, const Notes& notes);

// All the keys but `avoid`.
void keep_direction(const LoadedWorld& loaded, const story::Direction& direction, Notes& notes);
void keep_avoided(std::span<const AvoidedGoal> avoided, Notes& notes);

}  // namespace agley::play
