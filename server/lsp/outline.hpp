// A file's outline: its sections, with the names that each declares. Of a JSON file, only the names.
#pragma once

#include <memory>

#include "server/lsp/reading.hpp"

namespace agley::lsp {

// A tree of DocumentSymbols if `as_tree`, and otherwise a list of SymbolInformations.
JsonArray outline(const Reading& reading, const std::shared_ptr<const pddl::Source>& source, bool as_tree,
                  PlaceWriter& writer);

}  // namespace agley::lsp
