#include "planner/pddl/types.hpp"

#include <fmt/core.h>

#include "planner/pddl/closure.hpp"
#include "planner/pddl/typed_list.hpp"

namespace agley::pddl {
namespace {

std::vector<Typed> declared_names(const Sections::List& sections, Report& report) {
  std::vector<Typed> names;
  for (const Node* section : sections) {
    for (Typed typed : typed_names(section->rest(), report)) {
      if (typed.type != nullptr && typed.type->is_list()) {
        if (typed.type_follows) {
          report.error(typed.type->text, R"(expected the name of one type; "either" is only for variables)");
        }
        typed.type = nullptr;
      }
      names.push_back(typed);
    }
  }
  return names;
}

// The lower-case names of the types that have objects.
boost::unordered_flat_map<std::string, bool> inhabited_types(const std::vector<Typed>& types,
                                                             const std::vector<Typed>& objects) {
  boost::unordered_flat_map<std::string, std::vector<const Node*>> parents;
  for (const Typed& type : types) parents[lower_case(type.item->text)].push_back(type.type);
  std::vector<const Node*> waiting;
  waiting.reserve(objects.size());
  for (const Typed& object : objects) waiting.push_back(object.type);

  boost::unordered_flat_map<std::string, bool> inhabited;
  while (!waiting.empty()) {
    const Node* type = waiting.back();
    waiting.pop_back();
    if (type == nullptr || !inhabited.emplace(lower_case(type->text), true).second) continue;
    const auto& above = parents[lower_case(type->text)];
    waiting.insert(waiting.end(), above.begin(), above.end());
  }
  return inhabited;
}

// An author who gives `expression` or `imposable` objects means an ordinary type, which then takes the name.
void declare_built_in_types(const std::vector<Typed>& types, const std::vector<Typed>& objects, Table<Type>& table) {
  const auto inhabited = inhabited_types(types, objects);
  table.add({"object"});
  table.add({inhabited.contains("expression") ? "" : "expression"});
  table[kExpressionType].name = "expression";
  for (const char* name : {"expression", "imposable"}) {
    if (inhabited.contains(name)) table.add({name});
  }
}

TypeId find_or_add_type(const Node* name, Description& description, Report& report) {
  if (name == nullptr) return kObjectType;
  const auto found = find_type(description, name->text);
  return found ? *found : add_type({std::string(name->text)}, name->text, description, report);
}

void read_object(const Typed& object, Description& description, Report& report) {
  if (object.type != nullptr && !find_type(description, object.type->text) && report.takes_warnings()) {
    report.warn(object.type->text, fmt::format(R"(the type "{}" is not in :types{})", object.type->text,
                                               did_you_mean(object.type->text, names_of(description.types))));
  }
  const TypeId type = find_or_add_type(object.type, description, report);
  const auto earlier = description.objects.find(object.item->text);
  if (!earlier) {
    add_object(object.item->text, type, description, report);
  } else if (TypeId& had = description.objects[*earlier].type; had != type) {
    report.warn(object.item->text, fmt::format(R"("{}" was of type {}, and from here is of type {})", object.item->text,
                                               description.types[had].name, description.types[type].name));
    had = type;
  }
}

}  // namespace

void declare_types_and_objects(const Sections& sections, Description& description, Report& report) {
  const std::vector<Typed> types = declared_names(sections.types, report);
  const std::vector<Typed> objects = declared_names(sections.objects, report);
  declare_built_in_types(types, objects, description.types);

  std::vector<std::bitset<kMaxTypes>> below;
  for (const Typed& typed : types) {
    const TypeId type = find_or_add_type(typed.item, description, report);
    const TypeId parent = find_or_add_type(typed.type, description, report);
    below.resize(description.types.size());
    if (type <= kExpressionType || parent == kExpressionType || type == parent || below[parent][type]) continue;
    below[parent].set(type);
    description.types[type].parents.push_back(parent);
  }
  for (const Typed& object : objects) read_object(object, description, report);

  below.resize(description.types.size());
  for (TypeId type = kExpressionType + 1; type < description.types.size(); ++type) {
    below[kObjectType].set(type);
    if (description.types[type].parents.empty()) description.types[type].parents.push_back(kObjectType);
  }
  close_transitively(below);
  for (TypeId type = 0; type < description.types.size(); ++type) description.types[type].covers = below[type];
}

std::optional<TypeId> find_type(const Description& description, std::string_view name) {
  const auto found = description.types.find(name);
  return !found && same_name(name, "imposable") ? kExpressionType : found;
}

TypeId add_type(Type type, std::string_view at, Description& description, Report& report) {
  if (description.types.size() == kMaxTypes) report.stop(at, fmt::format("over the limit of {} types", kMaxTypes));
  return description.types.add(std::move(type));
}

void add_object(std::string_view name, TypeId type, Description& description, Report& report) {
  if (description.objects.size() == kMaxObjects) {
    report.stop(name, fmt::format("over the limit of {} objects", kMaxObjects));
  }
  if (name.starts_with('?') || name.starts_with(':')) {
    report.error(name, fmt::format(R"("{}" cannot name an object, because it starts with "{}")", name, name[0]));
  } else {
    description.objects.add({std::string(name), type});
  }
}

}  // namespace agley::pddl
