#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/typed_list.hpp"
#include "planner/pddl/types.hpp"

namespace agley::pddl {
namespace {

std::vector<Typed> parameter_names(std::span<const Node> items, DiagnosticSink& sink) {
  std::vector<Typed> names = typed_names(items, sink);
  if (names.size() > kMaxParameters) {
    sink.stop(names[kMaxParameters].item->text, fmt::format("over the limit of {} parameters", kMaxParameters));
  }
  return names;
}

}  // namespace

std::vector<Variable> FormulaReader::signature(std::span<const Node> items) {
  std::vector<Variable> variables;
  const Node* group = nullptr;
  TypeId group_type = kObjectType;
  for (const Typed& typed : parameter_names(items, sink_)) {
    if (typed.type != group) group_type = typed.type == nullptr ? kObjectType : type(*typed.type);
    group = typed.type;
    // In `(at hero ?p - place)` the author means a constant, and not that the hero is a place.
    const bool constant = !typed.item->is_variable() && !typed.type_follows;
    variables.push_back({std::string(typed.item->text), constant ? kObjectType : group_type,
                         static_cast<std::uint32_t>(variables.size()), typed.type_follows});
    if (!typed.item->is_variable() && description_.objects.find(typed.item->text)) {
      note_use(SymbolKind::Object, typed.item->text);
    } else {
      note_declaration(variables.back(), typed.item->text);
    }
  }
  return variables;
}

std::vector<Variable> FormulaReader::bind(std::span<const Node> items) {
  const std::size_t outer = scope_.size();
  const Node* group = nullptr;
  TypeId group_type = kObjectType;
  for (const Typed& typed : parameter_names(items, sink_)) {
    const std::string_view name = typed.item->text;
    if (scope_.size() >= kMaxVariablesInScope) {
      sink_.stop(name, fmt::format("over the limit of {} variables in scope", kMaxVariablesInScope));
    }
    if (!typed.item->is_variable()) {
      const bool is_type = find_type(description_, name).has_value() && typed.type == nullptr;
      sink_.loss(name, fmt::format(R"(a variable starts with "?"; did you mean "{}{}"?)", is_type ? "- " : "?", name));
    }
    if (const Variable* same = find_variable(*typed.item); same != nullptr && same->slot >= outer) {
      sink_.loss(name, fmt::format(R"("{}" is in this list twice)", name));
    }
    if (typed.type != group) group_type = typed.type == nullptr ? kObjectType : type(*typed.type);
    group = typed.type;
    scope_.push_back({std::string(name), group_type, static_cast<std::uint32_t>(scope_.size()), typed.type_follows});
    note_declaration(scope_.back(), name);
  }
  return {scope_.begin() + static_cast<std::ptrdiff_t>(outer), scope_.end()};
}

std::vector<Variable> FormulaReader::bind_list(const Node& list) {
  if (!list.is_list()) sink_.error(list.text, R"*(expected variables in parentheses, such as "(?c - character)")*");
  return bind(list.items);
}

TypeId FormulaReader::type(const Node& node) {
  if (node.is_list()) return either(node);
  if (const auto found = find_type(description_, node.text)) {
    note_use(SymbolKind::Type, node.text);
    return *found;
  }
  sink_.undeclared("type", node.text, names_of(description_.types));
  return kAnyType;
}

TypeId FormulaReader::either(const Node& list) {
  if (!list.starts("either") || list.items.size() < 2) {
    sink_.error(list.text, R"*(expected a type, or "(either TYPE ...)")*");
    return kAnyType;
  }
  if (list.rest().size() > kMaxParameters) {
    sink_.stop(list.text, fmt::format(R"(over the limit of {} types in one "either")", kMaxParameters));
  }
  Type joined{"(either"};
  for (const Node& name : list.rest()) {
    const TypeId option = name.is_list() ? kExpressionType : type(name);
    if (option == kExpressionType) sink_.error(name.text, R"("either" takes the names of types of objects)");
    if (option == kExpressionType || option == kAnyType) return kAnyType;
    joined.name.append(" ").append(description_.types[option].name);
    joined.options.push_back(option);
    joined.covers |= description_.types[option].covers;
  }
  joined.name += ')';
  if (const auto found = description_.types.find(joined.name)) return *found;
  if (growing_ != nullptr) return add_type(std::move(joined), list.text, *growing_, sink_);
  sink_.error(list.text, R"(this "either" is not one that the domain uses; write a quantifier for each type)");
  return kAnyType;
}

const Variable* FormulaReader::find_variable(const Node& node) const {
  const auto found = std::ranges::find_if(scope_.rbegin(), scope_.rend(),
                                          [&](const Variable& variable) { return node.is(variable.name); });
  return found == scope_.rend() ? nullptr : &*found;
}

}  // namespace agley::pddl
