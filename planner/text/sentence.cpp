#include "planner/text/sentence.hpp"

#include <utf8proc.h>

#include <iterator>

#include "planner/pddl/characters.hpp"
#include "planner/text/markup.hpp"

namespace agley::text {
namespace {

using Recase = utf8proc_int32_t (*)(utf8proc_int32_t);

bool is_one_of(char32_t code, std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; }

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

bool is_blank(char32_t code) { return pddl::is_space(code) || category_of(code) == UTF8PROC_CATEGORY_CF; }

// A brace is left out, since a game may fill in `{name}` itself.
bool may_open_sentence(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return is_blank(code) || is_quotation_mark(code) || is_one_of(code, U"¿¡*_….") || category == UTF8PROC_CATEGORY_PD ||
         category == UTF8PROC_CATEGORY_SO || (category == UTF8PROC_CATEGORY_PS && code != '{');
}

std::string recased(char32_t letter, Recase recase) {
  std::string bytes;
  const auto code = static_cast<boost::nowide::utf::code_point>(recase(static_cast<utf8proc_int32_t>(letter)));
  boost::nowide::utf::utf_traits<char>::encode(code, std::back_inserter(bytes));
  return bytes;
}

void recase_first_letter(std::string& text, std::size_t at, Recase recase) {
  while (at < text.size()) {
    const std::string_view rest = std::string_view(text).substr(at);
    const pddl::Character next = pddl::first_character(rest);
    if (const std::size_t size = markup_size(rest); size > 0) {
      at += size;
    } else if (may_open_sentence(next.code)) {
      at += next.bytes;
    } else {
      if (next.code != pddl::kNotUtf8) text.replace(at, next.bytes, recased(next.code, recase));
      return;
    }
  }
}

// Most texts end so, and then need no decoding.
bool ends_in_plain_letter(std::string_view text) { return !text.empty() && text.back() >= 'a' && text.back() <= 'z'; }

// The characters that a reader sees.
std::u32string shown_characters(std::string_view text) {
  std::u32string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const std::size_t size = markup_size(text);
    const pddl::Character next = pddl::first_character(text);
    if (size == 0) shown += next.code;
    if (size > 0 && tag_at(text).value_or(MarkupTag{}).breaks_line()) shown += '\n';
    text.remove_prefix(size > 0 ? size : next.bytes);
  }
  return shown;
}

std::u32string_view without_last_blanks(std::u32string_view shown) {
  while (!shown.empty() && is_blank(shown.back())) shown.remove_suffix(1);
  return shown;
}

bool opens_quotation(std::u32string_view before, char32_t mark) {
  return is_quotation_mark(mark) && (before.empty() || is_blank(before.back()) || before.back() == '(');
}

// The same marks close 'a quotation' and end "the twins'".
bool ends_in_apostrophe(std::u32string_view shown) {
  if (!is_one_of(shown.back(), U"'’")) return false;
  for (std::size_t at = 0; at + 1 < shown.size(); ++at) {
    if (is_one_of(shown[at], U"'‘’‚") && opens_quotation(shown.substr(0, at), shown[at])) return false;
  }
  return true;
}

bool ends_in_mark(std::u32string_view shown) {
  if (shown.empty()) return false;
  const char32_t last = shown.back();
  if (is_quotation_mark(last)) return !ends_in_apostrophe(shown);
  if (last < 0x80) return is_one_of(last, U".!?:;,");
  return is_one_of(last, U"—―～〜") ||
         (category_of(last) == UTF8PROC_CATEGORY_PO && !is_one_of(last, U"§¶†‡‰′″％٪＃＆＊＠׳"));
}

}  // namespace

bool is_capital(char32_t letter) {
  return category_of(letter) == UTF8PROC_CATEGORY_LU || category_of(letter) == UTF8PROC_CATEGORY_LT;
}

bool is_small_letter(char32_t letter) { return category_of(letter) == UTF8PROC_CATEGORY_LL; }

std::string in_small_letters(std::string_view text) {
  std::string small;
  while (!text.empty()) {
    const pddl::Character next = pddl::first_character(text);
    small += is_capital(next.code) ? recased(next.code, utf8proc_tolower) : std::string(text.substr(0, next.bytes));
    text.remove_prefix(next.bytes);
  }
  return small;
}

void capitalize(std::string& text, std::size_t from) { recase_first_letter(text, from, utf8proc_totitle); }

void uncapitalize(std::string& text, std::size_t from) { recase_first_letter(text, from, utf8proc_tolower); }

bool is_closed(std::string_view text) {
  if (ends_in_plain_letter(text)) return false;
  const std::u32string all = shown_characters(text);
  const std::u32string_view shown = without_last_blanks(all);
  if (shown.empty()) return true;
  if (!is_one_of(shown.back(), U")）")) return ends_in_mark(shown);
  // "She knocks (twice!)" is still open, and "She knocks. (Nobody comes.)" is not.
  const std::u32string_view inside = shown.substr(0, shown.size() - 1);
  const std::u32string_view before = without_last_blanks(inside.substr(0, inside.find_last_of(U"(（")));
  return ends_in_mark(inside) && (before.empty() || ends_in_mark(before) || is_one_of(inside.back(), U".。"));
}

void add_full_stop(std::string& text, std::string_view stop) {
  std::size_t end = ends_in_plain_letter(text) ? text.size() : 0;
  bool has_broken = false;  // since the last word
  for (std::size_t at = end; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    const pddl::Character next = pddl::first_character(rest);
    const std::optional<MarkupTag> tag = tag_at(rest);
    at += tag ? markup_size(rest) : next.bytes;
    if (tag ? tag->breaks_line() : next.code == '\n') {
      has_broken = true;
    } else if (tag ? !has_broken : !pddl::is_space(next.code)) {
      has_broken = false;
      end = at;
    }
  }
  text.insert(end, stop);
}

bool starts_sentence(std::string_view before) {
  if (before.empty() || ends_in_plain_letter(before.substr(0, before.size() - (before.back() == ' ' ? 1 : 0))))
    return false;
  const std::u32string all = shown_characters(before);
  if (all.empty()) return false;
  if (opens_quotation(std::u32string_view(all).substr(0, all.size() - 1), all.back())) return true;
  const std::u32string_view shown = without_last_blanks(all);
  return !shown.empty() && shown.size() < all.size() && ends_sentence(shown.back());
}

bool ends_sentence(char32_t mark) { return is_one_of(mark, U".!?‽。！？．｡।॥؟۔։።፧။។"); }

bool is_quotation_mark(char32_t mark) {
  return category_of(mark) == UTF8PROC_CATEGORY_PI || category_of(mark) == UTF8PROC_CATEGORY_PF ||
         is_one_of(mark, U"\"'„‚「」『』〞〟｣");
}

}  // namespace agley::text
