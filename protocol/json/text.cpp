#include "protocol/json/text.hpp"

#include <fmt/format.h>

#include <boost/nowide/utf/utf.hpp>

#include "planner/pddl/suggest.hpp"

namespace agley::protocol {

std::size_t character_size(std::string_view text) {
  namespace utf = boost::nowide::utf;
  const char* next = text.data();
  const utf::code_point character = utf::utf_traits<char>::decode(next, next + text.size());
  return character == utf::illegal || character == utf::incomplete ? 0 : static_cast<std::size_t>(next - text.data());
}

std::string abridge(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  while (limit > 0 && boost::nowide::utf::utf_traits<char>::is_trail(text[limit])) --limit;
  return std::string(text.substr(0, limit)) + "...";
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
  return parts;
}

}  // namespace agley::protocol
