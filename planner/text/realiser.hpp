// Surface realisation: makes one sentence from templates and formulas. It makes verbs agree with their subjects, and
// chooses between a name and a pronoun by who is speaking, who is listening and who has been mentioned.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/text/lexicon.hpp"

namespace agley::text {

// What fills a template's slot: a term, a number or a goal if there is a formula, and otherwise the object.
struct Argument {
  const pddl::Formula* formula = nullptr;
  pddl::ObjectId object = 0;

  static Argument of(const pddl::Formula& term) {
    return term.kind == pddl::Kind::Object ? Argument{.object = term.index} : Argument{.formula = &term};
  }
  bool is(std::optional<pddl::ObjectId> other) const { return formula == nullptr && other == object; }
};

using Arguments = boost::container::small_vector<Argument, 8>;

// "the goblin is dead", "the goblin to be dead" and "be dead"
enum class Mood : std::uint8_t { Statement, Wish, Order };

struct Participants {
  std::optional<pddl::ObjectId> speaker;
  std::optional<pddl::ObjectId> listener;
};

class Realiser {
 public:
  Realiser(const pddl::Description& description, const Lexicon& lexicon, Participants participants = {});

  void clause(const Template& words, const Arguments& arguments, Mood mood = Mood::Statement, bool truth = true);
  void condition(const pddl::Formula& formula, Mood mood = Mood::Statement, bool truth = true);
  void wish(pddl::ObjectId character, const pddl::Formula& goal);

  // Goes on from a step or a wish with ", thinking that the thief is there", or if someone else is its subject, with a
  // sentence of its own.
  void thinking(pddl::ObjectId character, const pddl::Formula& assumed);

  // Both start with a capital. A sentence also ends with a full stop.
  std::string take_phrase();
  std::string take_sentence();

 private:
  // A template while it is being written.
  struct Frame {
    const Template& words;
    const Arguments& arguments;
    Mood mood = Mood::Statement;
    boost::container::small_vector<Person, 16> persons;  // by piece, for the names and counts said so far
  };

  struct Quantified {
    const pddl::Variable* variable = nullptr;
    bool universal = false;
    bool mentioned = false;
    const pddl::Formula* lookup = nullptr;  // if it stands for an object fluent's value
  };

  // In realiser.cpp: the grammar of one template.
  void phrase(const Template& words, const Arguments& arguments);
  void subject(Frame& frame);
  void understood_subject(Frame& frame, std::size_t subject);
  void verb(const Frame& frame, const Piece& piece, bool truth);
  void pieces(Frame& frame, std::size_t first, std::size_t last);
  Person person_of(const Frame& frame, const Clause& clause);
  Person name_in_clause(const Frame& frame, std::size_t index);
  bool has_rival(const Frame& frame, std::size_t index) const;
  Person count(const Piece& piece, const Argument& number);
  Person noun(const Argument& argument, GrammaticalCase grammatical_case, bool is_mentioned);
  Person object_name(pddl::ObjectId object, GrammaticalCase grammatical_case, bool is_mentioned);
  bool says_there(const Argument& argument);
  const Name& name_of(pddl::ObjectId object, Name& made) const;

  // In realiser_formulas.cpp.
  void term(const pddl::Formula& formula);
  void variable(const pddl::Formula& formula);
  void quantified(const pddl::Formula& formula, Mood mood, bool truth);
  void believed_term(const pddl::Formula& belief);
  void object_fluent(const pddl::Formula& lookup);
  void fact(const pddl::Formula& atom, Mood mood, bool truth);
  void list(const pddl::Formula& formula, Mood mood, bool truth);
  void implication(const pddl::Formula& formula, Mood mood, bool truth);
  void comparison(const pddl::Formula& formula, Mood mood, bool truth);
  bool is_unmentioned_universal(const Argument& argument) const;

  const pddl::Description& description_;
  const Lexicon& lexicon_;
  Participants participants_;
  std::string out_;
  std::size_t full_stop_at_ = 0;                 // where a template's own full stop was left out
  std::optional<pddl::ObjectId> subject_;        // of the template's first clause, once it has been said
  std::optional<pddl::ObjectId> first_subject_;  // of the whole sentence
  std::optional<pddl::ObjectId> wisher_;
  std::optional<pddl::ObjectId> place_;  // the last that a sentence went to or was at
  bool is_thought_ = false;              // in which that place is "there"
  bool wished_for_others_ = false;       // after which leaving out the wisher would be misread
  std::string_view universal_ = "every ";
  std::uint32_t open_lists_ = 0;
  std::vector<Quantified> quantified_;
};

}  // namespace agley::text
