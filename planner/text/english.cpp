#include "planner/text/english.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <initializer_list>

#include "planner/pddl/characters.hpp"
#include "planner/text/sentence.hpp"

namespace agley::text {
namespace {

bool is_vowel(char letter) { return std::string_view("aeiouAEIOU").find(letter) != std::string_view::npos; }

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

}  // namespace

std::string_view pronoun_form(Pronoun pronoun, GrammaticalCase grammatical_case) {
  static constexpr std::array<std::array<std::string_view, 4>, 7> kForms = {{
      {"he", "him", "his", "himself"},
      {"she", "her", "her", "herself"},
      {"it", "it", "its", "itself"},
      {"they", "them", "their", "themselves"},
      {"I", "me", "my", "myself"},
      {"you", "you", "your", "yourself"},
      {"they", "them", "their", "themself"},
  }};
  return kForms.at(static_cast<std::size_t>(pronoun)).at(static_cast<std::size_t>(grammatical_case));
}

std::string third_person(std::string_view verb) {
  if (verb == "be") return "is";
  if (verb == "have") return "has";
  static constexpr auto kModals = std::to_array<std::string_view>(
      {"can", "cannot", "could", "may", "might", "must", "shall", "should", "will", "would"});
  if (std::ranges::binary_search(kModals, verb)) return std::string(verb);
  const std::string stem(verb);
  if (verb.size() < 2) return stem + "s";
  const bool after_consonant = !is_vowel(verb[verb.size() - 2]);
  if (verb.back() == 'y' && after_consonant) return stem.substr(0, stem.size() - 1) + "ies";
  const bool hisses = ends_with_any(verb, {"s", "x", "z", "ch", "sh"});
  return stem + (hisses || (verb.back() == 'o' && after_consonant) ? "es" : "s");
}

std::string base_form(std::string_view verb) {
  if (verb == "is") return "be";
  if (verb == "has") return "have";
  if (verb.size() < 4 || !verb.ends_with('s') || ends_with_any(verb, {"ss", "us"})) return std::string(verb);
  if (verb.size() > 4 && verb.ends_with("ies")) return std::string(verb.substr(0, verb.size() - 3)) + "y";
  return std::string(
      verb.substr(0, verb.size() - (ends_with_any(verb, {"sses", "xes", "ches", "shes", "oes"}) ? 2 : 1)));
}

bool is_preposition(std::string_view word) {
  static constexpr std::array<std::string_view, 20> kWords = {
      "about", "against", "at", "behind", "beside", "by",      "for", "from",  "in",  "inside",
      "into",  "near",    "of", "on",     "onto",   "through", "to",  "under", "via", "with"};
  return std::ranges::binary_search(kWords, word);
}

std::string_view indefinite_article(std::string_view noun) { return !noun.empty() && is_vowel(noun[0]) ? "an" : "a"; }

bool is_proper(std::string_view name) { return !name.empty() && is_capital(pddl::first_character(name).code); }

std::vector<std::string> split_name(std::string_view name) {
  const bool proper = is_proper(name);
  std::vector<std::string> words;
  char32_t previous = '-';
  for (std::string_view rest = name; !rest.empty();) {
    const pddl::Character next = pddl::first_character(rest);
    const std::string_view letter = rest.substr(0, next.bytes);
    rest.remove_prefix(next.bytes);
    const bool is_big = is_capital(next.code);
    const bool starts_word = previous == '-' || (is_big && is_small_letter(previous));
    previous = next.code == '_' ? U'-' : next.code;
    if (previous == '-') continue;
    if (starts_word) words.emplace_back();
    words.back() += is_big && !proper ? in_small_letters(letter) : std::string(letter);
  }
  if (words.empty()) words.emplace_back(name);
  return words;
}

std::vector<std::string> lower_case_words(std::string_view name) {
  std::vector<std::string> words = split_name(name);
  for (std::string& word : words) word = in_small_letters(word);
  return words;
}

std::string spaced(std::string_view name) { return boost::algorithm::join(split_name(name), " "); }

}  // namespace agley::text
