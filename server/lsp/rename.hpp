// Renames a name in all of a project's files. The edits are the places where the loader found it. They are then tried:
// the project is read again with them, and unless it has no errors and every name means what it did, they are refused.
#pragma once

#include <string>
#include <string_view>

#include "server/lsp/edits.hpp"
#include "server/lsp/reading.hpp"

namespace agley::lsp {

struct Renaming {
  Edits edits;
  std::string caution;  // what the author should know, if anything
};

// These throw RpcError with the reason why not. The first gives the name's range, or null if there is no name.
Json prepare_rename(const Reading& reading, const pddl::Place& cursor, PlaceWriter& writer);
Renaming plan_rename(const Reading& reading, const pddl::Place& cursor, std::string_view new_name);

}  // namespace agley::lsp
