// The oracle is a second, plain implementation of the rules of stories, against which the planner is tested. It shares
// two things with the planner: the reader in planner/pddl, which turns text into a syntax tree and spells names and
// numbers, and the plain data of story/settings.hpp. So it cannot catch a file that is misread. What the tree means it
// works out for itself, even where the reader has an answer ready: subtypes, strata and undefined numbers.
//
// Here a formula and the values of its variables become a term. Terms with the same text are one term, so a fact, a
// goal and an intention are each just an id.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::oracle {

using TermId = std::uint32_t;          // an object's term has the object's own id
using Bindings = std::vector<TermId>;  // by slot

struct Term {
  pddl::Kind kind = pddl::Kind::And;
  std::uint32_t index = 0;
  double number = 0;
  std::vector<TermId> parts;      // as written, so a quantifier's one part still has its variables
  std::vector<TermId> instances;  // a quantifier's part, once for each choice of objects
  bool varies = false;            // whether it reads a fact or an integer that some rule changes
  std::string text;               // in lower case

  // What a conjunction, a disjunction or a sum ranges over, quantified or not.
  const std::vector<TermId>& members() const {
    return kind == pddl::Kind::Forall || kind == pddl::Kind::Exists || kind == pddl::Kind::Sum ? instances : parts;
  }
};

// A fact and its truth. For an integer, true is "it went up" and false is "it went down". Either may be inside any
// number of `believes`.
struct Literal {
  TermId fact = 0;
  bool truth = true;

  Literal operator!() const { return {fact, !truth}; }
  auto operator<=>(const Literal&) const = default;
};

class Terms {
 public:
  explicit Terms(const pddl::Description& description);

  const pddl::Description& description() const { return description_; }
  bool has_default(pddl::FunctionId function) const {
    return updated_[function] || description_.functions[function].is_meter;
  }
  bool is_of_type(pddl::ObjectId object, pddl::TypeId type) const;
  const Term& operator[](TermId id) const { return terms_[id]; }

  TermId ground(const pddl::Formula& formula, const Bindings& bindings = {});

  // Every way to give the variables values, the first variable slowest. One of type `expression` takes `expressions`.
  std::vector<Bindings> assignments(std::span<const pddl::Variable> variables, const Bindings& outer = {},
                                    std::span<const TermId> expressions = {}) const;

  // Every well-typed atom of the predicate, unless it takes a goal.
  std::vector<TermId> atoms_of(pddl::PredicateId predicate);
  std::vector<TermId> fluents_of(pddl::FunctionId function);
  TermId negation_of(TermId term);

  // `(believes character term)`, and what is inside all such.
  TermId belief(pddl::ObjectId character, TermId term) const;
  TermId subject_of(TermId term) const;

  // A ground condition or a fact, from its text. Throws pddl::InputError.
  TermId read(std::string_view text);
  std::optional<TermId> find_fluent(std::string_view text) const;

  std::optional<Literal> as_literal(TermId term) const;
  std::string text(Literal literal) const;
  std::string text(TermId fluent, double value) const;

 private:
  TermId intern(Term term) const;
  TermId compose(pddl::Kind kind, std::uint32_t index, std::vector<TermId> parts) const;
  TermId quantify(const pddl::Formula& formula, const Bindings& bindings);
  std::string head_of(pddl::Kind kind, std::uint32_t index) const;
  std::string inside_beliefs(TermId term, std::string text) const;
  void note_changes(const pddl::Formula& effect);

  const pddl::Description& description_;
  std::vector<bool> asserted_;  // by predicate
  std::vector<bool> updated_;   // by function
  // Giving a term its id changes the meaning of no other.
  mutable std::deque<Term> terms_;
  mutable std::unordered_map<std::string, TermId> ids_;
  mutable std::unordered_map<std::string, TermId> fluent_ids_;  // apart, since a function may share a predicate's name
  mutable std::map<std::pair<pddl::ObjectId, TermId>, TermId> beliefs_;
};

}  // namespace agley::oracle
