#include "planner/text/language.hpp"

#include <unicode/uenum.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/split.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <mutex>
#include <stdexcept>

#include "planner/pddl/description.hpp"
#include "planner/pddl/number.hpp"

namespace agley::text {
namespace {

constexpr std::int32_t kIcuBufferSize = 512;  // the largest double has 309 digits

void require_success(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed with ") + u_errorName(status));
}

// `write` is one of ICU's functions that fill a buffer. Gives UTF-8, which is empty if it failed.
template <typename Character>
std::string icu_string(const auto& write) {
  std::array<Character, kIcuBufferSize> buffer{};
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size = write(buffer.data(), kIcuBufferSize, &status);
  if (U_FAILURE(status) != 0) return {};
  return boost::nowide::utf::convert_string<char>(buffer.data(), buffer.data() + size);
}

std::string icu_locale(const std::string& tag) {
  return icu_string<char>([&](char* out, std::int32_t size, UErrorCode* status) {
    return uloc_forLanguageTag(tag.c_str(), out, size, nullptr, status);
  });
}

// With the script and the region that CLDR finds likeliest, as in "zh_Hant_TW".
std::string likely_locale(const std::string& tag) {
  return icu_string<char>([&](auto... out) { return uloc_addLikelySubtags(icu_locale(tag).c_str(), out...); });
}

std::string_view language_and_script(std::string_view locale) {
  return locale.substr(0, locale.find('_', locale.find('_') + 1));
}

char upper_letter(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace

std::optional<std::string> canonical_tag(std::string_view tag) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  constexpr std::string_view kLettersAndDigits = "abcdefghijklmnopqrstuvwxyz0123456789";
  if (tag.size() > kLongestLanguageTag) return std::nullopt;
  std::vector<std::string> subtags;
  boost::algorithm::split(subtags, pddl::lower_case(tag), [](char letter) { return letter == '-' || letter == '_'; });
  if (subtags.empty()) return std::nullopt;
  std::string canonical = subtags.front();
  if (canonical.size() < 2 || canonical.size() > 3 || canonical.find_first_not_of(kLetters) != std::string::npos)
    return std::nullopt;
  for (std::string& subtag : std::span(subtags).subspan(1)) {
    if (subtag.empty() || subtag.size() > 8 || subtag.find_first_not_of(kLettersAndDigits) != std::string::npos)
      return std::nullopt;
    if (subtag.size() == 2 || subtag.size() == 4) subtag[0] = upper_letter(subtag[0]);
    if (subtag.size() == 2) subtag[1] = upper_letter(subtag[1]);
    canonical.append("-").append(subtag);
  }
  return canonical;
}

bool covers_tag(std::string_view wide, std::string_view narrow) {
  return narrow.starts_with(wide) && (narrow.size() == wide.size() || narrow[wide.size()] == '-');
}

std::optional<std::size_t> closest_tag(const std::string& wanted, std::span<const std::string> offered) {
  if (const auto same = std::ranges::find(offered, wanted); same != offered.end()) return same - offered.begin();
  const std::string likely = likely_locale(wanted);
  std::optional<std::size_t> best;
  std::tuple<bool, std::size_t, bool> best_fit;
  for (std::size_t index = 0; index < offered.size(); ++index) {
    const std::string other = likely_locale(offered[index]);
    const std::tuple fit(language_and_script(other) == language_and_script(likely),
                         covers_tag(offered[index], wanted) ? offered[index].size() : 0, other == likely);
    if (fit <= best_fit) continue;
    best = index;
    best_fit = fit;
  }
  return best;
}

std::string english_name(const std::string& tag) {
  return icu_string<UChar>([&](auto... out) { return uloc_getDisplayName(icu_locale(tag).c_str(), "en", out...); });
}

struct Language::Rules {
  std::once_flag opened;
  icu::LocalUPluralRulesPointer plurals;
  icu::LocalUNumberFormatPointer numbers;
  std::vector<std::string> categories;

  void open(const std::string& locale) {
    constexpr std::int32_t kMostDecimals = 15;
    UErrorCode status = U_ZERO_ERROR;
    plurals.adoptInstead(uplrules_open(locale.c_str(), &status));
    numbers.adoptInstead(unum_open(UNUM_DECIMAL, nullptr, 0, locale.c_str(), nullptr, &status));
    const icu::LocalUEnumerationPointer keywords(uplrules_getKeywords(plurals.getAlias(), &status));
    require_success(status);
    unum_setAttribute(numbers.getAlias(), UNUM_MAX_FRACTION_DIGITS, kMostDecimals);
    std::vector<std::string> own;
    while (const char* keyword = uenum_next(keywords.getAlias(), nullptr, &status)) own.emplace_back(keyword);
    for (const char* category : {"zero", "one", "two", "few", "many", "other"}) {
      if (std::ranges::count(own, category) > 0) categories.emplace_back(category);
    }
  }
};

Language::Language(std::string tag)
    : tag_(std::move(tag)), is_english_(covers_tag("en", tag_)), rules_(std::make_shared<Rules>()) {}

const Language::Rules& Language::rules() const {
  std::call_once(rules_->opened, [&] { rules_->open(icu_locale(tag_)); });
  return *rules_;
}

std::span<const std::string> Language::plural_categories() const {
  static const std::array<std::string, 2> english{"one", "other"};
  return is_english_ ? std::span<const std::string>(english) : rules().categories;
}

// English goes by the number as it is shown, so that "1" is never followed by a plural.
std::size_t Language::plural_category(double number) const {
  if (is_english_) return pddl::number_text(number < 0 ? -number : number) == "1" ? 0 : 1;
  const Rules& own = rules();
  const std::string category =
      icu_string<UChar>([&](auto... out) { return uplrules_select(own.plurals.getAlias(), number, out...); });
  return std::find(own.categories.begin(), own.categories.end() - 1, category) - own.categories.begin();
}

std::string Language::number(double number) const {
  if (is_english_) return pddl::number_text(number);
  return icu_string<UChar>([&](UChar* out, std::int32_t size, UErrorCode* status) {
    return unum_formatDouble(rules().numbers.getAlias(), number, out, size, nullptr, status);
  });
}

std::string_view Language::full_stop() const {
  static constexpr auto kStops = std::to_array<std::pair<std::string_view, std::string_view>>({{"am", "።"},
                                                                                               {"bn", "।"},
                                                                                               {"hi", "।"},
                                                                                               {"hy", "։"},
                                                                                               {"ja", "。"},
                                                                                               {"km", "។"},
                                                                                               {"my", "။"},
                                                                                               {"ne", "।"},
                                                                                               {"pa", "।"},
                                                                                               {"th", ""},
                                                                                               {"ur", "۔"},
                                                                                               {"yue", "。"},
                                                                                               {"zh", "。"}});
  if (is_english_) return ".";
  const auto* const found =
      std::ranges::find_if(kStops, [&](const auto& stop) { return covers_tag(stop.first, tag_); });
  return found == kStops.end() ? "." : found->second;
}

}  // namespace agley::text
