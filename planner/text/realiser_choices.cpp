// The part of Realiser that agrees with numbers, genders and cases.
#include <algorithm>

#include "planner/text/realiser.hpp"
#include "planner/text/strings.hpp"

namespace agley::text {

const Language& Realiser::language() const {
  return in_translation_ ? phrasebook_.translation->language : phrasebook_.own_language;
}

// Two forms are for "one" and for the rest. More are for the language's categories in order, and the last for any left.
Person Realiser::count(const Piece& piece, const Argument& number) {
  noun(number, GrammaticalCase::Subject, false);
  const bool is_one = is_plural_branch("one", number);
  if (piece.branches.empty()) {
    out_ += is_one ? piece.singular : piece.plural;
  } else {
    const std::size_t category = language().plural_category(number.formula->number);
    phrase(piece.branches[std::min(category, piece.branches.size() - 1)].text, {});
  }
  return is_one ? Person::Singular : Person::Plural;
}

// As in MessageFormat, an exact number comes before a category. The reader has seen to it that "other" is last.
void Realiser::choice(const Piece& piece, const Arguments& arguments) {
  const Argument& argument = arguments[piece.argument];
  const bool is_plural = piece.kind == Piece::Kind::Plural;
  const Branch* chosen = nullptr;
  for (const Branch& branch : piece.branches) {
    const bool fits = is_plural ? is_plural_branch(branch.label, argument) : has_tag(argument, branch.label);
    if (fits && (chosen == nullptr || branch.label.starts_with('='))) chosen = &branch;
  }
  const Template& words = (chosen == nullptr ? piece.branches.back() : *chosen).text;
  Progress progress{words, arguments};
  progress.persons.resize(words.pieces.size(), Person::Singular);
  pieces(progress, 0, words.pieces.size());
}

bool Realiser::is_plural_branch(std::string_view label, const Argument& number) const {
  if (number.formula == nullptr || number.formula->kind != pddl::Kind::Number) return false;
  if (label.starts_with('=')) return label.substr(1) == pddl::number_text(number.formula->number);
  return label == language().plural_categories()[language().plural_category(number.formula->number)];
}

bool Realiser::has_tag(const Argument& argument, std::string_view tag) const {
  if (argument.noun != nullptr) return argument.noun->has_tag(tag);
  if (argument.is_object()) {
    Name made;
    const Name& name = name_of(argument.object, made);
    const Pronoun pronoun = pronoun_of(argument.object, name);
    return tag == "I" ? pronoun == Pronoun::I : (tag == "you" && pronoun == Pronoun::You) || name.has_tag(tag);
  }
  if (argument.formula == nullptr) return false;
  const pddl::Formula* term = argument.formula;
  if (const auto index = term->kind == pddl::Kind::Variable ? binding_of(*term) : std::nullopt) {
    const Quantified& bound = quantified_[*index];
    if (tag == "no") return bound.universal && universal_ != Frame::Every;
    if (bound.lookup == nullptr) return noun_of(bound).has_tag(tag);
    term = bound.lookup;
  }
  const bool is_lookup = term != argument.formula && term->kind == pddl::Kind::Atom;
  if (term->kind != pddl::Kind::Fluent && !is_lookup) return false;
  const Template* words = phrasebook_.translated([&] {
    return function_key_of(is_lookup ? description_.predicates[term->index].name
                                     : description_.functions[term->index].name);
  });
  return words != nullptr && std::ranges::count(words->tags, tag) > 0;
}

void Realiser::inflected_name(const Name& name, std::string_view form) {
  const std::string* inflected = name.in_form(form);
  out_ += inflected == nullptr ? name.text : *inflected;
}

// Unless it `is_needed`, a pronoun that lacks the form leaves it to the name.
bool Realiser::translated_pronoun(Pronoun pronoun, std::string_view form, bool is_needed) {
  Name word;
  phrasebook_.translation->translate(pronoun_key_of(pronoun), word);
  if (!word.is_translation || (!is_needed && !form.empty() && word.in_form(form) == nullptr)) return false;
  inflected_name(word, form);
  return true;
}

}  // namespace agley::text
