// Predicates and functions: all that a formula can name besides objects.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/pddl/clock.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"
#include "planner/pddl/sections.hpp"
#include "planner/pddl/spelling.hpp"
#include "planner/pddl/typed_list.hpp"
#include "planner/pddl/types.hpp"

namespace agley::pddl {
namespace {

bool is_declaration(const Node& node, std::string_view example, DiagnosticSink& sink) {
  if (node.has_head() && !node.items[0].is_variable() && !node.items[0].is_key()) return true;
  sink.error(node.text, fmt::format(R"(expected a declaration, such as "{}")", example));
  return false;
}

// For a declaration that is not read, but whose types should still follow a rename.
void note_types_in(const Node& list, const Description& description) {
  for (const Node& item : list.items) {
    if (item.is_list()) note_types_in(item, description);
    if (&item != list.items.data() && description.types.find(item.text)) note_use(SymbolKind::Type, item.text);
  }
}

void declare_predicate(const Node& node, Description& description, DiagnosticSink& sink) {
  if (!is_declaration(node, "(at ?c - character ?p - place)", sink)) return;
  if (const auto kind = keyword_kind(node.head()); kind && !may_name_predicate(*kind)) {
    sink.warn(node.head(), fmt::format(R"("{}" is part of the language, so this declaration is ignored)", node.head()));
    return;
  }
  const auto found = description.predicates.find(node.head());
  if (found && *found <= kDelegated) {
    note_types_in(node, description);
    return;
  }
  note_declaration(SymbolKind::Predicate, node.head());
  check_new_name(node.head(), NameOf::Rule, sink);

  auto signature = FormulaReader(&description, sink).signature(node.rest());
  // A `believes` that takes a condition is the language's own, which a domain may declare as it may `intends`.
  if (node.starts(kBelieves) && signature.size() == 2 && signature[1].type == kExpressionType) return;
  const PredicateId id = found ? *found : description.predicates.add({std::string(node.head())});
  auto& signatures = description.predicates[id].signatures;
  if (std::ranges::any_of(signatures, [&](const auto& known) {
        return std::ranges::equal(known, signature, {}, &Variable::type, &Variable::type);
      })) {
    return;
  }
  if (signatures.size() == kMaxOverloads) {
    sink.stop(node.text, fmt::format("over the limit of {} declarations of one predicate", kMaxOverloads));
  }
  signatures.push_back(std::move(signature));
}

void mark_derived(const Sections::List& definitions, Description& description, DiagnosticSink& sink) {
  const std::uint32_t declared = description.predicates.size();
  std::size_t count = 0;
  for (const Node* definition : definitions) {
    if (definition->items.size() != 3 || !definition->items[1].has_head()) continue;
    const Node& head = definition->items[1];
    if (description.predicates.find(head.head()).value_or(declared) >= declared) {
      declare_predicate(head, description, sink);
    }
    const auto id = description.predicates.find(head.head());
    if (!id || *id <= kDelegated || std::exchange(description.predicates[*id].derived, true)) continue;
    if (++count > kMaxDerivedPredicates) {
      sink.stop(head.text, fmt::format("over the limit of {} derived predicates", kMaxDerivedPredicates));
    }
  }
}

Function any_number() { return {.minimum = -kLargestNumber, .maximum = kLargestNumber, .is_integer = false}; }

std::optional<double> read_bound(const Node& node, const Function& widest, DiagnosticSink& sink) {
  const std::optional<double> bound = read_number(node, sink);
  if (!bound) return std::nullopt;
  if (widest.is_integer && (!is_whole(*bound) || std::abs(*bound) > kLargestInteger)) {
    sink.error(node.text, fmt::format("an integer's bound is a whole number from -{0} to {0}", kLargestInteger));
    return std::nullopt;
  }
  return rounded(*bound);
}

// A function of that type, without its name.
Function read_function_type(const Node& type, std::span<const std::string> types, DiagnosticSink& sink) {
  Function function = type.is("integer") || type.starts("integer") ? Function{} : any_number();
  if (type.is("integer") || type.is("number")) return function;
  if ((!type.starts("integer") && !type.starts("number")) || type.items.size() != 3) {
    sink.error(type.text, R"*(expected "number", "integer", "(number LOWEST HIGHEST)", "(integer LOWEST HIGHEST)" )*"
                          "or a type of objects" +
                              (type.is_list() ? "" : did_you_mean(type.text, types)));
    return function;
  }
  const auto minimum = read_bound(type.items[1], function, sink);
  const auto maximum = read_bound(type.items[2], function, sink);
  if (!minimum || !maximum) return function;
  if (*minimum > *maximum) {
    sink.error(type.text, fmt::format("the lower bound, {}, is above the upper bound, {}", number_text(*minimum),
                                      number_text(*maximum)));
    return function;
  }
  function.minimum = *minimum;
  function.maximum = *maximum;
  return function;
}

// The type of objects that a function has for its values, unless it has numbers.
std::optional<TypeId> read_value_type(const Node& type, Description& description, DiagnosticSink& sink) {
  if (type.is("number") || type.is("integer")) return std::nullopt;
  if (!type.starts("either") && (type.is_list() || !find_type(description, type.text))) return std::nullopt;
  const TypeId found = FormulaReader(&description, sink).type(type);
  if (found == kExpressionType) sink.error(type.text, "a function's value is a number or an object, not an expression");
  return found == kAnyType || found == kExpressionType ? kObjectType : found;
}

bool is_declared_alike(const Function& function, std::optional<TypeId> value_type, const Description& description) {
  std::vector<Variable> parameters = function.parameters;
  const auto takes_the_same = [&](const std::vector<Variable>& known) {
    return std::ranges::equal(known, parameters, {}, &Variable::type, &Variable::type);
  };
  if (value_type) {
    parameters.push_back({.type = *value_type});
    const auto id = description.predicates.find(function.name);
    return id && description.predicates[*id].is_functional && takes_the_same(description.predicates[*id].signatures[0]);
  }
  const auto id = description.functions.find(function.name);
  if (!id) return false;
  const Function& known = description.functions[*id];
  return takes_the_same(known.parameters) && known.is_integer == function.is_integer &&
         known.minimum == function.minimum && known.maximum == function.maximum;
}

// By its key, the file that last declared each function.
using FunctionFiles = boost::unordered_flat_map<std::string, const Source*>;

void declare_function(const Node& node, Function function, std::optional<TypeId> value_type, FunctionFiles& files,
                      Description& description, DiagnosticSink& sink) {
  if (!is_declaration(node, "(gold ?c - character)", sink) || node.starts(kTotalCost)) return;
  function.name = node.head();
  function.parameters = FormulaReader(&description, sink).signature(node.rest());
  if (std::ranges::count(function.parameters, kExpressionType, &Variable::type) > 0) {
    sink.error(node.text, "a function's parameters are objects, not of type expression");
  }
  note_declaration(value_type ? SymbolKind::Predicate : SymbolKind::Function, node.head());
  // Files of rules that are written to stand alone each declare what they use.
  const Source* const file = sink.place(node.text).source.get();
  if (std::exchange(files[name_key(function.name)], file) != file &&
      is_declared_alike(function, value_type, description))
    return;
  const auto same = description.predicates.find(function.name);
  if (keyword_kind(function.name)) {
    sink.error(node.head(),
               fmt::format(R"("{}" is part of the language, so it cannot name a function)", function.name));
  } else if (description.functions.find(function.name) || (same && description.predicates[*same].is_functional)) {
    sink.error(node.head(), fmt::format(R"(the function "{}" is declared twice)", function.name));
  } else if (value_type && same) {
    sink.error(node.head(), fmt::format(R"("{}" is already a predicate)", function.name));
  } else {
    check_new_name(node.head(), NameOf::Rule, sink);
    if (value_type) {
      declare_object_fluent(description, function.name, function.parameters, *value_type);
    } else {
      description.functions.add(std::move(function));
    }
  }
}

bool uses_clock(const Node& node) {
  return (node.items.size() == 1 && node.starts(kClock)) || std::ranges::any_of(node.items, uses_clock);
}

}  // namespace

void declare_clock_if_used(const Sections& sections, Description& description) {
  for (const auto* list : {&sections.actions, &sections.extensions, &sections.axioms, &sections.definitions,
                           &sections.initial, &sections.goals}) {
    if (std::ranges::any_of(*list, [](const Node* section) { return uses_clock(*section); }))
      declare_clock(description);
  }
}

void declare_predicates(const Sections& sections, Description& description, DiagnosticSink& sink) {
  const Variable character{"?character", kObjectType, 0};
  const Variable goal{"?goal", kExpressionType, 1};
  description.predicates.add({"intends", {{character, goal}}});
  description.predicates.add({"delegated", {{character, goal, {"?delegate", kObjectType, 2}}}});
  for (const Node* section : sections.predicates) {
    for (const Node& node : section->rest()) declare_predicate(node, description, sink);
  }
  mark_derived(sections.definitions, description, sink);
}

void declare_functions(const Sections& sections, Description& description, DiagnosticSink& sink) {
  FunctionFiles files;
  for (const Node* section : sections.functions) {
    const Node* group = nullptr;
    Function bounded = any_number();
    std::optional<TypeId> value_type;
    for (const Typed& typed : typed_items(section->rest(), sink)) {
      if (std::exchange(group, typed.type) != typed.type) {
        value_type = group == nullptr ? std::nullopt : read_value_type(*group, description, sink);
        bounded = group == nullptr || value_type ? any_number()
                                                 : read_function_type(*group, names_of(description.types), sink);
      }
      declare_function(*typed.item, bounded, value_type, files, description, sink);
    }
  }
}

}  // namespace agley::pddl
