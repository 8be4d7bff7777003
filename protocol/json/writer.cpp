#include "protocol/json/writer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/number.hpp"

namespace agley::protocol {
namespace {

constexpr auto kPlainBytes = [] {
  std::array<bool, 256> plain{};
  for (std::size_t byte = ' '; byte < 0x80; ++byte) plain[byte] = byte != '"' && byte != '\\';
  return plain;
}();

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

}  // namespace

void Writer::token(std::string_view text) {
  // No value ends in one of these, so the last byte tells whether one came before.
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
  text_ += text;
}

void Writer::value(double number) { token(fmt::to_string(std::round(number * 1000) / 1000)); }

void Writer::decimal(std::string_view name, double number) {
  key(name);
  token(pddl::number_text(number));
}

void Writer::value(std::string_view text) {
  token("\"");
  while (true) {
    std::size_t plain = 0;
    while (plain < text.size() && kPlainBytes[static_cast<unsigned char>(text[plain])]) ++plain;
    text_ += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;

    const pddl::Character next = pddl::first_character(text);
    if (next.code < 0x80) {
      escape(text.front());
    } else {
      text_ += next.code == pddl::kNotUtf8 ? kReplacementCharacter : text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  text_ += '"';
}

void Writer::escape(char byte) {
  if (byte == '"' || byte == '\\') {
    text_ += '\\';
    text_ += byte;
  } else if (byte == '\n' || byte == '\t') {
    text_ += byte == '\n' ? "\\n" : "\\t";
  } else {
    text_ += fmt::format("\\u{:04x}", static_cast<int>(byte));
  }
}

}  // namespace agley::protocol
