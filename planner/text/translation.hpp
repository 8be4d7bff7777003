// A world's translations, compiled. Whatever one lacks, or has wrong, is said in the world's own words.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "planner/text/language.hpp"
#include "planner/text/lexicon.hpp"

namespace agley::text {

struct Translation {
  Language language;
  boost::unordered_flat_map<std::string, Template> texts;  // by key, each with the wordings that are translated
  std::vector<Name> names;                                 // as in Lexicon

  const Template* find(const std::string& key) const;

  // Puts the translation under this key, if there is one, in place of the name. `words` are for its `{name}`.
  void translate(const std::string& key, Name& name, std::string_view words = {}) const;
  Name make_name(const pddl::Description& description, const Lexicon& lexicon, pddl::ObjectId object) const;
};

// Something that `agley check` says of a translation.
struct TranslationFinding {
  std::string_view code;
  pddl::Diagnostic diagnostic;
};

struct Languages {
  Language own;
  std::vector<Translation> translations;  // one in the world's own language supplies what the author did not write
  std::vector<std::string> tags;          // the world's own comes first
  std::vector<TranslationFinding> findings;
};

}  // namespace agley::text
