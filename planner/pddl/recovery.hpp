// Makes what it can of a file whose parentheses do not balance, so that one slip hides neither the other errors nor the
// file's names. This is panic-mode recovery, and its anchors are the keys: `(:action` can only start a section, and
// `:effect` can only stand directly in one. A section that balances between two anchors is just as its author wrote it.
#pragma once

#include <string_view>

#include "planner/pddl/syntax.hpp"

namespace agley::pddl {

// Whether it is a key of an action or an axiom, such as `:effect`, and so starts no section.
bool is_rule_key(std::string_view token);

// The text starts with the parenthesis that opens `define`, or with the first section of a file that has no `define`.
// The sink is told which sections are damaged.
Node recover_sections(std::string_view text, DiagnosticSink& sink);

}  // namespace agley::pddl
