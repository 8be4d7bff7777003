#include "server/lsp/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"

namespace agley::lsp {
namespace {

std::optional<pddl::Formula> some_fact(const world::Symbols& symbols);

// No two alike, where the types have enough objects.
std::optional<pddl::Formulas> some_arguments(const world::Symbols& symbols,
                                             std::span<const pddl::Variable> parameters) {
  pddl::Formulas arguments;
  std::vector<pddl::ObjectId> taken;
  for (const pddl::Variable& parameter : parameters) {
    if (parameter.type == pddl::kExpressionType) {
      const std::optional<pddl::Formula> goal = some_fact(symbols);
      if (!goal) return std::nullopt;
      arguments.push_back(*goal);
      continue;
    }
    const std::vector<pddl::ObjectId>& objects = symbols.objects_of(parameter.type);
    if (objects.empty()) return std::nullopt;
    const auto fresh =
        std::ranges::find_if(objects, [&](auto object) { return std::ranges::count(taken, object) == 0; });
    arguments.push_back(pddl::object_term(taken.emplace_back(fresh == objects.end() ? objects.front() : *fresh)));
  }
  return arguments;
}

std::optional<pddl::Formula> some_fact(const world::Symbols& symbols) {
  const auto& predicates = symbols.description().predicates;
  for (pddl::PredicateId id = pddl::kDelegated + 1; id < predicates.size(); ++id) {
    if (predicates[id].signatures.empty()) continue;
    const std::vector<pddl::Variable>& parameters = predicates[id].signatures.front();
    if (std::ranges::count(parameters, pddl::kExpressionType, &pddl::Variable::type) > 0) continue;
    if (auto arguments = some_arguments(symbols, parameters)) return pddl::atom(id, std::move(*arguments));
  }
  return std::nullopt;
}

template <typename Read>
auto unless_open(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

std::string step_example(const text::Narrator& narrator, const world::Situation& start, pddl::SchemaId action,
                         std::string_view written) {
  const pddl::Description& description = start.description();
  auto call = unless_open([&] { return pddl::read_call(description, written); });
  if (!call) {
    auto arguments = some_arguments(*start.symbols, description.actions[action].parameters);
    if (!arguments) return {};
    call = {action, std::move(*arguments)};
  }
  const world::Action step = start.symbols->action(*call);
  return fmt::format("{} reads: {}", start.symbols->text(step), narrator.step(start, step).text);
}

std::string fact_example(const text::Narrator& narrator, const world::Situation& start, pddl::PredicateId predicate,
                         std::string_view written) {
  const pddl::Description& description = start.description();
  auto fact = unless_open([&] { return pddl::read_condition(description, written); });
  if (!fact) {
    auto arguments = some_arguments(*start.symbols, description.predicates[predicate].signatures.at(0));
    if (!arguments) return {};
    fact = pddl::atom(predicate, std::move(*arguments));
  }
  return fmt::format("{} reads: {}", description.show(*fact), narrator.goal(*start.symbols, *fact).text);
}

}  // namespace

bool has_example(pddl::SymbolKind kind) {
  return kind == pddl::SymbolKind::Action || kind == pddl::SymbolKind::Predicate || kind == pddl::SymbolKind::Object;
}

std::string example_text(const text::Narrator& narrator, const world::Situation& start, pddl::SymbolKind kind,
                         std::string_view name, std::string_view written) {
  const pddl::Description& description = start.description();
  if (kind == pddl::SymbolKind::Action) {
    const auto action = description.actions.find(name);
    return action ? step_example(narrator, start, *action, written) : "";
  }
  if (kind == pddl::SymbolKind::Predicate) {
    const auto predicate = description.predicates.find(name);
    return predicate ? fact_example(narrator, start, *predicate, written) : "";
  }
  const auto object = description.objects.find(name);
  return object ? fmt::format("{} reads: {}", name, narrator.name(*start.symbols, *object)) : "";
}

}  // namespace agley::lsp
