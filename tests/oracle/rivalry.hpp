// The one thing that the oracle takes from the planner's world: which facts are never true together. The rules leave
// open how many such pairs are found. This is a header alone, so that the oracle never links the planner.
#pragma once

#include <algorithm>
#include <memory>

#include "planner/world/symbols.hpp"
#include "tests/oracle/surprise.hpp"

namespace agley::oracle {

inline Rivalry rivalry_of(std::shared_ptr<const world::Symbols> symbols) {
  return [symbols = std::move(symbols)](const Term& fact, const Term& other) {
    if (fact.index <= pddl::kDelegated) return false;  // their arguments are not objects
    const world::Atom atom{world::predicate_head(fact.index), {fact.parts.begin(), fact.parts.end()}};
    return std::ranges::any_of(symbols->exclusive_with(atom), [&](const world::Atom& pattern) {
      return pattern.head == world::predicate_head(other.index) && pattern.arguments.size() == other.parts.size() &&
             world::fits(world::view(pattern.arguments), other.parts);
    });
  };
}

inline Rivalry rivalry_of(const pddl::Description& description) {
  return rivalry_of(std::make_shared<const world::Symbols>(std::make_shared<const pddl::Description>(description)));
}

}  // namespace agley::oracle
