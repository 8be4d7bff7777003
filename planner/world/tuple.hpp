// The plain values of a lifted world: objects, goals, atoms and actions, each as a few integers.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "planner/pddl/formula.hpp"
#include "planner/world/inline_vector.hpp"

namespace agley::world {

using pddl::ObjectId;

// What a variable is bound to: an ObjectId, or with kExpressionBit set, a goal that Symbols keeps.
using Value = std::uint32_t;
using Values = InlineVector<Value, 8>;
using Arguments = std::span<const Value>;
using Agents = InlineVector<ObjectId, 2>;

inline constexpr Value kExpressionBit = 1U << 31U;
inline constexpr Value kUnbound = ~kExpressionBit;

// Objects as the bindings of the first slots, for a call that takes Arguments.
template <typename... Objects>
std::array<Value, sizeof...(Objects)> bindings_of(Objects... objects) {
  return {objects...};
}

inline bool is_expression(Value value) { return (value & kExpressionBit) != 0; }
inline Arguments view(const Values& values) { return {values.data(), values.size()}; }

// A predicate or a function. They are numbered together, so that facts and integers can share a table.
using Head = std::uint32_t;

constexpr Head predicate_head(pddl::PredicateId predicate) { return 2 * predicate; }
constexpr Head function_head(pddl::FunctionId function) { return 2 * function + 1; }
constexpr bool is_function(Head head) { return head % 2 == 1; }
constexpr std::uint32_t index_of(Head head) { return head / 2; }

// For an Atom or a Fluent.
inline Head head_of(const pddl::Formula& formula) {
  return formula.kind == pddl::Kind::Fluent ? function_head(formula.index) : predicate_head(formula.index);
}

inline std::uint32_t hash_tuple(std::uint32_t head, Arguments arguments) {
  constexpr std::uint64_t kOddMultiplier = 0x9E37'79B9'7F4A'7C15;
  std::uint64_t hash = (head + 1) * kOddMultiplier;
  for (const Value value : arguments) hash = ((hash >> 29U) ^ hash ^ value) * kOddMultiplier;
  return static_cast<std::uint32_t>(hash >> 32U);
}

// A fact, or an integer's name: `(at goblin tower)`, `(gold goblin)`.
struct Atom {
  Head head = 0;
  Values arguments;

  bool operator==(const Atom&) const = default;
  friend bool operator<(const Atom& a, const Atom& b) {
    return a.head != b.head ? a.head < b.head : a.arguments < b.arguments;
  }
  friend std::size_t hash_value(const Atom& atom) { return hash_tuple(atom.head, view(atom.arguments)); }
};

// The pattern of an object fluent's facts, from one of them.
inline Atom any_value(Atom fact) {
  fact.arguments.back() = kUnbound;
  return fact;
}

// Ordered as the domain is, and then as the objects are.
struct Action {
  pddl::SchemaId schema = 0;
  Values arguments;

  bool operator==(const Action&) const = default;
  friend bool operator<(const Action& a, const Action& b) {
    return a.schema != b.schema ? a.schema < b.schema : a.arguments < b.arguments;
  }
  friend std::size_t hash_value(const Action& action) { return hash_tuple(action.schema, view(action.arguments)); }
};

// The fact `(intends character goal)`.
struct Intention {
  ObjectId character = 0;
  Value goal = 0;

  Atom atom() const { return {predicate_head(pddl::kIntends), {character, goal}}; }
  auto operator<=>(const Intention&) const = default;
};

}  // namespace agley::world
