#include "planner/world/text/writer.hpp"

#include <algorithm>
#include <utility>

namespace agley::world::text {
namespace {

constexpr std::size_t kUsualSentence = 96;

bool starts_sentence(std::string_view before) {
  if (before.ends_with('"')) return before.size() == 1 || before.ends_with(" \"");
  return before.ends_with(". ") || before.ends_with("! ") || before.ends_with("? ");
}

}  // namespace

Writer::Writer(const pddl::Description& description, const Phrasebook& book, Voice voice)
    : description_(description), book_(book), voice_(voice) {
  out_.reserve(kUsualSentence);
}

void Writer::clause(const Template& words, const Arguments& arguments, Mood mood, bool truth) {
  const auto outer_subject = std::exchange(subject_, std::nullopt);
  const std::string_view outer_universal = universal_;
  if (words.verb) {
    const auto slot = words.subject();
    if (!truth && slot && is_unmentioned_universal(arguments[*slot])) {
      universal_ = "no ";  // "no guard is awake", not "every guard is not awake"
      truth = true;
    }
    const Person person = subject(words, arguments, mood);
    verb(words.pieces[*words.verb], person, mood, truth);
    universal_ = !truth || universal_ == "no " ? "any " : outer_universal;
    pieces(std::span(words.pieces).subspan(*words.verb + 1), arguments, person, mood);
  } else {
    if (mood == Mood::Wish) out_ += truth ? "it to be true that " : "it to be false that ";
    if (mood == Mood::Order) out_ += "make this happen: ";
    if (mood == Mood::Statement && !truth) out_ += "it is false that ";
    wished_for_others_ = true;
    pieces(words.pieces, arguments, Person::Singular, Mood::Statement);
  }
  universal_ = outer_universal;
  subject_ = outer_subject;
}

void Writer::wish(pddl::ObjectId character, const pddl::Formula& goal) {
  out_ += object_name(character, Role::Subject) == Person::Singular ? " wants " : " want ";
  wisher_ = character;
  condition(goal, Mood::Wish);
}

std::string Writer::take_phrase() {
  capitalize(out_, 0);
  return std::move(out_);
}

std::string Writer::take_sentence() {
  if (!is_closed(out_)) out_ += '.';
  return take_phrase();
}

Writer::Person Writer::subject(const Template& words, const Arguments& arguments, Mood mood) {
  const auto slot = words.subject();
  const bool understood = slot && ((mood == Mood::Order && arguments[*slot].is(voice_.listener)) ||
                                   (mood == Mood::Wish && arguments[*slot].is(wisher_) && !wished_for_others_));
  if (mood == Mood::Order && !understood && words.verb != 0U) out_ += "have ";
  if (mood == Mood::Wish && !understood) wished_for_others_ = true;
  if (!slot) {
    const auto phrase = std::span(words.pieces).first(*words.verb);
    pieces(phrase, arguments, Person::Singular, mood);
    const auto joins = [](const Piece& piece) { return piece.words.find(" and ") != std::string::npos; };
    return std::ranges::any_of(phrase, joins) ? Person::Plural : Person::Singular;
  }

  const Argument& argument = arguments[*slot];
  std::string_view gap = words.pieces[1].words;
  Person person = Person::Singular;
  if (understood) {
    gap.remove_prefix(gap.starts_with(' ') ? 1 : 0);
  } else if (mood == Mood::Statement) {
    person = noun(argument, Role::Subject);
  } else {
    noun(argument, argument.is(wisher_) ? Role::Reflexive : Role::Object);
  }
  out_ += gap;
  if (argument.formula == nullptr) subject_ = argument.object;
  return person;
}

void Writer::verb(const Piece& piece, Person person, Mood mood, bool truth) {
  if (mood == Mood::Wish) out_ += truth ? "to " : "not to ";
  if (mood != Mood::Statement) {
    out_ += piece.words;
  } else if (piece.words == "be") {
    if (person == Person::First) out_ += "am";
    if (person != Person::First) out_ += person == Person::Singular ? piece.singular : piece.plural;
    if (!truth) out_ += " not";
  } else if (truth) {
    out_ += person == Person::Singular ? piece.singular : piece.plural;
  } else {
    out_ += person == Person::Singular ? "does not " : "do not ";
    out_ += piece.words;
  }
}

void Writer::pieces(std::span<const Piece> run, const Arguments& arguments, Person person, Mood mood) {
  for (const Piece& piece : run) {
    if (piece.kind == Piece::Kind::Words) {
      out_ += piece.words;
    } else if (piece.kind == Piece::Kind::Verb) {
      verb(piece, person, mood, true);
    } else {
      const std::size_t start = out_.size();
      const bool capital = starts_sentence(out_);
      const Role role = capital || out_.empty() ? Role::Subject : Role::Object;
      noun(arguments[piece.argument], piece.kind == Piece::Kind::Possessive ? Role::Possessive : role);
      if (capital) capitalize(out_, start);
    }
  }
}

Writer::Person Writer::noun(const Argument& argument, Role role) {
  if (argument.formula == nullptr) return object_name(argument.object, role);
  term(*argument.formula);
  if (role == Role::Possessive) out_ += "'s";
  return Person::Singular;
}

Writer::Person Writer::object_name(pddl::ObjectId object, Role role) {
  Name made;
  const Name& name = object < book_.names.size() ? book_.names[object] : made = book_.make_name(description_, object);
  Pronoun pronoun = name.pronoun;
  if (object == voice_.listener) pronoun = Pronoun::You;
  if (object == voice_.speaker) pronoun = Pronoun::I;
  if (role == Role::Object && object == subject_) role = Role::Reflexive;

  const bool present = pronoun == Pronoun::I || pronoun == Pronoun::You;
  const bool mentioned = role != Role::Subject && (object == subject_ || object == wisher_);
  if (present || role == Role::Reflexive || (mentioned && pronoun != Pronoun::Unknown)) {
    out_ += pronoun_form(pronoun, role);
  } else {
    out_ += name.text;
    if (role == Role::Possessive) out_ += name.plural && name.text.ends_with('s') ? "'" : "'s";
  }
  if (pronoun == Pronoun::I) return Person::First;
  return name.plural || pronoun == Pronoun::You ? Person::Plural : Person::Singular;
}

}  // namespace agley::world::text
