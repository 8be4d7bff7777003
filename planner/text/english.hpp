// The little English grammar that templates need.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agley::text {

enum class Pronoun : std::uint8_t { He, She, It, They, I, You, Unknown };
// Those that a name may be given, in that order.
inline constexpr std::array<std::string_view, 4> kPronounNames = {"he", "she", "it", "they"};

// CLDR's names for the genders of the first three.
inline constexpr std::array<std::string_view, 3> kGenders = {"masculine", "feminine", "neuter"};

enum class Person : std::uint8_t { First, Singular, Plural };  // as far as verbs tell them apart
enum class GrammaticalCase : std::uint8_t { Subject, Object, Possessive, Reflexive };

// "he", "him", "his" or "himself"
std::string_view pronoun_form(Pronoun pronoun, GrammaticalCase grammatical_case);

// "carry" gives "carries".
std::string third_person(std::string_view verb);

// The other way, as a guess, for names that already end in an s. Any other word comes back as it is.
std::string base_form(std::string_view verb);

bool is_preposition(std::string_view word);

// "a" or "an", by spelling.
std::string_view indefinite_article(std::string_view noun);

// Whether it starts with a capital.
bool is_proper(std::string_view name);

// The words of a PDDL name: `cave-ledge`, `cave_ledge` and `caveLedge` all give "cave" and "ledge". A proper name
// keeps its capitals.
std::vector<std::string> split_name(std::string_view name);
std::vector<std::string> lower_case_words(std::string_view name);
std::string spaced(std::string_view name);

}  // namespace agley::text
