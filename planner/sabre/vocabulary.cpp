#include "planner/sabre/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/pddl/object_fluents.hpp"
#include "planner/pddl/types.hpp"

namespace agley::sabre {

using pddl::ObjectId;
using pddl::TypeId;

Vocabulary::Vocabulary(const Statements& statements, pddl::Description& description, pddl::DiagnosticSink& sink)
    : description_(description), sink_(sink) {
  description.types.add({.name = "object", .covers = 1});
  description.types.add({.name = "expression"});
  for (const char* name : {"entity", "character", "boolean", "number"}) add_type(name, {});
  derive(kCharacter, kEntity);
  for (const char* name : {"False", "True"}) entities_.emplace(name, description.objects.add({name, kBoolean}));
  // These hold the places of kIntends and kDelegated, which no problem of Sabre's has.
  for (const char* name : {"intends", "delegated"})
    description.predicates.hide(description.predicates.add({name, {{}}}));

  for (const Declaration& each : statements.types) reporting(sink, [&] { declare_type(each); });
  for (const Declaration& each : statements.entities) reporting(sink, [&] { declare_entity(each); });
  objects_by_type_.resize(description.types.size());
  for (TypeId type = 0; type < description.types.size(); ++type) {
    for (ObjectId object = 0; object < description.objects.size(); ++object) {
      if (description.is_a(description.objects[object].type, type)) objects_by_type_[type].push_back(object);
    }
  }
  for (const Declaration& each : statements.properties) reporting(sink, [&] { declare_property(each); });
}

TypeId Vocabulary::add_type(std::string name, std::string_view at) {
  const TypeId type = pddl::add_type({.name = name}, at, description_, sink_);
  description_.types[type].covers.set(type);
  derive(type, pddl::kObjectType);
  types_.emplace(std::move(name), type);
  return type;
}

TypeId Vocabulary::find_or_add_type(std::string_view name) {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  const TypeId type = add_type(std::string(name), name);
  derive(type, kEntity);
  return type;
}

void Vocabulary::derive(TypeId type, TypeId parent) {
  if (description_.is_a(type, parent)) return;
  description_.types[type].parents.push_back(parent);
  for (TypeId above = 0; above < description_.types.size(); ++above) {
    if (description_.is_a(parent, above)) description_.types[above].covers |= description_.types[type].covers;
  }
}

void Vocabulary::declare_type(const Declaration& declaration) {
  const TypeId type = find_or_add_type(declaration.name);
  for (const std::string_view name : declaration.types) {
    const TypeId parent = find_or_add_type(name);
    if (!description_.is_a(type, kEntity) || !description_.is_a(parent, kEntity))
      throw Mistake{name, "boolean and number have no parent types and no child types"};
    if (description_.is_a(parent, type))
      throw Mistake{name, fmt::format(R"(the type "{}" would be its own ancestor)", declaration.name)};
    derive(type, parent);
  }
}

// An object has one type, so an entity of several gets a type that is below them all.
TypeId Vocabulary::type_of_both(TypeId one, TypeId other, std::string_view at) {
  if (description_.is_a(one, other)) return one;
  if (description_.is_a(other, one)) return other;
  std::string name = fmt::format("{} and {}", description_.types[one].name, description_.types[other].name);
  const auto found = types_.find(name);
  const TypeId both = found == types_.end() ? add_type(std::move(name), at) : found->second;
  derive(both, one);
  derive(both, other);
  return both;
}

void Vocabulary::declare_entity(const Declaration& declaration) {
  const auto [entry, is_new] = entities_.try_emplace(declaration.name, description_.objects.size());
  if (is_new) pddl::add_object(declaration.name, kEntity, description_, sink_);
  if (entry->second <= kTrue) throw Mistake{declaration.name, fmt::format(R"("{}" is built in)", declaration.name)};
  for (const std::string_view name : declaration.types) {
    const TypeId named = type(name);
    if (!description_.is_a(named, kEntity)) throw Mistake{name, fmt::format("an entity cannot be a {}", name)};
    description_.objects[entry->second].type = type_of_both(description_.objects[entry->second].type, named, name);
  }
}

void Vocabulary::declare_property(const Declaration& declaration) {
  Property property{.name = declaration.name, .value_type = type(declaration.types[0])};
  for (const Parameter& parameter : declaration.parameters) {
    const auto only = parameter.type.empty() ? std::optional(constant(parameter.name)) : std::nullopt;
    property.constants.push_back(only);
    property.parameters.push_back({fmt::format("?{}", parameter.name.text),
                                   only ? description_.objects[*only].type : variable_type(parameter.type),
                                   static_cast<std::uint32_t>(property.parameters.size())});
  }
  const auto is_same = [&](const Property& other) {
    return other.name == property.name && other.constants == property.constants &&
           std::ranges::equal(other.parameters, property.parameters, {}, &pddl::Variable::type, &pddl::Variable::type);
  };
  if (const auto earlier = std::ranges::find_if(properties_, is_same); earlier != properties_.end()) {
    throw Mistake{property.name, fmt::format(R"(the property "{}" already has these parameters (see {}))",
                                             property.name, pddl::brief(sink_.place(earlier->name)))};
  }
  if (properties_.size() == kMaxProperties)
    sink_.stop(property.name, fmt::format("over the limit of {} properties", kMaxProperties));
  const std::string name(property.name);
  if (property.value_type == kBoolean) {
    property.index = description_.predicates.add({name, {property.parameters}});
  } else if (property.value_type == kNumber) {
    property.sort = Sort::Number;
    property.index = description_.functions.add({.name = name,
                                                 .parameters = property.parameters,
                                                 .minimum = -pddl::kLargestNumber,
                                                 .maximum = pddl::kLargestNumber,
                                                 .is_integer = false,
                                                 .is_meter = true});
  } else {
    property.sort = Sort::Entity;
    property.index = pddl::declare_object_fluent(description_, name, property.parameters, property.value_type);
  }
  properties_.push_back(std::move(property));
}

void Vocabulary::allow_unknown(std::uint32_t property) {
  Property& number = properties_[property];
  number.unknown_when = description_.predicates.add({fmt::format("unknown-{}", number.name), {number.parameters}});
}

std::optional<ObjectId> Vocabulary::find_entity(std::string_view name) const {
  const auto found = entities_.find(name);
  return found == entities_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Vocabulary::entity_names() const { return pddl::names_of(description_.objects); }

TypeId Vocabulary::type(std::string_view name) const {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(types_.size());
  for (const auto& entry : types_) known.push_back(entry.first);
  throw Mistake{name, pddl::unknown("type", name, known)};
}

TypeId Vocabulary::variable_type(std::string_view name) const {
  const TypeId found = type(name);
  if (found == kNumber) throw Mistake{name, "a variable cannot be a number, since there is no end to them"};
  return found;
}

// A number that stands for a parameter is only a name.
ObjectId Vocabulary::constant(const Token& token) {
  if (const std::optional<ObjectId> known = find_entity(token.text)) return *known;
  if (token.kind == Token::Class::Number)
    return entities_[token.text] = description_.objects.add({std::string(token.text), kNumber});
  if (types_.contains(token.text))
    throw Mistake{token.text, fmt::format(R"(a parameter needs a name, as in "x : {}")", token.text)};
  throw Mistake{token.text, pddl::unknown("entity", token.text, entity_names())};
}

}  // namespace agley::sabre
