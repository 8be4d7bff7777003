// Sabre's initial state is a program: its statements run in order, and each sees what those before it have set. What a
// character's belief is not set to, it takes from the level above, as that stands in the end.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "planner/pddl/formula_builder.hpp"
#include "planner/sabre/vocabulary.hpp"

namespace agley::sabre {

class InitialState {
 public:
  InitialState(const Vocabulary& vocabulary, const pddl::DiagnosticSink& sink) : vocabulary_(vocabulary), sink_(sink) {}

  // For a checked effect. Throws InputError if the statements take too many steps.
  void run(const Expression& effect);

  // As `Description::initial` wants them.
  pddl::Formulas facts() const;
  std::uint32_t depth() const { return depth_; }  // of the deepest belief

 private:
  using Objects = std::vector<pddl::ObjectId>;
  using Value = double;  // a truth, a number or an ObjectId; NaN for `?`

  struct Cell {
    Objects believers;
    std::uint32_t property = 0;
    Objects arguments;

    bool operator<(const Cell& other) const {
      return std::tie(believers, property, arguments) < std::tie(other.believers, other.property, other.arguments);
    }
  };

  template <typename Visit>
  void for_each_value(const Expression& quantifier, const Visit& visit);

  void count(const Expression& expression);
  pddl::ObjectId object(const Expression& term) const;
  Cell cell(const Expression& property) const;
  const Expression* branch(const Expression& conditional);
  Value look_up(Cell cell) const;
  Value evaluate(const Expression& expression);
  Value total(const Expression& expression);
  bool holds(const Expression& condition, bool truth = true);
  bool compares(const Expression& comparison, bool truth);
  pddl::Formula fact(const Cell& cell, Value value) const;

  const Vocabulary& vocabulary_;
  const pddl::DiagnosticSink& sink_;
  std::map<Cell, Value> values_;
  Objects believers_;
  Objects scope_;
  std::size_t steps_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace agley::sabre
