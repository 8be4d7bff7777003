#include "planner/text/realiser.hpp"

#include <algorithm>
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

Realiser::Realiser(const pddl::Description& description, const Lexicon& lexicon, Participants participants)
    : description_(description), lexicon_(lexicon), participants_(participants) {
  out_.reserve(kUsualSentence);
}

void Realiser::clause(const Template& words, const Arguments& arguments, Mood mood, bool truth) {
  const auto outer_subject = std::exchange(subject_, std::nullopt);
  const std::string_view outer_universal = universal_;
  if (words.verb) {
    Frame frame{words, arguments, mood};
    frame.persons.resize(words.pieces.size(), Person::Singular);
    if (!truth && words.subject && is_unmentioned_universal(arguments[words.pieces[*words.subject].argument])) {
      universal_ = "no ";  // "no guard is awake", not "every guard is not awake"
      truth = true;
    }
    subject(frame);
    verb(frame, words.pieces[*words.verb], truth);
    universal_ = !truth || universal_ == "no " ? "any " : outer_universal;
    pieces(frame, *words.verb + 1, words.pieces.size());
  } else {
    if (mood == Mood::Wish) out_ += truth ? "it to be true that " : "it to be false that ";
    if (mood == Mood::Order) out_ += "make this happen: ";
    if (mood == Mood::Statement && !truth) out_ += "it is false that ";
    wished_for_others_ = true;
    phrase(words, arguments);
  }
  if (words.had_full_stop) full_stop_at_ = out_.size();
  universal_ = outer_universal;
  subject_ = outer_subject;
}

void Realiser::wish(pddl::ObjectId character, const pddl::Formula& goal) {
  out_ += object_name(character, GrammaticalCase::Subject, false) == Person::Singular ? " wants " : " want ";
  wisher_ = first_subject_ = character;
  condition(goal, Mood::Wish);
}

void Realiser::thinking(pddl::ObjectId character, const pddl::Formula& assumed) {
  if (character == first_subject_ && !is_closed(out_)) {
    out_ += ", thinking that ";
  } else {
    if (!is_closed(out_)) add_full_stop(out_);
    out_ += ' ';
    const std::size_t start = out_.size();
    out_ +=
        object_name(character, GrammaticalCase::Subject, false) == Person::Singular ? " thinks that " : " think that ";
    capitalize(out_, start);
  }
  wisher_ = character;
  is_thought_ = true;
  condition(assumed);
}

std::string Realiser::take_phrase() {
  capitalize(out_);
  return std::move(out_);
}

std::string Realiser::take_sentence() {
  const bool wants_stop = full_stop_at_ == out_.size() && !out_.ends_with('.');
  if (wants_stop || !is_closed(out_)) add_full_stop(out_);
  return take_phrase();
}

void Realiser::phrase(const Template& words, const Arguments& arguments) {
  Frame frame{words, arguments};
  frame.persons.resize(words.pieces.size(), Person::Singular);
  pieces(frame, 0, words.pieces.size());
}

// Everything before the first verb.
void Realiser::subject(Frame& frame) {
  const Template& words = frame.words;
  const Mood mood = frame.mood;
  if (!words.subject) {
    const auto is_said = [](const Piece& piece) { return !piece.is_markup(); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(words.pieces, is_said) - words.pieces.begin());
    pieces(frame, 0, first);
    if (mood == Mood::Order && first != words.verb) out_ += "have ";
    if (mood == Mood::Wish) wished_for_others_ = true;
    pieces(frame, first, *words.verb);
    return;
  }

  const std::size_t index = *words.subject;
  const Argument& argument = frame.arguments[words.pieces[index].argument];
  if ((mood == Mood::Order && argument.is(participants_.listener)) ||
      (mood == Mood::Wish && argument.is(wisher_) && !wished_for_others_)) {
    subject_ = argument.object;
    understood_subject(frame, index);
    return;
  }
  std::size_t opening = index;
  while (opening > 0 && has_form(words.pieces[opening - 1], false)) --opening;
  pieces(frame, 0, opening);
  if (mood == Mood::Order) out_ += "have ";
  if (mood == Mood::Wish) wished_for_others_ = true;
  pieces(frame, opening, mood == Mood::Statement ? index + 1 : index);
  if (mood != Mood::Statement)
    noun(argument, argument.is(wisher_) ? GrammaticalCase::Reflexive : GrammaticalCase::Object, false);
  if (argument.formula == nullptr) subject_ = argument.object;
  if (!first_subject_) first_subject_ = subject_;
  pieces(frame, index + 1, *words.verb);
}

// Leaves the subject out, with the tags that hold nothing else and the space after it.
void Realiser::understood_subject(Frame& frame, std::size_t subject) {
  const std::vector<Piece>& all = frame.words.pieces;
  std::size_t first = subject;
  std::size_t last = subject + 1;
  while (first > 0 && has_form(all[first - 1], false) && has_form(all[last], true)) {
    --first;
    ++last;
  }
  pieces(frame, 0, first);
  const std::size_t gap = out_.size();
  pieces(frame, last, *frame.words.verb);
  if (const std::size_t word = out_.find_first_not_of(", ", gap); word != gap) out_.erase(gap, word - gap);
}

void Realiser::verb(const Frame& frame, const Piece& piece, bool truth) {
  const Mood mood = piece.clause.follows_mood ? frame.mood : Mood::Statement;
  if (mood == Mood::Wish) out_ += truth ? "to " : "not to ";
  if (mood != Mood::Statement) {
    out_ += piece.words;
    return;
  }
  const Person person = person_of(frame, piece.clause);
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

Person Realiser::person_of(const Frame& frame, const Clause& clause) {
  if (!clause.agrees_ahead) return clause.subject ? frame.persons[*clause.subject] : clause.person;
  const Piece& piece = frame.words.pieces[*clause.agrees_ahead];
  const Argument& argument = frame.arguments[piece.argument];
  if (piece.kind != Piece::Kind::Count && argument.formula != nullptr) return Person::Singular;
  const std::size_t size = out_.size();
  const Person person =
      piece.kind == Piece::Kind::Count ? count(piece, argument) : noun(argument, GrammaticalCase::Subject, false);
  out_.resize(size);
  return person;
}

void Realiser::pieces(Frame& frame, std::size_t first, std::size_t last) {
  for (std::size_t index = first; index < last; ++index) {
    const Piece& piece = frame.words.pieces[index];
    switch (piece.kind) {
      case Piece::Kind::Words:
      case Piece::Kind::Markup:
        out_ += piece.words;
        break;
      case Piece::Kind::Verb:
        verb(frame, piece, true);
        break;
      case Piece::Kind::Count:
        frame.persons[index] = count(piece, frame.arguments[piece.argument]);
        break;
      case Piece::Kind::NameInMarkup:
        if (const Argument& argument = frame.arguments[piece.argument]; argument.formula != nullptr) {
          term(*argument.formula);
        } else {
          Name made;
          out_ += without_markup(name_of(argument.object, made).text);
        }
        break;
      default:
        frame.persons[index] = name_in_clause(frame, index);
    }
  }
}

Person Realiser::name_in_clause(const Frame& frame, std::size_t index) {
  const Piece& piece = frame.words.pieces[index];
  const Argument& argument = frame.arguments[piece.argument];
  if (piece.kind == Piece::Kind::Name && says_there(argument)) return Person::Singular;
  const std::size_t start = out_.size();
  const bool capital = starts_sentence(out_);
  const std::optional<std::size_t> subject = piece.clause.subject;
  const bool is_subject = subject == index;
  const Argument* clause_subject =
      subject && !is_subject ? &frame.arguments[frame.words.pieces[*subject].argument] : nullptr;
  const bool is_own_subject =
      clause_subject != nullptr && clause_subject->formula == nullptr && argument.is(clause_subject->object);

  GrammaticalCase grammatical_case = is_own_subject ? GrammaticalCase::Reflexive : GrammaticalCase::Object;
  if (is_subject || capital || out_.empty()) grammatical_case = GrammaticalCase::Subject;
  if (piece.kind == Piece::Kind::Possessive) grammatical_case = GrammaticalCase::Possessive;
  const bool is_mentioned = is_own_subject || argument.is(subject_) || argument.is(wisher_);
  const Person person =
      noun(argument, grammatical_case,
           is_mentioned && (grammatical_case != GrammaticalCase::Subject || !(capital || has_rival(frame, index))));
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
    place_ = argument.formula == nullptr ? std::optional(argument.object) : std::nullopt;
  }
  return false;
}

// Whether someone else with the same pronoun has been named, as in "Ada tells Eve that she is broke".
bool Realiser::has_rival(const Frame& frame, std::size_t index) const {
  const std::span<const Piece> all = frame.words.pieces;
  const pddl::ObjectId object = frame.arguments[all[index].argument].object;
  Name made;
  const Pronoun pronoun = name_of(object, made).pronoun;
  return std::ranges::any_of(all.first(index), [&](const Piece& piece) {
    if (piece.kind != Piece::Kind::Name) return false;
    const Argument& other = frame.arguments[piece.argument];
    return other.formula == nullptr && other.object != object && name_of(other.object, made).pronoun == pronoun;
  });
}

// By the number as it is shown, so that "1" is never followed by a plural.
Person Realiser::count(const Piece& piece, const Argument& number) {
  const std::size_t start = out_.size();
  term(*number.formula);
  const std::string_view shown = std::string_view(out_).substr(start);
  const bool is_one = shown == "1" || shown == "-1";
  out_ += is_one ? piece.singular : piece.plural;
  return is_one ? Person::Singular : Person::Plural;
}

Person Realiser::noun(const Argument& argument, GrammaticalCase grammatical_case, bool is_mentioned) {
  if (argument.formula == nullptr) return object_name(argument.object, grammatical_case, is_mentioned);
  term(*argument.formula);
  if (grammatical_case == GrammaticalCase::Possessive) out_ += "'s";
  return Person::Singular;
}

const Name& Realiser::name_of(pddl::ObjectId object, Name& made) const {
  if (object < lexicon_.names.size() && !description_.objects[object].wording) return lexicon_.names[object];
  made = lexicon_.make_name(description_, object);
  return made;
}

Person Realiser::object_name(pddl::ObjectId object, GrammaticalCase grammatical_case, bool is_mentioned) {
  Name made;
  const Name& name = name_of(object, made);
  Pronoun pronoun = name.pronoun;
  if (object == participants_.listener) pronoun = Pronoun::You;
  if (object == participants_.speaker) pronoun = Pronoun::I;

  const bool present = pronoun == Pronoun::I || pronoun == Pronoun::You;
  const bool as_pronoun =
      present || grammatical_case == GrammaticalCase::Reflexive || (is_mentioned && pronoun != Pronoun::Unknown);
  if (name.pronoun == Pronoun::You) {
    out_ += in_markup_of(name.text, pronoun_form(pronoun, grammatical_case));
  } else if (as_pronoun) {
    out_ += pronoun_form(pronoun, grammatical_case);
  } else {
    out_ += name.text;
    if (grammatical_case == GrammaticalCase::Possessive)
      out_ += name.plural && without_markup(name.text).ends_with('s') ? "'" : "'s";
  }
  if (pronoun == Pronoun::I) return Person::First;
  const bool is_plural = name.plural || pronoun == Pronoun::You || (as_pronoun && pronoun == Pronoun::They);
  return is_plural ? Person::Plural : Person::Singular;
}

}  // namespace agley::text
