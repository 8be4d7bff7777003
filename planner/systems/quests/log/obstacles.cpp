#include "planner/systems/quests/log/obstacles.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "planner/world/flat_rule.hpp"

namespace agley::quests {
namespace {

using world::FlatRule;

constexpr std::size_t kMostNeeds = 500;  // past these, nothing is proven. They also bound the recursion

// One object, or else any of a type.
struct Filler {
  std::optional<world::ObjectId> object;
  pddl::TypeId type = pddl::kObjectType;

  auto operator<=>(const Filler&) const = default;
};

struct Need {
  pddl::PredicateId predicate = 0;
  bool truth = true;
  std::vector<Filler> arguments;

  auto operator<=>(const Need&) const = default;
};

class Prospects {
 public:
  explicit Prospects(const world::Situation& situation) : situation_(situation), symbols_(*situation.symbols) {
    const pddl::Description& description = situation.description();
    for (const pddl::Schema& action : description.actions) rules_.emplace_back(action);
    for (const pddl::Schema& axiom : description.axioms) rules_.emplace_back(axiom);
    for (const pddl::Schema& intervention : description.interventions) rules_.emplace_back(intervention);
  }

  // A need that is met again while it is being tried fails, so the walk is repeated while it proves more.
  bool may_come_about(const pddl::Formula& goal) {
    if (std::ranges::any_of(rules_, &FlatRule::adds_anything)) return true;
    const FlatRule wanted(pddl::Schema{.condition = goal});
    for (;;) {
      const std::size_t known = possible_.size();
      tried_.clear();
      if (may_hold(wanted.precondition, fillers_of(wanted))) return true;
      if (possible_.size() == known) return false;
    }
  }

 private:
  static std::vector<Filler> fillers_of(const FlatRule& rule) {
    std::vector<Filler> fillers;
    fillers.reserve(rule.types.size());
    for (const pddl::TypeId type : rule.types) fillers.push_back({.type = type});
    return fillers;
  }

  bool fits(const Filler& filler, world::Value value) const {
    return filler.object ? *filler.object == value : symbols_.is_of_type(value, filler.type);
  }

  // Narrows `own` to what both allow, and returns whether anything is left.
  bool meet(Filler& own, const Filler& other) const {
    if (own.object) return fits(other, *own.object);
    const pddl::Description& description = situation_.description();
    const bool overlaps = other.object
                              ? fits(own, *other.object)
                              : (description.types[own.type].covers & description.types[other.type].covers).any();
    if (other.object || description.is_a(other.type, own.type)) own = other;
    return overlaps;
  }

  bool may_hold(std::span<const FlatRule::Literal> conjuncts, std::span<const Filler> variables) {
    return std::ranges::all_of(conjuncts, [&](const FlatRule::Literal& literal) {
      if (!literal.is_atom(literal.truth)) return true;
      Need need{literal.predicate, literal.truth};
      for (const FlatRule::Term term : literal.terms) {
        need.arguments.push_back(term.is_variable ? variables[term.index] : Filler{term.index});
      }
      return may_hold(need);
    });
  }

  bool may_hold(const Need& need) {
    const world::Head head = world::predicate_head(need.predicate);
    const auto is_goal = [](const Filler& each) { return each.type == pddl::kExpressionType; };
    if (symbols_.rules().is_static(head) || symbols_.is_derived(head) || std::ranges::any_of(need.arguments, is_goal))
      return true;
    if (possible_.contains(need) || tried_.size() >= kMostNeeds) return true;
    if (!tried_.insert(need).second) return false;
    if (!may_hold_now(need) && std::ranges::none_of(rules_, [&](const FlatRule& rule) { return gives(rule, need); }))
      return false;
    possible_.insert(need);
    return true;
  }

  bool may_hold_now(const Need& need) const {
    world::Values pattern;
    for (const Filler& each : need.arguments) pattern.push_back(each.object.value_or(world::kUnbound));
    if (!need.truth && std::ranges::count(pattern, world::kUnbound) > 0) return true;
    const world::State& state = situation_.state;
    const auto differs = [&](world::Arguments fact) {
      return !std::ranges::equal(need.arguments, fact, [&](const Filler& a, world::Value b) { return fits(a, b); });
    };
    return state.for_each(state.candidates(world::predicate_head(need.predicate), world::view(pattern)), differs) !=
           need.truth;
  }

  bool gives(const FlatRule& rule, const Need& need) {
    return std::ranges::any_of(need.truth ? rule.adds : rule.deletes, [&](const FlatRule::Effect& effect) {
      const std::vector<FlatRule::Term>& terms = effect.fact.terms;
      if (effect.fact.predicate != need.predicate || terms.size() != need.arguments.size()) return false;
      std::vector<Filler> variables = fillers_of(rule);
      for (std::size_t index = 0; index < terms.size(); ++index) {
        const FlatRule::Term term = terms[index];
        const Filler& wanted = need.arguments[index];
        if (term.is_variable ? !meet(variables[term.index], wanted) : !fits(wanted, term.index)) return false;
      }
      return may_hold(rule.precondition, variables) && may_hold(effect.guard, variables);
    });
  }

  const world::Situation& situation_;
  const world::Symbols& symbols_;
  std::vector<FlatRule> rules_;
  std::set<Need> possible_;
  std::set<Need> tried_;  // in this walk
};

}  // namespace

bool is_lost_for_good(const world::Situation& situation, const pddl::Formula& goal) {
  return !Prospects(situation).may_come_about(goal);
}

}  // namespace agley::quests
