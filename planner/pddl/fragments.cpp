// What is read over a finished description: the strings in requests and JSON files, and plans.
#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/pddl/sections.hpp"
#include "planner/pddl/types.hpp"

namespace agley::pddl {
namespace {

// The text must be one name and nothing else, since replies will repeat it inside facts.
void check_single_name(std::string_view text, std::string_view what, DiagnosticSink& sink) {
  std::string_view rest = text;
  check_spelling(text, sink);
  if (text.empty() || take_token(rest) != text || text == "(" || text == ")" || text.starts_with('-')) {
    sink.error(
        text, fmt::format(
                  R"("{}" cannot name {}: a name is one word, without ";" or parentheses, and does not start with "-")",
                  text, what));
  }
}

// A quantifier's own variables get a slot here too, which its scope then hides.
void gather_variables(const Node& node, std::vector<Variable>& scope, DiagnosticSink& sink) {
  for (const Node& item : node.items) gather_variables(item, scope, sink);
  if (!node.is_variable() || std::ranges::any_of(scope, [&](const Variable& known) { return node.is(known.name); }))
    return;
  if (scope.size() == kMaxParameters) {
    sink.stop(node.text, fmt::format("over the limit of {} variables in a pattern", kMaxParameters));
  }
  scope.push_back({std::string(node.text), kAnyType, static_cast<std::uint32_t>(scope.size())});
  note_declaration(scope.back(), node.text);
}

Call call_of(const Node& node, const Description& description, DiagnosticSink& sink) {
  if (!node.has_head()) {
    sink.error(node.text, R"*(expected an action and its arguments in parentheses, such as "(walk hero inn road)")*");
    return {};
  }
  const auto id = description.actions.find(node.head());
  if (!id) {
    sink.error(node.head(), unknown("action", node.head(), names_of(description.actions)));
    return {};
  }
  note_use(SymbolKind::Action, node.head());
  const Schema& action = description.actions[*id];
  if (node.rest().size() != action.parameters.size()) {
    std::string form = action.name;
    for (const Variable& parameter : action.parameters) form.append(" ").append(parameter.name);
    sink.error(node.text, fmt::format(R"*("{}" takes {}, not {}: ({}))*", action.name,
                                      counted(action.parameters.size(), "argument"), node.rest().size(), form));
    return {};
  }
  FormulaReader reader(description, sink);
  Call call{*id};
  call.arguments.reserve(action.parameters.size());
  for (const Variable& parameter : action.parameters) {
    const Node& item = node.rest()[parameter.slot];
    const Formula& argument =
        call.arguments.emplace_back(parameter.type == kExpressionType ? reader.literal(item) : reader.term(item));
    if (argument.kind != Kind::Object) continue;
    if (const auto why = reader.misfit(argument, parameter.type)) {
      sink.error(item.text, fmt::format(R"({} of "{}" {})", parameter.name, action.name, *why));
    }
  }
  return call;
}

}  // namespace

void declare_object(Description& description, std::string_view name, std::string_view type) {
  DiagnosticSink about_name(name);
  DiagnosticSink about_type(type);
  check_single_name(name, "an object", about_name);
  check_single_name(type, "a type", about_type);
  const auto id = find_type(description, type);
  if (!id) about_type.stop(type, unknown("type", type, names_of(description.types)));
  if (id == kExpressionType) about_type.stop(type, "an object cannot be of type expression");

  note_declaration(SymbolKind::Object, name);
  const auto existing = description.objects.find(name);
  if (!existing) {
    add_object(name, *id, description, about_name);
  } else if (const TypeId had = description.objects[*existing].type; had != *id) {
    about_name.stop(name, fmt::format(R"("{}" already exists, and is of type {})", name, description.types[had].name));
  }
}

Formula read_fact(const Description& description, std::string_view text) {
  note_text(TextRole::Fact, text);
  DiagnosticSink sink(text);
  return FormulaReader(description, sink).fact(parse_fragment(text, sink));
}

Formula read_condition(const Description& description, std::string_view text, std::span<const Variable> scope) {
  note_text(TextRole::Condition, text, scope);
  DiagnosticSink sink(text);
  return FormulaReader(description, sink, scope).condition(parse_fragment(text, sink));
}

Formula read_effect(const Description& description, std::string_view text, std::span<const Variable> scope) {
  note_text(TextRole::Effect, text, scope);
  DiagnosticSink sink(text);
  return FormulaReader(description, sink, scope).effect(parse_fragment(text, sink));
}

Formula read_quantity(const Description& description, std::string_view text, std::span<const Variable> scope) {
  note_text(TextRole::Quantity, text, scope);
  DiagnosticSink sink(text);
  return FormulaReader(description, sink, scope).number_with_lookups(parse_fragment(text, sink));
}

Formula read_pattern(const Description& description, std::string_view text) {
  std::vector<Variable> scope{{"?self", kObjectType, 0}};
  note_text(TextRole::Condition, text, scope);
  DiagnosticSink sink(text);
  const Node node = parse_fragment(text, sink);
  gather_variables(node, scope, sink);
  return FormulaReader(description, sink, scope).condition(node);
}

Call read_call(const Description& description, std::string_view text) {
  note_text(TextRole::Call, text);
  DiagnosticSink sink(text);
  return call_of(parse_fragment(text, sink), description, sink);
}

std::vector<Call> read_plan(const Description& description, const std::shared_ptr<const Source>& source) {
  DiagnosticSink sink(std::vector{source});
  const std::optional<Node> root = parse_file(source->text, sink);
  sink.throw_if_failed();
  defined_name(*root, "plan", sink);
  sink.throw_if_failed();

  std::vector<Call> calls;
  for (const Node& section : root->rest().subspan(1)) {
    if (section.starts(":problem") || section.starts(":domain")) continue;
    if (!section.starts(":steps")) {
      sink.error(section.text, R"*(expected "(:problem NAME)" or "(:steps ...)")*");
      continue;
    }
    for (const Node& step : section.rest()) {
      if (step.starts("non-executed") && step.items.size() == 2) {
        call_of(step.items[1], description, sink);
      } else {
        calls.push_back(call_of(step, description, sink));
      }
    }
  }
  sink.throw_if_failed();
  return calls;
}

}  // namespace agley::pddl
