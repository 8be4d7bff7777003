#include "planner/pddl/balance.hpp"

#include <vector>

#include "planner/pddl/syntax.hpp"

namespace agley::pddl {
namespace {

constexpr std::size_t kTabWidth = 4;
constexpr std::size_t kSectionDepth = 2;  // inside `define` and one section, where every key belongs

struct LaidOutToken {
  std::string_view text;
  std::size_t indent = 0;  // of its line
  bool starts_line = false;
};

LaidOutToken take_laid_out(std::string_view& text, const LaidOutToken& previous) {
  const std::string_view before = text;
  const std::string_view token = take_token(text);
  const std::string_view gap = before.substr(0, before.size() - text.size() - token.size());
  const std::size_t line_end = gap.find_last_of("\r\n");
  if (line_end == std::string_view::npos) return {token, previous.indent, false};
  std::size_t indent = 0;
  for (const char space : gap.substr(line_end + 1)) indent += space == '\t' ? kTabWidth : 1;
  return {token, indent, true};
}

// A ")" may line up with the list that it closes. Sections are often not indented inside at all.
bool is_outdented(const LaidOutToken& token, const std::vector<LaidOutToken>& open) {
  if (!token.starts_line || open.empty()) return false;
  if (token.text == ")") return token.indent < open.back().indent;
  return open.size() > kSectionDepth && token.indent <= open.back().indent;
}

}  // namespace

std::string_view likely_unclosed(std::string_view text, Define define) {
  std::vector<LaidOutToken> open;
  if (define == Define::Absent) open.push_back({text.substr(0, 1)});
  std::string_view outdented;  // the first list since the last key that a line was not indented under
  LaidOutToken previous;
  for (LaidOutToken token = take_laid_out(text, {}); !token.text.empty(); token = take_laid_out(text, token)) {
    if (outdented.empty() && is_outdented(token, open)) outdented = open.back().text;
    if (token.text == "(") {
      open.push_back(token);
    } else if (token.text == ")") {
      open.pop_back();
    } else if (token.text[0] == ':') {
      if (open.size() > kSectionDepth) {
        if (previous.text == "(") open.pop_back();
        break;
      }
      outdented = {};
    }
    previous = token;
  }
  return outdented.empty() ? open.back().text : outdented;
}

std::string_view likely_surplus(std::string_view text) {
  std::size_t depth = 0;
  std::size_t lists_in_define = 0;
  std::string_view closer;  // of the last section
  std::string_view previous;
  for (std::string_view token = take_token(text); !token.empty(); previous = token, token = take_token(text)) {
    if (token == "(") {
      if (++depth == kSectionDepth) ++lists_in_define;
    } else if (token == ")") {
      if (--depth < kSectionDepth) closer = token;
      if (depth == 0) break;
    } else if (!closer.empty()) {
      const bool is_no_section = depth == kSectionDepth && previous == "(" && token[0] != ':' && lists_in_define > 1;
      if (depth < kSectionDepth || is_no_section) break;
    }
  }
  return closer;
}

}  // namespace agley::pddl
