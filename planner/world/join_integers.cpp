// The part of a Join that binds variables by a comparison, such as `(> (trust ?a ?b) 40)`. Under a binding for which
// none of the integers and facts that it mentions is set or true, it comes out as it does for objects that the state
// knows nothing of. If that is the wrong way, only the bindings of those that are set or true need be tried.
#include <algorithm>
#include <bit>

#include "planner/world/join.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

constexpr Value kStranger = kUnbound - 1;  // no object has this number
constexpr std::size_t kFewBindings = 64;   // which are sooner tried than ruled out

// Collects the atoms and integers that mention the open slots. Returns false unless those occur nowhere else, and each
// of these has them all and has no other unbound variable.
bool collect_mentions(const Formula& formula, std::uint64_t open, std::vector<const Formula*>& mentions) {
  if (!formula.variables.empty() || formula.kind == Kind::Believes) return false;
  if (formula.kind == Kind::Variable) return ((open >> formula.index) & 1U) == 0;
  if (formula.kind == Kind::Atom || formula.kind == Kind::Fluent) {
    std::uint64_t slots = 0;
    for (const Formula& term : formula.parts) {
      if (!term.is_term()) return false;
      if (term.kind == Kind::Variable) slots |= (std::uint64_t{1} << term.index) & open;
    }
    if (slots == open) mentions.push_back(&formula);
    return slots == open || slots == 0;
  }
  return std::ranges::all_of(formula.parts,
                             [&](const Formula& part) { return collect_mentions(part, open, mentions); });
}

}  // namespace

bool Join::has_many_bindings(const Query& query, Slots open) const {
  std::size_t product = 1;
  for (const pddl::Variable& variable : query.variables) {
    if (((open >> variable.slot) & 1U) == 0) continue;
    product = std::min(product * symbols_.objects_of(variable.type).size(), kFewBindings + 1);
  }
  return product > kFewBindings;
}

std::optional<std::vector<Values>> Join::answers_by_integers(const Query& query, Slots open,
                                                             const Conjunct& comparison) {
  const Slots bound = comparison.slots & open;
  std::vector<const Formula*> mentions;
  if (!collect_mentions(*comparison.formula, bound, mentions)) return std::nullopt;
  Values trial = query.bindings;
  for (Slots left = bound; left != 0; left &= left - 1) trial[std::countr_zero(left)] = kStranger;
  if (holds(*comparison.formula, trial, comparison.truth)) return std::nullopt;

  std::vector<Values> answers;
  for (const Formula* mention : mentions) {
    const auto try_atom = [&](Arguments arguments) {
      budget_.step();
      trial = query.bindings;
      if (unify(symbols_, query.variables, *mention, arguments, trial) &&
          holds(*comparison.formula, trial, comparison.truth)) {
        Values& answer = answers.emplace_back();
        for (Slots left = bound; left != 0; left &= left - 1) answer.push_back(trial[std::countr_zero(left)]);
      }
      return true;
    };
    const Values pattern = pattern_of(symbols_, *mention, view(query.bindings));
    state().for_each(state().candidates(head_of(*mention), view(pattern)), try_atom);
    if (scope_.relaxation == nullptr) continue;
    const TupleIndex& gained = scope_.relaxation->gained;
    const TupleIndex::Candidates among = gained.candidates(head_of(*mention), view(pattern));
    for (TupleId atom = among.first; atom != kNoTuple; atom = gained.next(atom, among))
      try_atom(gained.arguments(atom));
  }
  return answers;
}

}  // namespace agley::world
