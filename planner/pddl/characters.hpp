// UTF-8, as far as names and messages need it.
#pragma once

#include <boost/nowide/utf/utf.hpp>
#include <cstddef>
#include <string_view>

namespace agley::pddl {

inline constexpr char32_t kNotUtf8 = 0xFFFFFFFF;
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Character {
  char32_t code = kNotUtf8;
  std::size_t bytes = 1;
};

inline Character first_character(std::string_view text) {
  const char* next = text.data();
  const auto code = boost::nowide::utf::utf_traits<char>::decode(next, next + text.size());
  if (!boost::nowide::utf::is_valid_codepoint(code)) return {};
  return {code, static_cast<std::size_t>(next - text.data())};
}

// With the spaces that come with text pasted from a web page, and a byte-order mark.
constexpr bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
         code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000 || code == 0xFEFF;
}

// What a terminal would obey instead of showing, changes of writing direction included.
constexpr bool is_control(char32_t code) {
  return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

constexpr char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool same_name(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (lower_letter(a[i]) != lower_letter(b[i])) return false;
  }
  return true;
}

}  // namespace agley::pddl
