// Finds the bindings under which a rule's positive atoms are all among the facts known so far. Grounding adds facts one
// at a time and asks only for the bindings that use the newest, so its work follows what is reachable and never the
// product of the types.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "planner/world/effort.hpp"
#include "planner/world/symbols.hpp"

namespace agley::world {

// Binds the schema's parameters in one of its atoms so that it is that fact. Returns false if none can.
bool unify(const Symbols& symbols, const pddl::Schema& schema, const pddl::Formula& atom, const Tuple& fact,
           Values& bindings);

class Join {
 public:
  // Parameters that no atom mentions are left kUnbound.
  using Visit = std::function<void(Values& bindings)>;

  // The atoms that a schema's condition requires outright, and whose arguments are all objects or variables.
  static std::vector<const pddl::Formula*> atoms_of(const pddl::Formula& condition);

  Join(const Symbols& symbols, Effort& effort);

  void add(const Tuple& fact);

  void match(const pddl::Schema& schema, std::vector<const pddl::Formula*> atoms, const Visit& visit);

  // The same, where the atom at `pinned` is that fact.
  void match(const pddl::Schema& schema, std::vector<const pddl::Formula*> atoms, std::size_t pinned, const Tuple& fact,
             const Visit& visit);

 private:
  std::span<const std::uint32_t> candidates(const pddl::Formula& atom, const Values& bindings) const;
  void extend(const pddl::Schema& schema, std::span<const pddl::Formula*> atoms, Values& bindings, const Visit& visit);

  const Symbols& symbols_;
  Effort& effort_;
  std::vector<Tuple> facts_;
  std::vector<std::vector<std::uint32_t>> by_predicate_;
  boost::unordered_flat_map<std::uint64_t, std::vector<std::uint32_t>> by_argument_;
};

}  // namespace agley::world
