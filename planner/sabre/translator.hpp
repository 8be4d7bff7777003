// From checked expressions to formulas. A formula has no entity-valued expressions and no `else`, so an entity is
// tested by asking whether it is a given one, and a branch is guarded by the failure of those before it.
//
// A number that is `?` reads as undefined. As in Sabre it equals only `?`, and is neither less nor greater than
// anything. That is why negations are pushed inwards here.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/pddl/formula_builder.hpp"
#include "planner/sabre/vocabulary.hpp"

namespace agley::sabre {

class Translator {
 public:
  Translator(const Vocabulary& vocabulary, const pddl::DiagnosticSink& sink) : vocabulary_(vocabulary), sink_(sink) {}

  // The variables in scope are then those of the first `count` slots.
  void start(std::size_t count);

  // These throw InputError for a problem that comes to too much.
  pddl::Formula term(const Expression& expression);
  pddl::Formula condition(const Expression& expression, bool truth = true);
  pddl::Formula number(const Expression& expression);  // a condition is 1 or 0
  pddl::Formula effect(const Expression& expression);

 private:
  using Formula = pddl::Formula;

  template <typename Body>
  Formula quantified(pddl::Kind kind, pddl::TypeId type, std::string_view name, const Body& body);
  template <typename Body>
  Formula over_variable(pddl::Kind kind, const Expression& quantifier, const Body& body);
  template <typename Branch>
  pddl::Formulas branches(pddl::Kind joint, const Expression& conditional, const Branch& branch);

  void count(const Expression& expression);
  Formula call(pddl::Kind kind, std::uint32_t index, const Expression& property);
  Formula ordering(const Expression& comparison, bool truth);
  Formula equality(const Expression& left, const Expression& right, bool truth);
  Formula type_test(const Expression& test);
  Formula is(const Expression& entity, const Formula& value);
  Formula is_unknown(const Expression& expression);
  Formula is_known(const Expression& expression);
  Formula product(const Expression& quantifier);
  Formula assignment(const Expression& target, const Expression& value);
  Formula truth_assignment(const Expression& target, const Expression& value);
  Formula number_assignment(const Expression& target, const Expression& value);
  Formula entity_assignment(const Expression& target, const Expression& value);
  Formula as_believed(const Expression& target, Formula formula);

  const Vocabulary& vocabulary_;
  const pddl::DiagnosticSink& sink_;
  pddl::Formulas scope_;  // what each variable of the expression stands for
  std::uint32_t slots_ = 0;
  std::size_t size_ = 0;
};

}  // namespace agley::sabre
