// How far the thing at a place reaches, where the reader has said only where it starts.
#pragma once

#include <cstddef>
#include <string_view>

#include "planner/pddl/diagnostics.hpp"

namespace agley::lsp {

// With the length of a word, a string, or brackets that close on the same line. Of others it takes the first word.
pddl::Place with_extent(pddl::Place place);

// The bytes of the PDDL list that the text starts with, or up to its last token if the list never closes.
std::size_t list_size(std::string_view text);

}  // namespace agley::lsp
