// Surface realisation: makes one sentence from templates and formulas. It makes verbs agree with their subjects, and
// chooses between a name and a pronoun by who is speaking, who is listening and who has been mentioned.
//
// A template asks for each of its arguments in some form, which a name, a fact or a frame gives if it has it. English
// makes the form "wish" by rule, and a translation spells out whichever forms its language needs.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/text/frames.hpp"
#include "planner/text/phrasebook.hpp"

namespace agley::text {

// Writes a part of a sentence when its turn comes, in the form that is asked for.
using PartWriter = std::function<void(std::string_view form)>;
using ItemWriter = std::function<void(std::size_t index, std::string_view form)>;

// What fills a template's slot: a term, a number or a goal, a part, a noun, or else the object.
struct Argument {
  const pddl::Formula* formula = nullptr;
  pddl::ObjectId object = 0;
  const PartWriter* part = nullptr;
  const Name* noun = nullptr;

  static Argument of(const pddl::Formula& term) {
    return term.kind == pddl::Kind::Object ? Argument{.object = term.index} : Argument{.formula = &term};
  }
  bool is_object() const { return formula == nullptr && part == nullptr && noun == nullptr; }
  bool is(std::optional<pddl::ObjectId> other) const { return is_object() && other == object; }
};

using Arguments = boost::container::small_vector<Argument, 8>;

inline constexpr std::string_view kWishForm = "wish";    // "the goblin to be dead"
inline constexpr std::string_view kOrderForm = "order";  // "be dead"

struct Participants {
  std::optional<pddl::ObjectId> speaker;
  std::optional<pddl::ObjectId> listener;
  std::optional<pddl::ObjectId> doer;  // whom an order leaves unnamed
};

class Realiser {
 public:
  Realiser(const pddl::Description& description, const Phrasebook& phrasebook, Participants participants = {});

  void clause(const Template& words, const Arguments& arguments, std::string_view form = {}, bool truth = true);
  void frame(Frame which, const Arguments& arguments, std::string_view form = {}, bool truth = true);
  void condition(const pddl::Formula& formula, std::string_view form = {}, bool truth = true);
  void wish(pddl::ObjectId character, const pddl::Formula& goal);

  // "a, b and c", where `last` joins the last two.
  void list(std::size_t count, Frame last, std::string_view form, const ItemWriter& write);

  // Takes the capital off what `write` writes, which goes on from earlier words.
  void in_lower_case(const std::function<void()>& write);

  // For a translation, in which the realiser cannot tell the subject.
  void note_subject(pddl::ObjectId subject) { first_subject_ = subject; }

  // Goes on from a step or a wish with ", thinking that the thief is there", or if someone else is its subject, with a
  // sentence of its own.
  void thinking(pddl::ObjectId character, const pddl::Formula& assumed);

  // Both start with a capital. A sentence also ends with a full stop.
  std::string take_phrase();
  std::string take_sentence();

 private:
  enum class Mood : std::uint8_t { Statement, Wish, Order };

  // A template while it is being written.
  struct Progress {
    const Template& words;
    const Arguments& arguments;
    Mood mood = Mood::Statement;
    boost::container::small_vector<Person, 16> persons;  // by piece, for the names and counts said so far
  };

  struct Joints {
    Frame inner;
    Frame last;
  };

  struct Quantified {
    const pddl::Variable* variable = nullptr;
    bool universal = false;
    bool mentioned = false;
    const pddl::Formula* lookup = nullptr;  // if it stands for an object fluent's value
  };

  // In realiser.cpp: the grammar of one template.
  void verbal_clause(const Template& words, const Arguments& arguments, Mood mood, bool truth);
  void verbless_clause(const Template& words, const Arguments& arguments, Mood mood, bool truth);
  void phrase(const Template& words, const Arguments& arguments);
  void end_sentence();
  void subject(Progress& progress);
  void understood_subject(Progress& progress, std::size_t subject);
  void verb(const Progress& progress, const Piece& piece, bool truth);
  void pieces(Progress& progress, std::size_t first, std::size_t last);
  Person person_of(const Progress& progress, const Clause& clause);
  Person name_in_clause(const Progress& progress, std::size_t index);
  bool has_rival(const Progress& progress, std::size_t index) const;
  Person noun(const Argument& argument, GrammaticalCase grammatical_case, bool is_mentioned,
              std::string_view form = {});
  Person object_name(pddl::ObjectId object, GrammaticalCase grammatical_case, bool is_mentioned, std::string_view form);
  bool says_there(const Argument& argument);
  const Name& name_of(pddl::ObjectId object, Name& made) const { return phrasebook_.name(description_, object, made); }
  Pronoun pronoun_of(pddl::ObjectId object, const Name& name) const;

  // In realiser_choices.cpp: what depends on a number, a tag or a form.
  Person count(const Piece& piece, const Argument& number);
  void choice(const Piece& piece, const Arguments& arguments);
  bool is_plural_branch(std::string_view label, const Argument& number) const;
  bool has_tag(const Argument& argument, std::string_view tag) const;
  void inflected_name(const Name& name, std::string_view form);
  bool translated_pronoun(Pronoun pronoun, std::string_view form, bool is_needed);
  const Language& language() const;

  // In realiser_formulas.cpp.
  void term(const pddl::Formula& formula, std::string_view form = {});
  void arithmetic(const pddl::Formula& formula);
  void function_phrase(std::string_view name, const Template* written, const pddl::Formula& call, std::size_t arity,
                       std::string_view form);
  void variable(const pddl::Formula& formula, std::string_view form);
  std::optional<std::size_t> binding_of(const pddl::Formula& variable) const;
  Name noun_of(const Quantified& bound) const;
  void quantified(const pddl::Formula& formula, std::string_view form, bool truth);
  void believed_term(const pddl::Formula& belief, std::string_view form);
  void object_fluent(const pddl::Formula& lookup, std::string_view form);
  void fact(const pddl::Formula& atom, std::string_view form, bool truth);
  void statement(const Template& own, const Template* own_denial, const std::function<std::string(bool truth)>& key,
                 const Arguments& arguments, std::string_view form, bool truth);
  void connective(Frame which, const Arguments& arguments, std::string_view form);
  void joined(std::size_t first, std::size_t end, Joints joints, std::string_view form, const ItemWriter& write);
  void junction(const pddl::Formula& formula, std::string_view form, bool truth);
  void implication(const pddl::Formula& formula, std::string_view form, bool truth);
  bool is_unmentioned_universal(const Argument& argument) const;

  const pddl::Description& description_;
  Phrasebook phrasebook_;
  Participants participants_;
  std::string out_;
  std::size_t full_stop_at_ = 0;                 // where a template's own full stop was left out
  std::optional<pddl::ObjectId> subject_;        // of the template's first clause, once it has been said
  std::optional<pddl::ObjectId> first_subject_;  // of the whole sentence
  std::optional<pddl::ObjectId> wisher_;
  std::optional<pddl::ObjectId> place_;  // the last that a sentence went to or was at
  bool is_thought_ = false;              // in which that place is "there"
  bool wished_for_others_ = false;       // after which leaving out the wisher would be misread
  bool in_translation_ = false;          // the template that is being written is one
  bool in_english_ = true;               // it is not, or it marks its verbs, so English rules apply
  bool has_translation_ = false;         // some template of the sentence was
  Frame universal_ = Frame::Every;
  std::uint32_t open_lists_ = 0;
  std::vector<Quantified> quantified_;
};

}  // namespace agley::text
