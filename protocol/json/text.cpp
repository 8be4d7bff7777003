#include "protocol/json/text.hpp"

#include <fmt/format.h>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/suggest.hpp"

namespace agley::protocol {

std::string abridge(std::string_view text, std::size_t limit) {
  std::string kept;
  while (!text.empty()) {
    const pddl::Character next = pddl::first_character(text);
    if (kept.size() + next.bytes > limit) return kept + "...";
    kept += next.code == pddl::kNotUtf8 ? "?" : text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
  }
  return kept;
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t kLongestShown = 80;
  const std::string shown = abridge(name, kLongestShown);
  std::string hint = pddl::did_you_mean(shown, known);
  if (hint.empty()) hint = fmt::format("; expected one of: {}", fmt::join(known, ", "));
  return fmt::format("unknown {} \"{}\"{}", kind, shown, hint);
}

std::vector<std::string_view> outer_parts(std::string_view container) {
  std::vector<std::string_view> parts;
  std::size_t start = 1;
  std::size_t depth = 1;
  bool in_string = false;
  for (std::size_t at = 1; at < container.size() && depth > 0; ++at) {
    const char byte = container[at];
    if (in_string) {
      if (byte == '\\') ++at;
      in_string = byte != '"';
      continue;
    }
    in_string = byte == '"';
    if (byte == '[' || byte == '{') ++depth;
    if (byte == ']' || byte == '}') --depth;
    if (depth == 0 || (depth == 1 && byte == ',')) {
      if (at > start) parts.push_back(container.substr(start, at - start));
      start = at + 1;
    }
  }
  if (depth > 0 && start < container.size()) parts.push_back(container.substr(start));
  return parts;
}

}  // namespace agley::protocol
