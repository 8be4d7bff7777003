// Actions, axioms and the definitions of derived predicates.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"
#include "planner/pddl/sections.hpp"
#include "planner/pddl/spelling.hpp"

namespace agley::pddl {
namespace {

bool has_expression(const std::vector<Variable>& variables) {
  return std::ranges::count(variables, kExpressionType, &Variable::type) > 0;
}

void read_agents(const Node& list, Schema& action, FormulaReader& reader, DiagnosticSink& sink) {
  if (!list.is_list()) sink.error(list.text, fmt::format(R"*(the agents go in parentheses: "({})")*", list.text));
  for (const Node& item : list.items) {
    if (item.is("-")) {
      sink.error(item.text, "agents are listed without their types");
      return;
    }
    const Formula& agent = action.agents.emplace_back(reader.term(item));
    if (agent.kind == Kind::Variable && reader.misfit(agent, kObjectType)) {
      sink.error(item.text, "an agent is a character, not an expression");
    }
  }
}

// PDDL 1.2's `:vars`. A step must say which objects they stand for, so they become its last arguments.
void read_local_variables(const Node& list, Schema& action, FormulaReader& reader, DiagnosticSink& sink) {
  for (Variable& variable : reader.bind_list(list)) {
    const auto is_same = [&](const Variable& parameter) { return same_name(parameter.name, variable.name); };
    if (std::ranges::any_of(action.parameters, is_same)) {
      sink.error(list.text, fmt::format(R"("{}" is already a parameter of this action)", variable.name));
    }
    action.parameters.push_back(std::move(variable));
  }
  if (action.parameters.size() > kMaxParameters) {
    sink.stop(list.text, fmt::format("over the limit of {} parameters", kMaxParameters));
  }
}

// The condition is the item after the variable.
void read_observers(const Node& list, Schema& action, FormulaReader reader, DiagnosticSink& sink) {
  const std::vector<Variable> variables = reader.bind_list(list);
  Formula condition = reader.condition(*std::next(&list));
  if (variables.size() == 1 && !has_expression(variables)) {
    action.observers = {variables[0], std::move(condition)};
  } else if (list.is_list()) {
    sink.error(list.text, R"*(expected one variable for the observer, such as "(?o - character)")*");
  }
}

void read_action(const Node& section, Description& description, DiagnosticSink& sink) {
  if (section.rest().empty() || section.items[1].is_list() || section.items[1].is_key()) {
    sink.error(section.text, R"(expected the action's name after ":action")");
    return;
  }
  const std::array<std::string, 6> keys{":parameters", ":precondition", ":effect", ":agents", ":vars", ":observers"};
  const auto values = keyed_values(section.rest().subspan(1), keys, sink);
  const std::string_view name = section.items[1].text;
  check_new_name(name, NameOf::Rule, sink);
  note_declaration(SymbolKind::Action, name);
  FormulaReader reader(&description, sink);
  Schema action{.name = std::string(name), .place = sink.place(name)};
  std::vector<Formula> costs;
  if (values[0] != nullptr) action.parameters = reader.bind_list(*values[0]);
  if (values[4] != nullptr) read_local_variables(*values[4], action, reader, sink);
  if (values[1] != nullptr) action.condition = reader.condition(*values[1]);
  if (values[2] != nullptr) action.effect = reader.action_effect(*values[2], costs);
  if (values[3] != nullptr) read_agents(*values[3], action, reader, sink);
  if (values[5] != nullptr) read_observers(*values[5], action, reader, sink);
  use_known_values(action);
  if (costs.size() == 1) action.cost = std::move(costs[0]);
  if (costs.size() > 1) action.cost = Formula{.kind = Kind::Add, .offset = costs[0].offset, .parts = std::move(costs)};
  if (action.cost) description.has_costs = true;

  if (const auto earlier = description.actions.find(name)) {
    const Place& first = description.actions[*earlier].place;
    sink.clash(name, fmt::format(R"(the action "{}" is defined twice)", name),
               std::string_view(first.source->text).substr(first.offset));
    description.actions[*earlier] = std::move(action);
  } else {
    description.actions.add(std::move(action));
  }
}

void read_axiom(const Node& section, Description& description, DiagnosticSink& sink) {
  const std::array<std::string, 3> keys{":vars", ":context", ":implies"};
  const bool named = !section.rest().empty() && !section.items[1].is_list() && !section.items[1].is_key();
  const auto values = keyed_values(section.rest().subspan(named ? 1 : 0), keys, sink);
  FormulaReader reader(&description, sink);
  Schema axiom{.name = std::string(named ? section.items[1].text : ""), .place = sink.place(section.text)};
  if (values[0] != nullptr) axiom.parameters = reader.bind_list(*values[0]);
  if (values[1] != nullptr) axiom.condition = reader.condition(*values[1]);
  if (values[2] != nullptr) axiom.effect = reader.effect(*values[2]);
  use_known_values(axiom);
  if (has_expression(axiom.parameters)) {
    sink.loss(values[0]->text, "this axiom never fires: only an action's parameters can be of type expression");
  } else {
    description.axioms.push_back(std::move(axiom));
  }
}

void read_definition(const Node& section, Description& description, DiagnosticSink& sink) {
  if (section.items.size() != 3 || !section.items[1].has_head()) {
    sink.error(section.text, R"*(expected "(:derived (PREDICATE VARIABLES) CONDITION)")*");
    return;
  }
  const Node& head = section.items[1];
  const auto id = description.predicates.find(head.head());
  if (!id || *id <= kDelegated) {
    sink.error(head.head(), fmt::format(R"("{}" cannot be derived; set it with an :axiom)", head.head()));
    return;
  }
  note_declaration(SymbolKind::Predicate, head.head());
  FormulaReader reader(&description, sink);
  Schema definition{.name = description.predicates[*id].name, .place = sink.place(section.text)};
  definition.parameters = reader.bind(head.rest());
  if (has_expression(definition.parameters)) {
    sink.error(head.text, "a derived predicate's parameters are objects, not of type expression");
  }
  if (std::ranges::none_of(description.predicates[*id].signatures,
                           [&](const auto& signature) { return signature.size() == definition.parameters.size(); })) {
    sink.error(head.text, fmt::format(R"(no declaration of "{}" takes {})", definition.name,
                                      counted(definition.parameters.size(), "argument")));
  }
  definition.condition = reader.condition(section.items[2]);
  definition.effect = {.kind = Kind::Atom, .index = *id, .offset = sink.offset(head.text)};
  for (const Variable& parameter : definition.parameters) {
    definition.effect.parts.push_back(
        {.kind = Kind::Variable, .index = parameter.slot, .offset = definition.effect.offset});
  }
  description.definitions.push_back(std::move(definition));
}

void check_costs(const Description& description, DiagnosticSink& sink) {
  for (const Schema& action : description.actions) {
    if (action.cost && action.cost->kind == Kind::Number && action.cost->number < 0) {
      sink.error(action.place_at(action.cost->offset), "a cost cannot be negative");
    }
  }
}

}  // namespace

void read_rules(const Sections& sections, Description& description, DiagnosticSink& sink) {
  for (const Node* section : sections.definitions) read_definition(*section, description, sink);
  for (const Node* section : sections.actions) read_action(*section, description, sink);
  for (const Node* section : sections.extensions) read_extension(*section, description, sink);
  for (const Node* section : sections.axioms) read_axiom(*section, description, sink);
  check_costs(description, sink);
}

}  // namespace agley::pddl
