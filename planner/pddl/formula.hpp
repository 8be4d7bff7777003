// One tree type for conditions, effects, numeric expressions and terms, with every name resolved to an index.
// The tree keeps the shape that the author wrote, because a goal is identified by its text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "planner/pddl/id.hpp"

namespace agley::pddl {

using TypeId = Id<struct TypeTag>;
using ObjectId = Id<struct ObjectTag>;
using PredicateId = Id<struct PredicateTag>;
using FunctionId = Id<struct FunctionTag>;
using SchemaId = Id<struct SchemaTag>;

inline constexpr TypeId kObjectType = 0;
inline constexpr TypeId kExpressionType = 1;  // `expression` and `imposable`
inline constexpr PredicateId kIntends = 0;    // (intends character goal)
inline constexpr PredicateId kDelegated = 1;  // (delegated character goal delegate)

struct Variable {
  std::string name;  // with its question mark
  TypeId type = kObjectType;
  // Where its value is kept. A rule's parameters take 0, 1, ...; a quantifier takes the slots after those in scope.
  std::uint32_t slot = 0;
  bool type_follows = true;   // as written: in `(?a ?b - place ?c)`, only for ?b
  std::uint32_t mention = 0;  // if a NameIndex saw it declared, the number of that mention, from 1
};

enum class Kind : std::uint8_t {
  Object,    // `index` is an ObjectId
  Variable,  // `index` is a slot. One of type `expression` may stand for a literal in a condition or an effect
  Number,    // `number`
  Atom,      // `index` is a PredicateId; `parts` are terms, or a whole condition where the predicate takes a goal
  Fluent,    // `index` is a FunctionId; `parts` are terms
  Not,
  And,  // `number` is 1 if it was written `()`
  Or,
  Imply,
  Forall,  // `variables`, and one part
  Exists,
  Same,   // `=` between two terms
  Equal,  // `=` between two numeric expressions
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Defined,   // whether one numeric expression has a value
  Add,       // two parts or more
  Subtract,  // one part negates it
  Multiply,
  Divide,
  Quotient,  // `/` between integers, which rounds towards zero
  Weighted,  // `when` as a number: a condition and a numeric expression
  Sum,       // `variables`, and one numeric expression
  When,      // a condition and an effect
  Increase,  // a Fluent and a numeric expression
  Decrease,
  Assign,    // its Fluent may stand in a Believes, which the amount then does not
  Believes,  // a character's term, and the condition, effect or numeric expression that is about what they believe
};

// How a part that an object fluent was turned into is shown; see object_fluents.hpp. It never changes the meaning.
enum class Notation : std::uint8_t {
  Plain,
  Lookup,      // a quantifier whose one variable stands for a fluent's value
  NoValue,     // what tests that a fluent is `undefined`, or says so in a fact
  Assignment,  // the parts of an `assign`
};

struct Formula {
  Kind kind = Kind::And;
  std::uint32_t index = 0;
  double number = 0;
  std::uint32_t offset = 0;  // where it starts in the text that it was read from
  std::vector<Formula> parts;
  std::vector<Variable> variables;
  bool holds_if_undefined = false;  // for a comparison; see definedness.hpp
  Notation notation = Notation::Plain;

  bool is_term() const { return kind == Kind::Object || kind == Kind::Variable; }
  // Whether one of its own parts is the premise of an `imply`, and so counts negated.
  bool has_premise(const Formula& part) const { return kind == Kind::Imply && &part == parts.data(); }
  // A copy of this node alone.
  Formula without_parts() const { return {kind, index, number, offset, {}, variables, holds_if_undefined, notation}; }
};

}  // namespace agley::pddl
