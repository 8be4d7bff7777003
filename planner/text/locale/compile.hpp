// From a translator's files to translations, and to what `agley check` says of them.
#pragma once

#include <span>

#include "planner/text/locale/folder.hpp"
#include "planner/text/translation.hpp"

namespace agley::text {

// A language takes what it lacks from those that cover it, as "de-AT" from "de".
Languages compile_languages(const pddl::Description& description, const Lexicon& lexicon,
                            std::span<const SourceString> strings, const std::string& own_language,
                            std::span<const LocaleFile> files);

}  // namespace agley::text
