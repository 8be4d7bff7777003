// Resolves an expression's names and checks its sorts, in place. Everything here throws Mistake.
#pragma once

#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "planner/sabre/vocabulary.hpp"

namespace agley::sabre {

class Checker {
 public:
  explicit Checker(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // A variable with no name holds the place of a constant parameter.
  void bind(std::string_view name, pddl::TypeId type) { scope_.emplace_back(name, type); }
  void leave_scope() { scope_.clear(); }

  void check(Expression& expression);
  void check(Expression& expression, Sort wanted);
  void check_character(Expression& term);

  // Leaves only And, Forall, If, Believes and Assign, so that `!alive(c)` becomes `alive(c) = False`.
  void check_effect(Expression& effect, bool truth = true);

  // The numeric properties that the effects so far could make `?`.
  std::set<std::uint32_t> numbers_that_may_be_unknown() const;

 private:
  void resolve_name(Expression& name) const;
  void check_term(Expression& term);
  void resolve_property(Expression& call);
  bool fits(const Property& property, const Expression& call) const;
  void check_conditional(Expression& conditional);
  void check_comparison(Expression& comparison);
  void enter(Expression& quantifier);
  void check_assignment(Expression& effect, bool truth);
  void check_value(const Expression& target, Expression& value);
  void note_sources(std::uint32_t property, const Expression& value);

  const Vocabulary& vocabulary_;
  std::vector<std::pair<std::string_view, pddl::TypeId>> scope_;
  std::set<std::uint32_t> made_unknown_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> flows_;  // a numeric property, and one that is set from it
};

// What is left inside all the `believes` round it.
inline const Expression& believed_in(const Expression& expression) {
  return expression.form == Form::Believes ? believed_in(expression.parts[1]) : expression;
}

}  // namespace agley::sabre
