// Definitions and references, as lists of the protocol's locations.
#pragma once

#include "server/lsp/reading.hpp"

namespace agley::lsp {

// A name may be declared several times. The definition of an include is the top of its file.
JsonArray find_definitions(const Reading& reading, const pddl::Place& cursor, PlaceWriter& writer);

JsonArray find_references(const Reading& reading, const pddl::Place& cursor, bool with_declarations,
                          PlaceWriter& writer);

}  // namespace agley::lsp
