#include "server/lsp/json_string.hpp"

#include <fmt/core.h>

#include "planner/json/parser.hpp"

namespace agley::lsp {

std::optional<OpenString> string_at_end(std::string_view text) try {
  std::string closers;    // the innermost last
  std::size_t start = 0;  // 0 outside a string, since its quotation mark comes first
  char last_mark = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (start > 0) {
      if (byte == '\\') ++at;
      if (byte == '"' || byte == '\n') start = 0;
      continue;
    }
    if (byte == '"') start = at + 1;
    if (byte == '{' || byte == '[') closers += byte == '{' ? '}' : ']';
    if ((byte == '}' || byte == ']') && !closers.empty()) closers.pop_back();
    if (byte == '{' || byte == ',' || byte == ':') last_mark = byte;
  }
  if (start == 0) return std::nullopt;
  const bool is_key = closers.ends_with('}') && last_mark != ':';
  return OpenString{start, std::string(json::parse(fmt::format("\"{}\"", text.substr(start))).as_string()),
                    (is_key ? R"(": "")" : "\"") + std::string(closers.rbegin(), closers.rend())};
} catch (const json::SyntaxError&) {
  return std::nullopt;
}

}  // namespace agley::lsp
