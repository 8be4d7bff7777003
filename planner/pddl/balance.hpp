// Unbalanced parentheses only show at the end of a file. These find the place to look, from what PDDL and its authors
// do: sections and keys each have one depth, and what is inside a list is indented more than the line that opens it.
// Both take the text from the parenthesis that opens `define`, and return a parenthesis in it.
#pragma once

#include <cstdint>
#include <string_view>

namespace agley::pddl {

// An included file may be nothing but sections, and its text then starts with the first.
enum class Define : std::uint8_t { Present, Absent };

std::string_view likely_unclosed(std::string_view text, Define define = Define::Present);
std::string_view likely_surplus(std::string_view text);

}  // namespace agley::pddl
