// A name's declaration in one line, as completion, hover and the outline show it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "planner/pddl/description.hpp"
#include "planner/pddl/name_index.hpp"

namespace agley::lsp {

// `(at ?c - character ?p - place)` or `mill - place`, with a line for each overload. Empty if there is no such name.
std::string signature_of(const pddl::Description& description, pddl::SymbolKind kind, std::string_view name);

// With " - TYPE", unless the type is unknown.
std::string typed_name(const pddl::Description& description, std::string_view name, pddl::TypeId type);

}  // namespace agley::lsp
