#include "server/lsp/signature.hpp"

#include <fmt/format.h>

#include <vector>

namespace agley::lsp {
namespace {

std::string heading(const pddl::Description& description, const std::string& name,
                    std::span<const pddl::Variable> parameters) {
  std::string text = "(" + name;
  for (const pddl::Variable& each : parameters) text += " " + typed_name(description, each.name, each.type);
  return text + ")";
}

std::string predicate_signature(const pddl::Description& description, const pddl::Predicate& predicate) {
  std::vector<std::string> lines;
  for (const std::span<const pddl::Variable> parameters : predicate.signatures) {
    const std::size_t count = parameters.size() - (predicate.is_functional ? 1 : 0);
    const std::string line = heading(description, predicate.name, parameters.first(count));
    lines.push_back(predicate.is_functional ? typed_name(description, line, parameters.back().type) : line);
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string function_signature(const pddl::Description& description, const pddl::Function& function) {
  const std::string text = heading(description, function.name, function.parameters);
  const std::string_view type = function.is_integer ? "integer" : "number";
  const double widest = function.is_integer ? pddl::kLargestInteger : pddl::kLargestNumber;
  if (function.minimum == -widest && function.maximum == widest) return fmt::format("{} - {}", text, type);
  return fmt::format("{} - ({} {} {})", text, type, pddl::number_text(function.minimum),
                     pddl::number_text(function.maximum));
}

std::string type_signature(const pddl::Description& description, const pddl::Type& type) {
  std::vector<std::string> lines;
  lines.reserve(type.parents.size());
  for (const pddl::TypeId parent : type.parents) lines.push_back(typed_name(description, type.name, parent));
  return lines.empty() ? type.name : fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

std::string typed_name(const pddl::Description& description, std::string_view name, pddl::TypeId type) {
  return type < description.types.size() ? fmt::format("{} - {}", name, description.types[type].name)
                                         : std::string(name);
}

std::string signature_of(const pddl::Description& description, pddl::SymbolKind kind, std::string_view name) {
  const auto shown = [&](const auto& table, const auto& show) {
    const auto id = table.find(name);
    return id ? show(description, table[*id]) : std::string();
  };
  switch (kind) {
    case pddl::SymbolKind::Type:
      return shown(description.types, type_signature);
    case pddl::SymbolKind::Predicate:
      return shown(description.predicates, predicate_signature);
    case pddl::SymbolKind::Function:
      return shown(description.functions, function_signature);
    case pddl::SymbolKind::Object:
      return shown(description.objects,
                   [](const auto& all, const auto& it) { return typed_name(all, it.name, it.type); });
    case pddl::SymbolKind::Action:
      return shown(description.actions,
                   [](const auto& all, const auto& it) { return heading(all, it.name, it.parameters); });
    default:
      return {};
  }
}

}  // namespace agley::lsp
