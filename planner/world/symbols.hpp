// The names behind a task's ids: which atom a fact is, and which schema and arguments an action has.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/world/ids.hpp"

namespace agley::world {

// What a variable is bound to: an ObjectId, or with kExpressionBit set, a goal that Symbols keeps.
using Value = std::uint32_t;
using Values = boost::container::small_vector<Value, 5>;
inline constexpr Value kExpressionBit = 1U << 31U;

inline constexpr Value kUnbound = ~kExpressionBit;

inline bool is_expression(Value value) { return (value & kExpressionBit) != 0; }

// A predicate, function or schema with its arguments.
struct Tuple {
  std::uint32_t head = 0;
  Values arguments;

  bool operator==(const Tuple&) const = default;
  friend bool operator<(const Tuple& a, const Tuple& b) {
    return a.head != b.head ? a.head < b.head : a.arguments < b.arguments;
  }
  friend std::size_t hash_value(const Tuple& tuple) {
    std::size_t hash = tuple.head;
    for (const Value value : tuple.arguments) hash = (hash + 1) * 0x9E37'79B1U + value;
    return hash;
  }
};

// Numbers tuples in the order that they were first seen.
class Tuples {
 public:
  // The tuple's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(const Tuple& tuple) {
    const auto [entry, added] = numbers_.try_emplace(tuple, size());
    if (added) tuples_.push_back(tuple);
    return {entry->second, added};
  }

  std::optional<std::uint32_t> find(const Tuple& tuple) const {
    const auto found = numbers_.find(tuple);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(tuples_.size()); }
  const Tuple& operator[](std::uint32_t number) const { return tuples_[number]; }
  auto begin() const { return tuples_.begin(); }
  auto end() const { return tuples_.end(); }

 private:
  std::vector<Tuple> tuples_;
  boost::unordered_flat_map<Tuple, std::uint32_t> numbers_;
};

// The formula with each of its first variables replaced by the term for its slot.
pddl::Formula substitute(const pddl::Formula& formula, std::span<const pddl::Formula> terms);

class Symbols {
 public:
  explicit Symbols(std::shared_ptr<const pddl::Description> description);

  const pddl::Description& description() const { return *description_; }

  // Whether no effect mentions it. Such facts and integers are compiled into the rules, and are in no state.
  bool is_static_predicate(pddl::PredicateId predicate) const { return !changing_predicates_[predicate]; }
  bool is_static_function(pddl::FunctionId function) const { return !changing_functions_[function]; }

  const std::vector<ObjectId>& objects_of(pddl::TypeId type) const { return objects_of_[type]; }
  bool is_of_type(Value value, pddl::TypeId type) const;

  // The formula with its free variables replaced by their values.
  pddl::Formula substitute(const pddl::Formula& formula, std::span<const Value> bindings) const;

  // The value of a term or goal. `find` gives nothing for a goal that was never interned.
  Value intern(const pddl::Formula& term, std::span<const Value> bindings);
  std::optional<Value> find(const pddl::Formula& term, std::span<const Value> bindings) const;

  // The same for an Atom or a Fluent.
  Tuple intern_tuple(const pddl::Formula& atom, std::span<const Value> bindings);
  std::optional<Tuple> find_tuple(const pddl::Formula& atom, std::span<const Value> bindings) const;

  // The inverse of `intern_tuple`.
  pddl::Formula formula(pddl::Kind kind, const Tuple& tuple) const;

  const pddl::Formula& expression(Value value) const { return expressions_[value & ~kExpressionBit].formula; }
  const std::string& text(Value value) const;
  std::string text(const std::string& head, std::span<const Value> arguments) const;

  // By FactId. The first `possible_facts` can be true. The others are only ever denied, which still makes causal links.
  Tuples facts;
  std::uint32_t possible_facts = 0;
  Tuples static_facts;  // the true ones
  Tuples fluents;       // by FluentId
  Tuples actions;       // by ActionId
  boost::unordered_flat_map<Tuple, std::int32_t> static_values;

 private:
  struct Expression {
    pddl::Formula formula;
    std::string text;
  };

  pddl::Formula formula(Value value) const;
  void note_changes(const pddl::Formula& effect);

  std::shared_ptr<const pddl::Description> description_;
  std::vector<bool> changing_predicates_;
  std::vector<bool> changing_functions_;
  std::vector<std::vector<ObjectId>> objects_of_;
  std::vector<bool> membership_;  // by type, then object
  std::deque<Expression> expressions_;
  boost::unordered_flat_map<std::string, Value> expression_values_;
};

// Calls `visit` with each binding of the variables added to `bindings`, the last variable changing fastest, until it
// returns false. Returns whether it never did.
template <typename Visit>
bool for_each_binding(const Symbols& symbols, std::span<const pddl::Variable> variables, Values& bindings,
                      Visit visit) {
  if (variables.empty()) return visit();
  const std::size_t scope = bindings.size();
  const pddl::Variable& variable = variables.front();
  if (scope <= variable.slot) bindings.resize(variable.slot + 1, kUnbound);
  const bool finished = std::ranges::all_of(symbols.objects_of(variable.type), [&](ObjectId object) {
    bindings[variable.slot] = object;
    return for_each_binding(symbols, variables.subspan(1), bindings, visit);
  });
  bindings.resize(scope);
  return finished;
}

inline std::span<const Value> view(const Values& values) { return {values.data(), values.size()}; }

}  // namespace agley::world
