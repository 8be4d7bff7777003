// Sabre's expressions, as a tree. Sabre has no table of precedence: it tries each form in a fixed order, and cuts the
// text at the first sign of that form. So `a * b + c` is `a * (b + c)`, and `a & b | c` is `a & (b | c)`. A file means
// what it means to Sabre, and gets a warning where that is not the usual reading.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "planner/pddl/formula.hpp"
#include "planner/sabre/tokens.hpp"

namespace agley::sabre {

enum class Form : std::uint8_t {
  Name,      // until it is resolved to one of the next three
  Entity,    // `index` is an ObjectId
  Variable,  // `index` is its place in the scope
  Truth,     // `number` is 1 or 0
  Number,
  Unknown,   // `?`
  Property,  // `parts` are the arguments; `index` is its place in the Vocabulary
  Believes,
  Not,
  And,
  Or,
  If,  // each condition and its branch, and then the `else` branch, if there is one
  Forall,
  Exists,
  Sum,
  Product,
  Assign,
  Equal,
  Unequal,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  IsA,
  Add,
  Subtract,
  Multiply,
  Divide,
};

enum class Sort : std::uint8_t { Boolean, Number, Entity, Unknown };

struct Expression {
  Form form = Form::And;
  std::string_view text;
  std::string_view name;       // of a property, or of a quantifier's variable
  std::string_view type_name;  // of that variable, or after the colon of an IsA
  std::vector<Expression> parts;
  double number = 0;
  bool is_bracketed = false;

  // Filled in by the Checker.
  Sort sort = Sort::Boolean;
  pddl::TypeId type = 0;  // the one that is named, or else that of an entity
  std::uint32_t index = 0;
};

// Throws Mistake. `after` is the text just before the tokens, to blame if there are none.
Expression parse_expression(Tokens tokens, std::string_view after, pddl::DiagnosticSink& sink);

}  // namespace agley::sabre
