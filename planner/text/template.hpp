// A compiled template, such as `{who} [walk] to {to}`. Because it marks its verb, one template serves as a statement,
// a denial, a wish and an order, in any person. Other languages mark no verbs: they ask for a name's forms, as in
// `{to:dative}`, and choose their words with the `select` and `plural` of ICU's MessageFormat.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/text/english.hpp"

namespace agley::text {

// What a name or a verb needs to know of the clause that it is in. Pieces are given by their index.
struct Clause {
  std::optional<std::size_t> subject;       // a name or a count. A name that is the subject has itself here
  std::optional<std::size_t> agrees_ahead;  // after "there", what the verb agrees with instead
  Person person = Person::Singular;         // for a subject that is written out
  bool follows_mood = false;                // the verb is the first, or shares its subject: "to knock and to wait"
};

struct Branch;

struct Piece {
  enum class Kind : std::uint8_t { Words, Name, Possessive, Count, Verb, Markup, NameInMarkup, Select, Plural };

  Kind kind = Kind::Words;
  bool is_denied = false;        // a verb, as in `[not walk]`
  std::uint32_t argument = 0;    // for a name, a possessive, a count or a choice
  std::string words;             // for a verb, as in "to walk"; for all that is in braces, as it was written
  std::string singular;          // a verb after "he", or what is counted after "1"
  std::string plural;            // and after "they", or any other number
  std::string form;              // that a name is asked for in
  std::vector<Branch> branches;  // of a choice, or without labels, of a count with more than two forms
  Clause clause;

  bool is_markup() const { return kind == Kind::Markup || kind == Kind::NameInMarkup; }
};

struct Template {
  std::vector<Piece> pieces;
  std::optional<std::size_t> verb;      // the first one's piece
  std::optional<std::size_t> subject;   // the piece of that verb's subject, if it is one name alone
  std::vector<pddl::Formula> integers;  // fluents, whose values are the arguments after the parameters
  bool had_full_stop = false;           // which is left to the realiser, since a template may be part of a sentence
  bool is_translation = false;
  std::uint32_t arity = 0;  // the number of parameters, if it was read
  std::string source;       // as it was written. For a translation, that of the text that it translates
  pddl::Place place;

  std::vector<Template> other_wordings;
  std::vector<Branch> forms;      // a translation's, such as that for a subordinate clause
  std::vector<std::string> tags;  // a translated noun phrase's, such as its gender

  const Template* in_form(std::string_view form) const;  // or null

  Template& add_words(std::string_view words);
  Template& add_name(std::size_t argument, Piece::Kind kind = Piece::Kind::Name);
  Template& add_verb(std::string_view base);

  // For a template that is put together in code, and has one clause: its subject, if that is a name, and then its verb.
  Template& as_one_clause();
};

struct Branch {
  std::string label;
  Template text;
};

std::string_view trimmed(std::string_view text);

// A parameter's name without its question mark.
std::string_view bare_name(std::string_view name);

// Integers are allowed only if there is a description to find them in. Throws InputError.
Template read_template(std::string_view text, std::span<const pddl::Variable> parameters,
                       const pddl::Description* description = nullptr);

// Without `has_verbs`, square brackets are only themselves.
Template read_translated_template(std::string_view text, std::span<const pddl::Variable> parameters,
                                  const pddl::Description* description, bool has_verbs);

}  // namespace agley::text
