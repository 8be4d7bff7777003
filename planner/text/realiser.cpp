#include "planner/text/realiser.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "planner/text/markup.hpp"
#include "planner/text/sentence.hpp"

namespace agley::text {
namespace {

constexpr std::size_t kUsualSentence = 96;

// Another form of a name that is a pronoun itself, such as `[b]you[/b]`, in the same markup.
std::string in_markup_of(std::string_view name, std::string_view form) {
  std::string text;
  while (!name.empty()) {
    const std::size_t size = markup_size(name);
    text += size > 0 ? name.substr(0, size) : std::exchange(form, {});
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

bool has_form(const Piece& piece, bool closes) {
  const std::optional<MarkupTag> tag = piece.kind == Piece::Kind::Markup ? tag_at(piece.words) : std::nullopt;
  return tag && (tag->form == MarkupTag::Form::Closing) == closes;
}

}  // namespace

Realiser::Realiser(const pddl::Description& description, const Phrasebook& phrasebook, Participants participants)
    : description_(description), phrasebook_(phrasebook), participants_(participants) {
  out_.reserve(kUsualSentence);
}

void Realiser::clause(const Template& words, const Arguments& arguments, std::string_view form, bool truth) {
  if (const Template* own_form = words.in_form(form)) {
    clause(*own_form, arguments, {}, truth);
    return;
  }
  Mood mood = form == kWishForm ? Mood::Wish : Mood::Statement;
  if (form == kOrderForm) mood = Mood::Order;
  const auto outer_subject = std::exchange(subject_, std::nullopt);
  words.verb ? verbal_clause(words, arguments, mood, truth) : verbless_clause(words, arguments, mood, truth);
  if (words.had_full_stop) full_stop_at_ = out_.size();
  subject_ = outer_subject;
}

void Realiser::verbal_clause(const Template& words, const Arguments& arguments, Mood mood, bool truth) {
  const Frame outer_universal = universal_;
  const auto outer = std::pair(std::exchange(in_translation_, words.is_translation), std::exchange(in_english_, true));
  has_translation_ |= words.is_translation;
  Progress progress{words, arguments, mood};
  progress.persons.resize(words.pieces.size(), Person::Singular);
  truth = truth != words.pieces[*words.verb].is_denied;
  if (!truth && words.subject && is_unmentioned_universal(arguments[words.pieces[*words.subject].argument])) {
    universal_ = Frame::No;  // "no guard is awake", not "every guard is not awake"
    truth = true;
  }
  subject(progress);
  verb(progress, words.pieces[*words.verb], truth);
  if (!truth) universal_ = Frame::Any;
  pieces(progress, *words.verb + 1, words.pieces.size());
  universal_ = outer_universal;
  std::tie(in_translation_, in_english_) = outer;
}

// It cannot be bent, so it goes into a frame that can.
void Realiser::verbless_clause(const Template& words, const Arguments& arguments, Mood mood, bool truth) {
  const PartWriter as_it_stands = [&](std::string_view form) {
    wished_for_others_ = true;
    const Template* own_form = words.in_form(form);
    phrase(own_form == nullptr ? words : *own_form, arguments);
  };
  if (mood == Mood::Statement && truth) {
    as_it_stands({});
    return;
  }
  const Frame wish = truth ? Frame::WishTrue : Frame::WishFalse;
  const Frame other = mood == Mood::Order ? Frame::MakeHappen : Frame::False;
  connective(mood == Mood::Wish ? wish : other, {{.part = &as_it_stands}}, {});
}

void Realiser::wish(pddl::ObjectId character, const pddl::Formula& goal) {
  const PartWriter wished = [&](std::string_view form) {
    wisher_ = first_subject_ = character;
    condition(goal, form);
  };
  connective(character == participants_.speaker ? Frame::Request : Frame::Reason,
             {{.object = character}, {.part = &wished}}, {});
}

void Realiser::thinking(pddl::ObjectId character, const pddl::Formula& assumed) {
  const PartWriter belief = [&](std::string_view form) {
    wisher_ = character;
    is_thought_ = true;
    condition(assumed, form);
  };
  if (character == first_subject_ && !is_closed(out_)) {
    const PartWriter sentence = [this, said = std::exchange(out_, {})](std::string_view /*form*/) { out_ += said; };
    connective(Frame::Thinking, {{.object = character}, {.part = &sentence}, {.part = &belief}}, {});
    return;
  }
  end_sentence();
  out_ += ' ';
  const std::size_t start = out_.size();
  wisher_.reset();
  connective(Frame::Thinks, {{.object = character}, {.part = &belief}}, {});
  capitalize(out_, start);
}

void Realiser::in_lower_case(const std::function<void()>& write) {
  const std::size_t start = out_.size();
  write();
  uncapitalize(out_, start);
}

std::string Realiser::take_phrase() {
  capitalize(out_);
  return std::move(out_);
}

std::string Realiser::take_sentence() {
  end_sentence();
  return take_phrase();
}

void Realiser::end_sentence() {
  const bool wants_stop = full_stop_at_ == out_.size() && !out_.ends_with('.');
  const Language& own = has_translation_ ? phrasebook_.translation->language : phrasebook_.own_language;
  if (wants_stop || !is_closed(out_)) add_full_stop(out_, wants_stop ? "." : own.full_stop());
}

void Realiser::phrase(const Template& words, const Arguments& arguments) {
  const auto outer = std::pair(std::exchange(in_translation_, words.is_translation),
                               std::exchange(in_english_, !words.is_translation || words.verb));
  has_translation_ |= words.is_translation;
  Progress progress{words, arguments};
  progress.persons.resize(words.pieces.size(), Person::Singular);
  pieces(progress, 0, words.pieces.size());
  std::tie(in_translation_, in_english_) = outer;
}

// Everything before the first verb.
void Realiser::subject(Progress& progress) {
  const Template& words = progress.words;
  const Mood mood = progress.mood;
  if (!words.subject) {
    const auto is_said = [](const Piece& piece) { return !piece.is_markup(); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(words.pieces, is_said) - words.pieces.begin());
    pieces(progress, 0, first);
    if (mood == Mood::Order && first != words.verb) out_ += "have ";
    if (mood == Mood::Wish) wished_for_others_ = true;
    pieces(progress, first, *words.verb);
    return;
  }

  const std::size_t index = *words.subject;
  const Argument& argument = progress.arguments[words.pieces[index].argument];
  if ((mood == Mood::Order && argument.is(participants_.doer)) ||
      (mood == Mood::Wish && argument.is(wisher_) && !wished_for_others_)) {
    subject_ = argument.object;
    understood_subject(progress, index);
    return;
  }
  std::size_t opening = index;
  while (opening > 0 && has_form(words.pieces[opening - 1], false)) --opening;
  pieces(progress, 0, opening);
  if (mood == Mood::Order) out_ += "have ";
  if (mood == Mood::Wish) wished_for_others_ = true;
  pieces(progress, opening, mood == Mood::Statement ? index + 1 : index);
  if (mood != Mood::Statement)
    noun(argument, argument.is(wisher_) ? GrammaticalCase::Reflexive : GrammaticalCase::Object, false);
  if (argument.is_object()) subject_ = argument.object;
  if (!first_subject_) first_subject_ = subject_;
  pieces(progress, index + 1, *words.verb);
}

// Leaves the subject out, with the tags that hold nothing else and the space after it.
void Realiser::understood_subject(Progress& progress, std::size_t subject) {
  const std::vector<Piece>& all = progress.words.pieces;
  std::size_t first = subject;
  std::size_t last = subject + 1;
  while (first > 0 && has_form(all[first - 1], false) && has_form(all[last], true)) {
    --first;
    ++last;
  }
  pieces(progress, 0, first);
  const std::size_t gap = out_.size();
  pieces(progress, last, *progress.words.verb);
  if (const std::size_t word = out_.find_first_not_of(", ", gap); word != gap) out_.erase(gap, word - gap);
}

void Realiser::verb(const Progress& progress, const Piece& piece, bool truth) {
  const Mood mood = piece.clause.follows_mood ? progress.mood : Mood::Statement;
  if (mood == Mood::Wish) out_ += truth ? "to " : "not to ";
  if (mood != Mood::Statement) {
    out_ += piece.words;
    return;
  }
  const Person person = person_of(progress, piece.clause);
  if (piece.words == "be") {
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

Person Realiser::person_of(const Progress& progress, const Clause& clause) {
  if (!clause.agrees_ahead) return clause.subject ? progress.persons[*clause.subject] : clause.person;
  const Piece& piece = progress.words.pieces[*clause.agrees_ahead];
  const Argument& argument = progress.arguments[piece.argument];
  if (piece.kind != Piece::Kind::Count && !argument.is_object()) return Person::Singular;
  const std::size_t size = out_.size();
  const Person person =
      piece.kind == Piece::Kind::Count ? count(piece, argument) : noun(argument, GrammaticalCase::Subject, false);
  out_.resize(size);
  return person;
}

void Realiser::pieces(Progress& progress, std::size_t first, std::size_t last) {
  for (std::size_t index = first; index < last; ++index) {
    const Piece& piece = progress.words.pieces[index];
    switch (piece.kind) {
      case Piece::Kind::Words:
      case Piece::Kind::Markup:
        out_ += piece.words;
        break;
      case Piece::Kind::Verb:
        verb(progress, piece, true);
        break;
      case Piece::Kind::Count:
        progress.persons[index] = count(piece, progress.arguments[piece.argument]);
        break;
      case Piece::Kind::Select:
      case Piece::Kind::Plural:
        choice(piece, progress.arguments);
        break;
      case Piece::Kind::NameInMarkup:
        if (const Argument& argument = progress.arguments[piece.argument]; !argument.is_object()) {
          noun(argument, GrammaticalCase::Subject, false);
        } else {
          Name made;
          out_ += without_markup(name_of(argument.object, made).text);
        }
        break;
      default:
        progress.persons[index] = name_in_clause(progress, index);
    }
  }
}

Person Realiser::name_in_clause(const Progress& progress, std::size_t index) {
  const Piece& piece = progress.words.pieces[index];
  const Argument& argument = progress.arguments[piece.argument];
  if (argument.part != nullptr) return noun(argument, GrammaticalCase::Subject, false, piece.form);
  if (piece.kind == Piece::Kind::Name && in_english_ && says_there(argument)) return Person::Singular;
  const std::size_t start = out_.size();
  const bool capital = starts_sentence(out_);
  const std::optional<std::size_t> subject = piece.clause.subject;
  const bool is_subject = subject == index;
  const Argument* clause_subject =
      subject && !is_subject ? &progress.arguments[progress.words.pieces[*subject].argument] : nullptr;
  const bool is_own_subject =
      clause_subject != nullptr && clause_subject->is_object() && argument.is(clause_subject->object);

  GrammaticalCase grammatical_case = is_own_subject ? GrammaticalCase::Reflexive : GrammaticalCase::Object;
  if (is_subject || capital || out_.empty()) grammatical_case = GrammaticalCase::Subject;
  if (piece.kind == Piece::Kind::Possessive) grammatical_case = GrammaticalCase::Possessive;
  const bool is_mentioned = is_own_subject || argument.is(subject_) || argument.is(wisher_);
  const Person person =
      noun(argument, grammatical_case,
           is_mentioned && (grammatical_case != GrammaticalCase::Subject || !(capital || has_rival(progress, index))),
           piece.form);
  if (capital) capitalize(out_, start);
  return person;
}

// Keeps track of the last place that was named. In a thought, "at" or "in" that place becomes "there".
bool Realiser::says_there(const Argument& argument) {
  const bool is_at = out_.ends_with(" at ") || out_.ends_with(" in ");
  if (is_thought_ && is_at && argument.is(place_)) {
    out_.replace(out_.size() - 3, 3, "there");
    return true;
  }
  if (is_at || out_.ends_with(" to ") || out_.ends_with(" into ")) {
    place_ = argument.is_object() ? std::optional(argument.object) : std::nullopt;
  }
  return false;
}

// Whether someone else with the same pronoun has been named, as in "Ada tells Eve that she is broke".
bool Realiser::has_rival(const Progress& progress, std::size_t index) const {
  const std::span<const Piece> all = progress.words.pieces;
  const pddl::ObjectId object = progress.arguments[all[index].argument].object;
  Name made;
  const Pronoun pronoun = name_of(object, made).pronoun;
  return std::ranges::any_of(all.first(index), [&](const Piece& piece) {
    if (piece.kind != Piece::Kind::Name) return false;
    const Argument& other = progress.arguments[piece.argument];
    return other.is_object() && other.object != object && name_of(other.object, made).pronoun == pronoun;
  });
}

Person Realiser::noun(const Argument& argument, GrammaticalCase grammatical_case, bool is_mentioned,
                      std::string_view form) {
  const bool is_possessive = grammatical_case == GrammaticalCase::Possessive;
  if (argument.is_object()) {
    return object_name(argument.object, grammatical_case, is_mentioned,
                       is_possessive && form.empty() ? "possessive" : form);
  }
  if (argument.part != nullptr) (*argument.part)(form);
  if (argument.noun != nullptr) inflected_name(*argument.noun, form);
  if (argument.formula != nullptr) term(*argument.formula, form);
  if (is_possessive) out_ += "'s";
  return Person::Singular;
}

Pronoun Realiser::pronoun_of(pddl::ObjectId object, const Name& name) const {
  if (object == participants_.speaker) return Pronoun::I;
  return object == participants_.listener ? Pronoun::You : name.pronoun;
}

Person Realiser::object_name(pddl::ObjectId object, GrammaticalCase grammatical_case, bool is_mentioned,
                             std::string_view form) {
  Name made;
  const Name& name = name_of(object, made);
  const Pronoun pronoun = pronoun_of(object, name);
  const bool present = pronoun == Pronoun::I || pronoun == Pronoun::You;
  bool as_pronoun =
      present || grammatical_case == GrammaticalCase::Reflexive || (is_mentioned && pronoun != Pronoun::Unknown);
  // Other languages have no singular "they" to agree with.
  if (!in_english_ && pronoun == Pronoun::They && !name.plural) as_pronoun = false;

  const bool is_bare = grammatical_case == GrammaticalCase::Subject || grammatical_case == GrammaticalCase::Object;
  if (name.is_translation && name.pronoun == Pronoun::You && pronoun == Pronoun::You &&
      (is_bare || name.in_form(form) != nullptr)) {
    inflected_name(name, form);
  } else if (as_pronoun && !in_english_ && translated_pronoun(pronoun, form, present && is_bare)) {
    return Person::Singular;
  } else if (name.pronoun == Pronoun::You) {
    out_ += in_markup_of(name.text, pronoun_form(pronoun, grammatical_case));
  } else if (as_pronoun && (in_english_ || present)) {
    out_ += pronoun_form(pronoun, grammatical_case);
  } else {
    inflected_name(name, form);
    if (grammatical_case == GrammaticalCase::Possessive && name.in_form(form) == nullptr)
      out_ += name.plural && without_markup(name.text).ends_with('s') ? "'" : "'s";
  }
  if (pronoun == Pronoun::I) return Person::First;
  const bool is_plural = name.plural || pronoun == Pronoun::You || (as_pronoun && pronoun == Pronoun::They);
  return is_plural ? Person::Plural : Person::Singular;
}

}  // namespace agley::text
