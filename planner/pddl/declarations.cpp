#include "planner/pddl/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/types.hpp"

namespace agley::pddl {
namespace {

struct Heading {
  std::string_view name;
  std::vector<Variable> parameters;
};

Heading read_heading(Description& description, std::string_view text, DiagnosticSink& sink) {
  const Node node = parse_fragment(text, sink);
  if (!node.has_head() || node.items[0].is_variable() || node.items[0].is_key() || keyword_kind(node.head())) {
    sink.stop(node.text, R"*(expected a declaration, such as "(trust ?from ?to - character)")*");
  }
  return {node.head(), FormulaReader(&description, sink).signature(node.rest())};
}

}  // namespace

TypeId declare_type(Description& description, std::string_view name) {
  if (const auto found = find_type(description, name)) return *found;
  DiagnosticSink sink(name);
  const TypeId type = add_type({.name = std::string(name), .parents = {kObjectType}}, name, description, sink);
  description.types[type].covers.set(type);
  description.types[kObjectType].covers.set(type);
  return type;
}

PredicateId declare_predicate(Description& description, std::string_view text) {
  DiagnosticSink sink(text);
  Heading heading = read_heading(description, text, sink);
  note_declaration(SymbolKind::Predicate, heading.name);
  const auto found = description.predicates.find(heading.name);
  if (!found) return description.predicates.add({std::string(heading.name), {std::move(heading.parameters)}});

  Predicate& known = description.predicates[*found];
  if (known.derived) sink.stop(heading.name, fmt::format(R"("{}" cannot be a derived predicate)", heading.name));
  if (known.is_functional) sink.stop(heading.name, fmt::format(R"("{}" cannot be a function)", heading.name));
  const auto takes_all = [&](const std::vector<Variable>& signature) {
    return std::ranges::equal(heading.parameters, signature, [&](const Variable& wanted, const Variable& had) {
      return description.is_a(wanted.type, had.type);
    });
  };
  if (std::ranges::none_of(known.signatures, takes_all)) known.signatures.push_back(std::move(heading.parameters));
  return *found;
}

std::vector<Variable> read_variables(Description& description, std::string_view text) {
  DiagnosticSink sink(text);
  return FormulaReader(&description, sink).bind_list(parse_fragment(text, sink));
}

Description with_interventions_as_actions(Description description) {
  for (Schema& intervention : std::exchange(description.interventions, {})) {
    description.actions.add(std::move(intervention));
  }
  return description;
}

}  // namespace agley::pddl
