#include "planner/world/strata.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>

namespace agley::world {
namespace {

void note_uses(const pddl::Formula& formula, boost::dynamic_bitset<>& uses) {
  if (formula.kind == pddl::Kind::Atom) {
    uses.set(formula.index);  // a goal among its arguments is only quoted
    return;
  }
  for (const pddl::Formula& part : formula.parts) note_uses(part, uses);
}

}  // namespace

std::vector<PredicateGroup> order_derived_predicates(const pddl::Description& description) {
  std::vector<pddl::PredicateId> derived;
  std::vector<boost::dynamic_bitset<>> uses(description.predicates.size());
  for (pddl::PredicateId predicate = 0; predicate < uses.size(); ++predicate) {
    if (!description.predicates[predicate].derived) continue;
    derived.push_back(predicate);
    uses[predicate].resize(uses.size());
  }
  for (const pddl::Schema& definition : description.definitions) {
    note_uses(definition.condition, uses[definition.effect.index]);
  }
  for (const pddl::PredicateId through : derived) {
    for (const pddl::PredicateId user : derived) {
      if (uses[user][through]) uses[user] |= uses[through];
    }
  }

  // A predicate reaches, counting itself, strictly more than one that it uses and that does not use it.
  const auto reach = [&](pddl::PredicateId predicate) {
    return uses[predicate].count() + (uses[predicate][predicate] ? 0 : 1);
  };
  std::ranges::stable_sort(derived, {}, reach);
  std::vector<PredicateGroup> groups;
  for (const pddl::PredicateId predicate : derived) {
    const auto group = std::ranges::find_if(groups, [&](const PredicateGroup& other) {
      return uses[predicate][other.predicates.front()] && uses[other.predicates.front()][predicate];
    });
    if (group == groups.end()) {
      groups.push_back({{predicate}, uses[predicate][predicate]});
    } else {
      group->predicates.push_back(predicate);
    }
  }
  return groups;
}

}  // namespace agley::world
