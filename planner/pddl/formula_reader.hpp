// Turns syntax into formulas, resolving names and checking types. After an error it goes on with an empty And in place
// of the part that it could not read, so that one run finds every error.
//
// variables.cpp has the scope, atoms.cpp terms and atoms, numeric_expressions.cpp numbers, beliefs.cpp `believes`,
// fluent_terms.cpp object fluents, and formula_reader.cpp the rest.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/pddl/syntax.hpp"

namespace agley::pddl {

// The type of what matches anything: a pattern's free variable, or one whose own type was an error.
inline constexpr TypeId kAnyType = kMaxTypes;

// Whether it is written like a number, whole or not.
bool is_number(const Node& node);
std::optional<double> read_number(const Node& node, DiagnosticSink& sink);

class FormulaReader {
 public:
  // For a string over a finished description.
  FormulaReader(const Description& description, DiagnosticSink& sink, std::span<const Variable> scope = {})
      : description_(description), sink_(sink), scope_(scope.begin(), scope.end()) {}
  // For a file, whose formulas can add to the description: each `either` is a new type.
  FormulaReader(Description* growing, DiagnosticSink& sink, std::span<const Variable> scope = {})
      : description_(*growing), growing_(growing), sink_(sink), scope_(scope.begin(), scope.end()) {}

  // Reads a typed list, and puts its variables in scope until the end of the quantifier or of this reader.
  std::vector<Variable> bind(std::span<const Node> items);
  std::vector<Variable> bind_list(const Node& list);
  // The parameters of a predicate or a function, which need not be variables.
  std::vector<Variable> signature(std::span<const Node> items);

  Formula condition(const Node& node);
  Formula effect(const Node& node);
  // Moves the amounts by which it increases `total-cost` to `costs`.
  Formula action_effect(const Node& node, std::vector<Formula>& costs);
  Formula fact(const Node& node);
  Formula literal(const Node& node);
  Formula term(const Node& node);
  // For a number with variables or beliefs of its own, whose object fluents cannot be looked up further out.
  Formula number_with_lookups(const Node& node);
  TypeId type(const Node& node);

  // Whether it is the language's `believes`, and not a predicate of the domain's own.
  bool is_belief(const Node& node) const;

  // Why this argument cannot be of that type, if it cannot.
  std::optional<std::string> misfit(const Formula& argument, TypeId wanted) const;

 private:
  using Read = Formula (FormulaReader::*)(const Node&);

  // An object fluent that stands for a term, with the atom that gives its value to a variable.
  struct Lookup {
    const Node* node = nullptr;
    Formula atom;
  };
  using Wrap = Formula (*)(Variable, Formula, Formula);

  Formula make(Kind kind, const Node& node, std::uint32_t index = 0) const;
  Formula fail(const Node& node, std::string message);
  Formula undeclared(std::string_view what, const Node& name, std::span<const std::string> known);
  std::optional<Kind> keyword_of(const Node& list) const;
  bool has_operands(const Node& list, std::size_t count);
  Formula compound(Kind kind, const Node& list, Read read);
  Formula quantified(Kind kind, const Node& list, Read read);
  Formula conditional(Kind kind, const Node& list, Read read);
  Formula headless(const Node& node, std::string_view expected);
  Formula equality(const Node& list);
  Formula asserted(const Node& node);
  Formula bare_condition(const Node& node);
  Formula bare_effect(const Node& node);
  Formula deletion(const Node& list);

  Formula belief(const Node& list, Read read);
  Formula believed_fact(const Node& node);
  Formula disbelief(const Node& list, Read read);

  std::optional<PredicateId> object_fluent(const Node& node) const;
  bool is_no_value(const Node& node) const;
  const Node* compared_fluent(const Node& node) const;
  Formula with_lookups(const Node& node, Read read, Wrap wrap);
  void look_up_inside(const Node& node);
  void look_up(const Node& node);
  Formula wrapped(Formula formula, std::size_t outer_lookups, Wrap wrap);
  Formula fluent_atom(const Node& node);
  Formula with_value(Formula atom, const Node& value);
  Formula value_test(const Node& list);
  Formula value_fact(const Node& list);
  Formula value_change(const Node& list);

  TypeId either(const Node& list);
  const Variable* find_variable(const Node& node) const;

  Formula atom(const Node& list);
  Formula argument(const Node& node);
  Formula unknown_predicate(const Node& list);
  void check_arguments(const Node& list, const Formula& atom);
  void demote_if_no_goal(const Node& list, Formula& atom);
  TypeId type_of(const Formula& argument) const;
  bool fits(const Formula& argument, TypeId wanted) const;

  bool is_numeric(const Node& node) const;
  Formula number(const Node& node);
  Formula arithmetic(Kind kind, const Node& list);
  Formula fluent(const Node& node);
  Formula settable(const Node& node);
  Formula change(Kind kind, const Node& list);
  Formula initial_value(const Node& list);

  const Description& description_;
  Description* growing_ = nullptr;
  DiagnosticSink& sink_;
  std::vector<Variable> scope_;
  std::vector<Lookup> lookups_;  // those whose variables are in scope
};

}  // namespace agley::pddl
