// The words that a game has given its objects, as a save keeps them: in one note for each object.
#pragma once

#include <string_view>

#include "planner/play/notes.hpp"
#include "planner/world/world.hpp"

namespace agley::play {

inline constexpr std::string_view kWordingNotes = "wording.";  // and then the object's name

// Notes the wordings of the description's objects, and forgets those of its removed ones.
void keep_wordings(const pddl::Description& description, Notes& notes);

// For an edit that has all of a save's added objects. Any of the world's own that has a wording joins them.
void restore_wordings(const pddl::Description& worlds_own, const Notes& notes, world::StateEdit& saved);

}  // namespace agley::play
