// Every string that a player can see, as a translator gets it: with a key that outlasts rewording, and with a note.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/text/lexicon.hpp"

namespace agley::text {

enum class StringKind : std::uint8_t {
  Plain,     // shown as it is
  Name,      // of an object or a type
  Phrase,    // a template about no particular state
  Sentence,  // a template that may show numbers
};

struct SourceString {
  std::string key;  // a text's second wording ends in "#2"
  std::string source;
  std::string note;
  StringKind kind = StringKind::Plain;
  std::vector<pddl::Variable> parameters;
  pddl::Place place;        // none if agley made it
  bool is_written = false;  // by the world's author
};

// The key of all of a text's wordings.
std::string_view text_key_of(std::string_view key);

// Of two texts with one key, it keeps the first.
class StringList {
 public:
  void add(const std::string& key, const Template& words, std::span<const pddl::Variable> parameters,
           std::string_view note, StringKind kind = StringKind::Sentence);
  void add(const std::string& key, const std::optional<Template>& words, std::span<const pddl::Variable> parameters,
           std::string_view note);
  void add_plain(std::string key, std::string text, std::string note);
  void add(SourceString string);

  const std::vector<SourceString>& all() const { return strings_; }

 private:
  std::vector<SourceString> strings_;
  std::map<std::string, std::size_t> arities_;  // by key
};

// The keys of what has no `text_key` of its own.
std::string name_key_of(const pddl::Object& object);
std::string type_name_key_of(const pddl::Type& type);  // for the objects that a game adds
std::string noun_key_of(const pddl::Type& type);
std::string pronoun_key_of(Pronoun pronoun);
std::string function_key_of(std::string_view function);
std::string fact_key_of(const pddl::Predicate& predicate, std::size_t arity, bool truth);

// "weapon", as in "every weapon".
std::string noun_for(const pddl::Type& type);

// A template that says just these words.
Template literal_template(std::string_view words);

// Names, steps, orders, facts and numbers, whether written or guessed.
void list_lexicon(const pddl::Description& description, const Lexicon& lexicon, StringList& strings);
void list_frames(StringList& strings);

}  // namespace agley::text
