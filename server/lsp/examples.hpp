// The words that a player would get for an action, a fact or an object, from the world's own narrator.
#pragma once

#include <string>
#include <string_view>

#include "planner/pddl/name_index.hpp"
#include "planner/text/narrator.hpp"

namespace agley::lsp {

bool has_example(pddl::SymbolKind kind);

// `written` is the step or the fact that the name stands in. If that is not ground, objects of the right types are
// chosen. Empty if there are none.
std::string example_text(const text::Narrator& narrator, const world::Situation& start, pddl::SymbolKind kind,
                         std::string_view name, std::string_view written);

}  // namespace agley::lsp
