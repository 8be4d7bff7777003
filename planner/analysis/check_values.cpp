// Values that an action reads and `:init` leaves out, such as the length of one road among many.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "planner/analysis/check_context.hpp"
#include "planner/analysis/wording.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/world/join.hpp"
#include "planner/world/limits.hpp"

namespace agley::analysis {
namespace {

using pddl::Formula;
using pddl::Kind;

constexpr std::size_t kMostValuesNamed = 3;

// Those without a default that a part of a precondition always reads.
void add_required_fluents(const world::Symbols& symbols, const Formula& formula, std::vector<const Formula*>& fluents) {
  if (formula.kind == Kind::Fluent) {
    if (std::isnan(symbols.unset_value(formula.index))) fluents.push_back(&formula);
  } else if (pddl::is_numeric_test(formula.kind) || pddl::is_arithmetic(formula.kind) ||
             (formula.kind == Kind::Not && pddl::is_comparison(formula.parts[0].kind))) {
    for (const Formula& part : formula.parts) add_required_fluents(symbols, part, fluents);
  }
}

// Whether the part is a fact that nothing makes true, so that it holds only where it did at the start.
bool is_never_gained(const world::Symbols& symbols, const Formula& part) {
  if (part.kind != Kind::Atom || symbols.description().predicates[part.index].derived) return false;
  return std::ranges::all_of(
      symbols.rules().writers(world::predicate_head(part.index)),
      [](const world::Occurrence* write) { return write->polarity == world::Polarity::Negative; });
}

// Only the parts that play never makes true say for which arguments the action is meant.
Formula fixed_parts(const world::Symbols& symbols, const ConjunctiveQuery& needs) {
  const auto is_fixed_fact = [&](const world::Occurrence& read) {
    return read.formula->kind == Kind::Atom && symbols.is_static_predicate(read.formula->index);
  };
  Formula fixed;
  for (const Formula& part : needs.parts) {
    if (is_never_gained(symbols, part) || std::ranges::all_of(world::reads_of(part, needs.scope), is_fixed_fact))
      fixed.parts.push_back(part);
  }
  return fixed;
}

// One more than are named, if there are so many.
std::set<std::string> unset_values(const world::Situation& start, const ConjunctiveQuery& needs,
                                   const Formula& fluent) {
  Formula meant = fixed_parts(*start.symbols, needs);
  Scope own;
  Scope others;
  for (const pddl::Variable& variable : needs.scope) {
    if (pddl::mentions_slot(fluent, variable.slot)) {
      own.push_back(variable);
    } else if (pddl::mentions_slot(meant, variable.slot)) {
      others.push_back(variable);
    }
  }
  if (!others.empty()) meant = pddl::exists(others, meant);
  const Formula lacking = pddl::conjunction({meant, pddl::negation(pddl::compound(Kind::Defined, {fluent}))});
  world::JoinBudget budget(start.description(), world::kMaxJoinSteps);
  world::Values bindings(needs.scope.size(), world::kUnbound);
  std::set<std::string> found;
  world::Join(start, budget).for_each(own, lacking, true, bindings, [&] {
    found.insert(start.symbols->text(start.symbols->atom(fluent, world::view(bindings))));
    return found.size() <= kMostValuesNamed;
  });
  return found;
}

void warn_of_unset(CheckContext& context, const pddl::Schema& action, const ConjunctiveQuery& needs,
                   const Formula& fluent) {
  const std::set<std::string> unset = unset_values(context.start(), needs, fluent);
  if (unset.empty()) return;
  std::vector<std::string> names(unset.begin(), unset.end());
  if (names.size() > kMostValuesNamed) names.back() = "others";
  context.warn(action.place_at(fluent.offset),
               fmt::format(R"(nothing sets {}, so "{}" cannot run where it reads {})", listed(names), action.name,
                           names.size() == 1 ? "that value" : "those values"));
}

}  // namespace

void check_values_are_set(CheckContext& context) {
  for (const pddl::Schema& action : context.description().actions) {
    ConjunctiveQuery needs{.scope = action.parameters};
    needs.add(action.condition);
    std::vector<const Formula*> fluents;
    for (const Formula& part : needs.parts) add_required_fluents(*context.start().symbols, part, fluents);
    std::set<std::string> seen;
    for (const Formula* fluent : fluents) {
      const std::string text = context.description().show(*fluent, needs.scope);
      try {
        if (seen.insert(text).second) warn_of_unset(context, action, needs, *fluent);
      } catch (const pddl::InputError&) {
        context.undecided.push_back(
            fmt::format(R"("{}" has too many instances to check that {} is set for each)", action.name, text));
      }
    }
  }
}

}  // namespace agley::analysis
