// Completion in PDDL files, in the strings of JSON files and in guide.txt. What a string holds, and the variables that
// it may use, are known from how the loader read it.
#pragma once

#include "server/lsp/workspace.hpp"

namespace agley::lsp {

inline constexpr std::size_t kMostCompletions = 1000;

// A CompletionList. Past the limit it has only names that hold what has been typed, and is marked incomplete.
JsonObject complete(const ProjectState& state, const pddl::Place& cursor, PlaceWriter& writer);

}  // namespace agley::lsp
