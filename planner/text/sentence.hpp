// Capitals and full stops, in any script and around markup. Letter case follows Unicode's own tables, never a locale,
// so it is the same on every platform.
#pragma once

#include <string>
#include <string_view>

namespace agley::text {

bool is_capital(char32_t letter);
bool is_small_letter(char32_t letter);
std::string in_small_letters(std::string_view text);

// These change the first letter from `from` on, looking past markup, spaces, dashes and opening marks such as "¿".
void capitalize(std::string& text, std::size_t from = 0);
void uncapitalize(std::string& text, std::size_t from = 0);

// Whether the text ends in a mark or a quotation, after which a full stop would be wrong.
bool is_closed(std::string_view text);

// Adds a full stop after the last word and its tags, but before any spaces and line breaks.
void add_full_stop(std::string& text, std::string_view stop = ".");

// Whether what follows this text starts a new sentence or a quotation.
bool starts_sentence(std::string_view before);

bool ends_sentence(char32_t mark);
bool is_quotation_mark(char32_t mark);

}  // namespace agley::text
