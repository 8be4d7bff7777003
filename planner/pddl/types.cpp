#include "planner/pddl/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/closure.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/spelling.hpp"
#include "planner/pddl/typed_list.hpp"

namespace agley::pddl {
namespace {

std::vector<Typed> declared_names(const Sections::List& sections, SymbolKind kind, DiagnosticSink& sink) {
  std::vector<Typed> names;
  for (const Node* section : sections) {
    for (Typed typed : typed_names(section->rest(), sink)) {
      if (typed.type != nullptr && typed.type->is_list()) {
        if (typed.type_follows) {
          sink.error(typed.type->text, R"(expected the name of one type; "either" is only for variables)");
        }
        typed.type = nullptr;
      }
      if (typed.type != nullptr && typed.type_follows && !check_new_name(typed.type->text, NameOf::Thing, sink)) {
        typed.type = nullptr;
      }
      if (typed.item->is("and")) sink.loss(typed.item->text, R"(stray "and"; only spaces separate names)");
      note_declaration(kind, typed.item->text);
      if (typed.type != nullptr && typed.type_follows) note_use(SymbolKind::Type, typed.type->text);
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
void declare_built_in_types(const std::vector<Typed>& types, const std::vector<Typed>& objects,
                            Table<Type, TypeId>& table) {
  const auto inhabited = inhabited_types(types, objects);
  table.add({"object"});
  table.add({inhabited.contains("expression") ? "" : "expression"});
  table[kExpressionType].name = "expression";
  for (const char* name : {"expression", "imposable"}) {
    if (inhabited.contains(name)) table.add({name});
  }
}

TypeId find_or_add_type(const Node* name, Description& description, DiagnosticSink& sink) {
  if (name == nullptr) return kObjectType;
  const auto found = find_type(description, name->text);
  return found ? *found : add_type({std::string(name->text)}, name->text, description, sink);
}

using Coverage = std::vector<std::bitset<kMaxTypes>>;

// One `type - parent` in `:types`.
struct Descent {
  TypeId type = 0;
  TypeId parent = 0;
  const Node* parent_name = nullptr;
};

// Each cycle is reported once, at the last of its declarations, with the one that leads on from that parent.
void check_ancestry(const std::vector<Descent>& descents, const Description& description, DiagnosticSink& sink) {
  std::bitset<kMaxTypes> reported;
  for (auto descent = descents.rbegin(); descent != descents.rend(); ++descent) {
    const Type& type = description.types[descent->type];
    if (!type.covers[descent->parent] || reported[descent->type]) continue;
    for (TypeId other = 0; other < description.types.size(); ++other) {
      if (type.covers[other] && description.types[other].covers[descent->type]) reported.set(other);
    }
    const std::string message = fmt::format(R"(the type "{}" is its own ancestor)", type.name);
    const auto onward = std::ranges::find_if(descents, [&](const Descent& each) {
      return each.type == descent->parent && each.parent != each.type && type.covers[each.parent];
    });
    if (descent->type == kObjectType) {
      sink.loss(descent->parent_name->text, message + ", since every type is a kind of object");
    } else if (descent->type == descent->parent || onward == descents.end()) {
      sink.loss(descent->parent_name->text, message);
    } else {
      sink.clash(descent->parent_name->text, message, onward->parent_name->text);
    }
  }
}

void read_types(const std::vector<Typed>& types, Description& description, DiagnosticSink& sink) {
  Coverage below(description.types.size());
  std::vector<Descent> descents;
  for (const Typed& typed : types) {
    const TypeId type = find_or_add_type(typed.item, description, sink);
    const TypeId parent = find_or_add_type(typed.type, description, sink);
    below.resize(description.types.size());
    if (type == kExpressionType || parent == kExpressionType || below[parent][type]) continue;
    if (parent != kObjectType) descents.push_back({type, parent, typed.type});
    if (type == kObjectType || type == parent) continue;
    below[parent].set(type);
    description.types[type].parents.push_back(parent);
  }
  for (TypeId type = kExpressionType + 1; type < description.types.size(); ++type) {
    below[kObjectType].set(type);
    if (description.types[type].parents.empty()) description.types[type].parents.push_back(kObjectType);
  }
  close_transitively(below);
  for (TypeId type = 0; type < description.types.size(); ++type) description.types[type].covers = below[type];
  check_ancestry(descents, description, sink);
}

bool has_variable_of_type(const Node& list, std::string_view type) {
  const Node* previous = nullptr;
  for (const Node& item : list.items) {
    if (item.is(type) && previous != nullptr && (previous->is("-") || list.starts("either"))) return true;
    if (has_variable_of_type(item, type)) return true;
    previous = &item;
  }
  return false;
}

// A type that `:types` lacks is most likely misspelt, unless the rules use it too.
TypeId type_of_object(const Node* name, const Sections& sections, Description& description, DiagnosticSink& sink) {
  if (name == nullptr) return kObjectType;
  if (const auto found = find_type(description, name->text)) return *found;
  if (sink.takes_losses()) {
    const std::string message = fmt::format(R"(the type "{}" is not in :types{})", name->text,
                                            did_you_mean(name->text, names_of(description.types)));
    const auto uses_it = [&](const Sections::List* list) {
      return std::ranges::any_of(*list,
                                 [&](const Node* section) { return has_variable_of_type(*section, name->text); });
    };
    const std::array rules{&sections.predicates, &sections.functions, &sections.actions};
    if (std::ranges::any_of(rules, uses_it)) {
      sink.warn(name->text, message);
    } else {
      sink.loss(name->text, message);
    }
  }
  const TypeId type =
      add_type({.name = std::string(name->text), .parents = {kObjectType}}, name->text, description, sink);
  description.types[type].covers.set(type);
  description.types[kObjectType].covers.set(type);
  return type;
}

// `hero:character`, as other languages give a type. A name such as `quest:main` is fine.
void check_no_type_in(std::string_view name, const Description& description, DiagnosticSink& sink) {
  const std::size_t colon = name.rfind(':');
  if (colon == std::string_view::npos || !description.types.find(name.substr(colon + 1))) return;
  sink.loss(name.substr(colon),
            fmt::format(R"(stray ":"; did you mean "{} - {}"?)", name.substr(0, colon), name.substr(colon + 1)));
}

// An object that is declared again takes the narrower of its types.
void read_objects(const std::vector<Typed>& objects, const Sections& sections, Description& description,
                  DiagnosticSink& sink) {
  std::vector<std::string_view> declarations;  // by object: the one that gave it its type
  for (const Typed& object : objects) {
    const std::string_view name = object.item->text;
    const TypeId type = type_of_object(object.type, sections, description, sink);
    const auto earlier = description.objects.find(name);
    if (!earlier) {
      check_no_type_in(name, description, sink);
      add_object(name, type, description, sink);
      declarations.resize(description.objects.size(), name);
    } else if (TypeId& had = description.objects[*earlier].type; !description.is_a(had, type)) {
      if (!description.is_a(type, had)) {
        sink.clash(name,
                   fmt::format(R"("{}" is of two unrelated types, {} and {})", name, description.types[had].name,
                               description.types[type].name),
                   declarations[*earlier]);
      }
      had = type;
      declarations[*earlier] = name;
    }
  }
}

}  // namespace

void declare_types_and_objects(const Sections& sections, Description& description, DiagnosticSink& sink) {
  const std::vector<Typed> types = declared_names(sections.types, SymbolKind::Type, sink);
  const std::vector<Typed> objects = declared_names(sections.objects, SymbolKind::Object, sink);
  declare_built_in_types(types, objects, description.types);
  read_types(types, description, sink);
  read_objects(objects, sections, description, sink);
}

std::optional<TypeId> find_type(const Description& description, std::string_view name) {
  const auto found = description.types.find(name);
  return !found && same_name(name, "imposable") ? kExpressionType : found;
}

TypeId add_type(Type type, std::string_view at, Description& description, DiagnosticSink& sink) {
  if (description.types.size() == kMaxTypes) sink.stop(at, fmt::format("over the limit of {} types", kMaxTypes));
  return description.types.add(std::move(type));
}

void add_object(std::string_view name, TypeId type, Description& description, DiagnosticSink& sink) {
  if (description.objects.size() == kMaxObjects) {
    sink.stop(name, fmt::format("over the limit of {} objects", kMaxObjects));
  }
  if (name.starts_with('?') || name.starts_with(':')) {
    sink.error(name, fmt::format(R"("{}" cannot name an object, because it starts with "{}")", name, name[0]));
  } else {
    description.objects.add({std::string(name), type});
  }
}

}  // namespace agley::pddl
