// A Sabre problem as it was written, with no name resolved.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "planner/sabre/expression.hpp"

namespace agley::sabre {

// `name : type`, or a constant alone.
struct Parameter {
  Token name;
  std::string_view type;
};

// A type with its parents, an entity with its types, or a property with its parameters and its one type.
struct Declaration {
  std::string_view name;
  std::vector<Parameter> parameters;
  std::vector<std::string_view> types;
};

// An action or a trigger.
struct Event {
  std::string_view name;
  std::vector<Parameter> parameters;
  Expression precondition;
  Expression effect;
  std::vector<Expression> consenting;
  std::optional<Parameter> observer;
  Expression observing;
};

struct UtilityStatement {
  std::string_view character;  // empty for the author
  Expression value;
};

struct Statements {
  std::vector<Declaration> types;
  std::vector<Declaration> entities;
  std::vector<Declaration> properties;
  std::vector<Expression> initial;
  std::vector<Event> actions;
  std::vector<Event> triggers;
  std::vector<UtilityStatement> utilities;
};

// Reports each statement that it cannot read, and leaves it out.
Statements parse_statements(Tokens tokens, pddl::DiagnosticSink& sink);

}  // namespace agley::sabre
