// What CLDR knows of a language, through ICU, whose headers only language.cpp includes. ICU's data is first opened when
// a language other than English is asked about a number.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agley::text {

inline constexpr std::size_t kLongestLanguageTag = 64;

// "PT_br" gives "pt-BR". Nothing for what has not the form of a BCP 47 tag.
std::optional<std::string> canonical_tag(std::string_view tag);

// Whether the first is the second, or the second with subtags cut off: "de" covers "de-AT".
bool covers_tag(std::string_view wide, std::string_view narrow);

// The canonical tag that best serves the wanted one. It is one in the same language and script: the longest that covers
// it, or else a sibling, so that "zh-TW" finds "zh-Hant" and "pt" finds "pt-BR".
std::optional<std::size_t> closest_tag(const std::string& wanted, std::span<const std::string> offered);

// "German (Austria)"
std::string english_name(const std::string& tag);

// Immutable, and safe to share between threads.
class Language {
 public:
  explicit Language(std::string tag = "en");

  const std::string& tag() const { return tag_; }
  bool is_english() const { return is_english_; }

  // Of "zero", "one", "two", "few", "many" and "other", those that it has, in that order.
  std::span<const std::string> plural_categories() const;
  std::size_t plural_category(double number) const;  // among those

  std::string number(double number) const;
  std::string_view full_stop() const;

 private:
  struct Rules;
  const Rules& rules() const;

  std::string tag_;
  bool is_english_;
  std::shared_ptr<Rules> rules_;
};

}  // namespace agley::text
