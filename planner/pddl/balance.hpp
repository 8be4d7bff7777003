// Unbalanced parentheses only show at the end of a file. These find the place to look, from what PDDL and its authors
// do: sections and keys each have one depth, and what is inside a list is indented more than the line that opens it.
// Both take the text from the parenthesis that opens `define`, and return a parenthesis in it.
#pragma once

#include <string_view>

namespace agley::pddl {

std::string_view likely_unclosed(std::string_view text);
std::string_view likely_surplus(std::string_view text);

}  // namespace agley::pddl
