// Changes to a project's files that the editor is asked to make.
#pragma once

#include <string>
#include <vector>

#include "server/lsp/documents.hpp"

namespace agley::lsp {

struct Edit {
  pddl::Place place;  // what it replaces; here a length of 0 is an insertion
  std::string text;
};

using Edits = std::vector<Edit>;  // none overlap

// The texts, and each edited file as it would then be.
Texts with_edits(Texts texts, Edits edits);

JsonObject workspace_edit(const Edits& edits, PlaceWriter& writer);

}  // namespace agley::lsp
