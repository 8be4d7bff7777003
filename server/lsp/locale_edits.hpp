// Carries a world's translations through a rename. The world's strings before and after it say which keys and which
// placeholders have changed, and only those are edited, so the rest of a translator's file stays as it is.
#pragma once

#include "server/lsp/edits.hpp"
#include "server/lsp/reading.hpp"

namespace agley::lsp {

// Throws InputError if a translator's file cannot be read.
Edits locale_edits(const Reading& before, const Reading& after);

}  // namespace agley::lsp
