// Text as names and nested lists, before any of them has a meaning. Nodes are views, so the text must outlive them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/diagnostic_sink.hpp"

namespace agley::pddl {

struct Node {
  std::string_view text;  // a name, or the parenthesis that opens a list
  std::vector<Node> items;

  bool is_list() const { return text[0] == '('; }
  bool is_variable() const { return text[0] == '?'; }
  bool is_key() const { return text[0] == ':'; }
  bool is(std::string_view name) const { return same_name(text, name); }
  bool has_head() const { return !items.empty() && !items[0].is_list(); }
  bool starts(std::string_view name) const { return !items.empty() && items[0].is(name); }
  std::string_view head() const { return items[0].text; }
  std::span<const Node> rest() const { return std::span(items).subspan(1); }
};

// Takes the next parenthesis or name off the text, past spaces and comments. Empty at the end.
std::string_view take_token(std::string_view& text);

// Reports a name that is too long, is not UTF-8 or holds a control character.
void check_spelling(std::string_view name, DiagnosticSink& sink);

// Adds the names in one token of a file, which may be several, as in `?a?b`.
void split_names(std::string_view token, std::vector<Node>& names);

// The one name or list that a string in a request holds.
Node parse_fragment(std::string_view text, DiagnosticSink& sink);

// A file's `(define ...)`, or nothing after an error that leaves its structure unknown. If its parentheses do not
// balance, that is reported and the sections are recovered: see recovery.hpp.
std::optional<Node> parse_file(std::string_view text, DiagnosticSink& sink);

// The same, but the file may also be nothing but sections, which are then the items of the result.
std::optional<Node> parse_included_file(std::string_view text, DiagnosticSink& sink);

}  // namespace agley::pddl
