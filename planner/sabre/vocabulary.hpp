// A problem's types, entities and properties, declared in a Description. Sabre's names differ by letter case and its
// properties are overloaded, so they are looked up here and not there.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/sabre/statements.hpp"

namespace agley::sabre {

inline constexpr std::size_t kMaxProperties = 1000;

// A boolean one is a predicate, one whose value is an entity is an object fluent, and a numeric one is a function.
struct Property {
  std::string_view name;
  std::vector<pddl::Variable> parameters;
  std::vector<std::optional<pddl::ObjectId>> constants;  // by parameter, where it takes only that entity
  Sort sort = Sort::Boolean;
  pddl::TypeId value_type = 0;
  std::uint32_t index = 0;                        // of its predicate or function
  std::optional<pddl::PredicateId> unknown_when;  // for a number that can be `?`: the predicate that says it is
};

class Vocabulary {
 public:
  static constexpr pddl::TypeId kEntity = 2;
  static constexpr pddl::TypeId kCharacter = 3;
  static constexpr pddl::TypeId kBoolean = 4;
  static constexpr pddl::TypeId kNumber = 5;
  static constexpr pddl::ObjectId kFalse = 0;
  static constexpr pddl::ObjectId kTrue = 1;

  Vocabulary(const Statements& statements, pddl::Description& description, pddl::DiagnosticSink& sink);

  const pddl::Description& description() const { return description_; }
  const std::vector<Property>& properties() const { return properties_; }
  std::span<const pddl::ObjectId> objects_of(pddl::TypeId type) const { return objects_by_type_[type]; }
  std::optional<pddl::ObjectId> find_entity(std::string_view name) const;
  std::vector<std::string> entity_names() const;

  // These throw Mistake for a name that is not declared.
  pddl::TypeId type(std::string_view name) const;
  pddl::TypeId variable_type(std::string_view name) const;
  pddl::ObjectId constant(const Token& token);

  void allow_unknown(std::uint32_t property);

 private:
  pddl::TypeId add_type(std::string name, std::string_view at);
  pddl::TypeId find_or_add_type(std::string_view name);
  void derive(pddl::TypeId type, pddl::TypeId parent);
  void declare_type(const Declaration& declaration);
  void declare_entity(const Declaration& declaration);
  pddl::TypeId type_of_both(pddl::TypeId one, pddl::TypeId other, std::string_view at);
  void declare_property(const Declaration& declaration);

  pddl::Description& description_;
  pddl::DiagnosticSink& sink_;
  std::map<std::string, pddl::TypeId, std::less<>> types_;
  std::map<std::string_view, pddl::ObjectId> entities_;
  std::vector<std::vector<pddl::ObjectId>> objects_by_type_;
  std::vector<Property> properties_;
};

}  // namespace agley::sabre
