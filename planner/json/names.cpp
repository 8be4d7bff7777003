#include "planner/json/names.hpp"

#include "planner/pddl/reader.hpp"

namespace agley::json {

std::uint32_t Group::narrowness(const pddl::Description& description) const {
  if (object) return description.types.size() + 1;
  std::uint32_t ancestors = 0;
  for (pddl::TypeId other = 0; other < description.types.size(); ++other) {
    if (description.is_a(type, other)) ++ancestors;
  }
  return ancestors;
}

Group find_group(const pddl::Description& description, std::string_view name) {
  pddl::note_name_of({pddl::SymbolKind::Object, pddl::SymbolKind::Type}, name);
  if (const auto object = description.objects.find(name)) {
    pddl::note_use(pddl::SymbolKind::Object, name);
    return {object, description.objects[*object].type};
  }
  if (const auto type = description.types.find(name)) {
    pddl::note_use(pddl::SymbolKind::Type, name);
    return {std::nullopt, *type};
  }
  std::vector<std::string> known = pddl::names_of(description.objects);
  for (const pddl::Type& type : description.types) known.push_back(type.name);
  throw pddl::InputError({}, pddl::unknown("object or type", name, known));
}

std::optional<Group> read_group(const Value& value, const pddl::Description& description) {
  return value.parse([&](std::string_view name) { return find_group(description, name); });
}

std::optional<pddl::Formula> read_condition(const Value& value, const pddl::Description& description,
                                            std::span<const pddl::Variable> scope) {
  return value.parse([&](std::string_view text) { return pddl::read_condition(description, text, scope); });
}

}  // namespace agley::json
