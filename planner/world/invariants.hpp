// Groups of facts of which at most one is ever true, such as all the places where one thing is and all who have it.
// They are found on the schemas, without grounding (Helmert, "Concise Finite-Domain Representations for PDDL Planning
// Tasks", 2009).
//
// A group has some predicates. Their facts belong together if they agree in the group's key, which is every argument
// but at most one, the counted one. The proof is by induction: at most one fact with a key is true at the start, no
// rule adds two, and a rule that adds one also deletes the one that was true. Where a rule fails that test, each fact
// that it deletes suggests a larger group. Unlike in the paper, a failure rules out only the keys for which that rule
// can run, so a spell that conjures a coin does not stop the group from holding for swords.
//
// A group is kept only if some rule exchanges one of its facts for another. What a system or the engine does, and what
// anyone believes, is left out.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/world/tuple.hpp"

namespace agley::world {

class RuleIndex;

struct Invariant {
  struct Member {
    pddl::PredicateId predicate = 0;
    std::size_t arity = 0;
    std::vector<std::size_t> key;  // the positions of the key's parts among the arguments

    bool is_counted() const { return key.size() < arity; }
    auto operator<=>(const Member&) const = default;
  };

  // The values that one part of a key may take.
  struct Range {
    pddl::TypeId type = pddl::kObjectType;
    std::optional<std::vector<ObjectId>> objects;  // in rising order. Without them, all of the type

    bool operator==(const Range&) const = default;
  };

  std::vector<Member> members;                 // in rising order, each predicate once
  std::vector<std::vector<Range>> exceptions;  // the keys for which it is not proven

  // Adds a pattern for each member, unless the fact is not in the group. `description` may have further objects.
  void add_rivals(const pddl::Description& description, const Atom& fact, std::vector<Atom>& patterns) const;
};

// The work is bounded, and the smallest groups are tried first.
std::vector<Invariant> find_invariants(const pddl::Description& description, const RuleIndex& rules);

}  // namespace agley::world
