// Names of a world's objects, types, actions and so on, where a JSON file or a request gives them.
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>

#include "planner/json/value.hpp"
#include "planner/pddl/description.hpp"
#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/pddl/name_index.hpp"

namespace agley::json {

// What the entries of a table are to an editor, if they are a description's.
template <typename Entry>
constexpr std::optional<pddl::SymbolKind> symbol_kind_of() {
  if (std::is_same_v<Entry, pddl::Type>) return pddl::SymbolKind::Type;
  if (std::is_same_v<Entry, pddl::Object>) return pddl::SymbolKind::Object;
  if (std::is_same_v<Entry, pddl::Predicate>) return pddl::SymbolKind::Predicate;
  if (std::is_same_v<Entry, pddl::Function>) return pddl::SymbolKind::Function;
  if (std::is_same_v<Entry, pddl::Schema>) return pddl::SymbolKind::Action;
  return std::nullopt;
}

// The entry that a string names. `what` is the word for one, such as "action".
template <typename Entry, typename Index>
std::optional<Index> read_name(const Value& value, const pddl::Table<Entry, Index>& table, std::string_view what,
                               std::optional<pddl::SymbolKind> kind = symbol_kind_of<Entry>()) {
  return value.parse([&](std::string_view name) {
    if (kind) pddl::note_name_of({*kind}, name);
    const auto found = table.find(name);
    if (!found) throw pddl::InputError({}, pddl::unknown(what, name, pddl::names_of(table)));
    if (kind) pddl::note_use(*kind, name);
    return *found;
  });
}

// One object, or all those of a type, which takes in the objects that a request adds.
struct Group {
  std::optional<pddl::ObjectId> object;
  pddl::TypeId type = pddl::kObjectType;

  bool includes(const pddl::Description& description, pddl::ObjectId candidate) const {
    return object ? *object == candidate : description.is_a(description.objects[candidate].type, type);
  }

  // Greater for a subtype than for its parents, and greatest for one object. The narrower group has the last word.
  std::uint32_t narrowness(const pddl::Description& description) const;
};

// An object comes before a type of the same name. Throws InputError.
Group find_group(const pddl::Description& description, std::string_view name);

std::optional<Group> read_group(const Value& value, const pddl::Description& description);

// A condition in which the variables of `scope` may be free.
std::optional<pddl::Formula> read_condition(const Value& value, const pddl::Description& description,
                                            std::span<const pddl::Variable> scope);

}  // namespace agley::json
