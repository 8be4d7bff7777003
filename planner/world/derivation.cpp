#include "planner/world/derivation.hpp"

#include <algorithm>
#include <ranges>

namespace agley::world {
namespace {

bool defines(const LiftedRule& rule, const PredicateGroup& group) {
  return rule.kind == LiftedRule::Kind::Definition &&
         std::ranges::count(group.predicates, rule.schema->effect.index) > 0;
}

bool ranges_over(const Symbols& symbols, Variables variables, std::span<const ObjectId> objects) {
  const pddl::Description& description = symbols.description();
  return std::ranges::any_of(variables, [&](const pddl::Variable& variable) {
    return std::ranges::any_of(
        objects, [&](ObjectId object) { return description.is_a(description.objects[object].type, variable.type); });
  });
}

// Appends the facts that the definition gives under the bindings.
void add_defined(Join& join, const pddl::Schema& definition, Values bindings, std::vector<Atom>& facts) {
  join.for_each(definition.parameters, definition.condition, true, bindings, [&] {
    facts.push_back(join.symbols().atom(definition.effect, view(bindings)));
    return true;
  });
}

bool is_defined(Join& join, const Atom& fact) {
  return std::ranges::any_of(join.symbols().rules().writers(fact.head), [&](const Occurrence* write) {
    if (write->rule->kind != LiftedRule::Kind::Definition) return false;
    std::optional<Values> bindings = trigger(join.symbols(), *write, view(fact.arguments));
    return bindings && join.holds(write->rule->schema->condition, *bindings);
  });
}

std::vector<Assignment> recompute(const Situation& situation, const PredicateGroup& group, JoinBudget& budget) {
  const Symbols& symbols = *situation.symbols;
  std::vector<Assignment> changes;
  for (const pddl::PredicateId predicate : group.predicates) {
    situation.state.for_each(situation.state.candidates(predicate_head(predicate), {}), [&](Arguments arguments) {
      changes.push_back({{predicate_head(predicate), {arguments.begin(), arguments.end()}}, std::nullopt});
      return true;
    });
  }
  Situation without = situation;
  without.state.assign(changes);

  // A group never negates itself, so a relaxation that only gains its facts is exact.
  TupleIndex derived;
  const TupleIndex nothing;
  const Relaxation so_far{derived, nothing};
  Join join(without, budget, &so_far);
  std::vector<Atom> found;
  const auto follow = [&](const LiftedRule& rule, Values bindings) {
    budget.blame(*rule.schema);
    add_defined(join, *rule.schema, std::move(bindings), found);
    for (const Atom& fact : std::exchange(found, {})) derived.insert(fact.head, view(fact.arguments));
  };
  for (const LiftedRule& rule : symbols.rules().rules()) {
    if (defines(rule, group)) follow(rule, {});
  }
  for (TupleId next = 0; group.recursive && next < derived.size(); ++next) {
    for (const Occurrence* read : symbols.rules().readers(derived.head(next))) {
      if (!defines(*read->rule, group)) continue;
      if (auto bindings = trigger(symbols, *read, derived.arguments(next))) follow(*read->rule, std::move(*bindings));
    }
  }

  std::erase_if(changes,
                [&](const Assignment& old) { return derived.contains(old.atom.head, view(old.atom.arguments)); });
  for (TupleId fact = 0; fact < derived.size(); ++fact) {
    if (!situation.state.get(derived.head(fact), derived.arguments(fact)))
      changes.push_back({derived.atom(fact), kTrue});
  }
  return changes;
}

std::vector<Assignment> revise(const Situation& situation, const PredicateGroup& group,
                               std::span<const Assignment> causes, JoinBudget& budget) {
  const Symbols& symbols = *situation.symbols;
  Join join(situation, budget);
  std::vector<Atom> suspects;
  for (const Assignment& cause : causes) {
    // The definitions are the last of the rules.
    for (const Occurrence* read : std::views::reverse(symbols.rules().readers(cause.atom.head))) {
      if (read->rule->kind != LiftedRule::Kind::Definition) break;
      const pddl::Schema& definition = *read->rule->schema;
      const auto bindings =
          defines(*read->rule, group) ? trigger(symbols, *read, view(cause.atom.arguments)) : std::nullopt;
      if (!bindings) continue;
      if (group.recursive) return recompute(situation, group, budget);
      budget.blame(definition);
      add_defined(join, definition, *bindings, suspects);
      const Values pattern = pattern_of(symbols, definition.effect, view(*bindings));
      std::ranges::move(situation.state.matching(head_of(definition.effect), view(pattern)),
                        std::back_inserter(suspects));
    }
  }
  std::ranges::sort(suspects, std::less<>());
  suspects.erase(std::ranges::unique(suspects).begin(), suspects.end());
  std::vector<Assignment> changes;
  for (Atom& fact : suspects) {
    const Content content = is_defined(join, fact) ? kTrue : std::nullopt;
    if (content != situation.state.get(fact)) changes.push_back({std::move(fact), content});
  }
  return changes;
}

}  // namespace

std::optional<Values> trigger(const Symbols& symbols, const Occurrence& occurrence, Arguments arguments) {
  const std::vector<pddl::Variable>& parameters = occurrence.rule->schema->parameters;
  std::optional<Values> bindings(std::in_place, parameters.size(), kUnbound);
  if (!occurrence.is_any_literal() && !unify(symbols, parameters, *occurrence.formula, arguments, *bindings)) {
    bindings.reset();
  }
  return bindings;
}

bool quantifies_over(const Symbols& symbols, const pddl::Formula& formula, std::span<const ObjectId> objects) {
  return ranges_over(symbols, formula.variables, objects) ||
         std::ranges::any_of(formula.parts,
                             [&](const pddl::Formula& part) { return quantifies_over(symbols, part, objects); });
}

void derive(Situation& situation, std::vector<Assignment>& changes, std::span<const ObjectId> objects,
            JoinBudget& budget) {
  const Symbols& symbols = *situation.symbols;
  for (const PredicateGroup& group : symbols.rules().strata()) {
    const auto has_new_range = [&](const LiftedRule& rule) {
      return defines(rule, group) && (ranges_over(symbols, rule.schema->parameters, objects) ||
                                      quantifies_over(symbols, rule.schema->condition, objects));
    };
    const bool anew = !objects.empty() && std::ranges::any_of(symbols.rules().rules(), has_new_range);
    const std::vector<Assignment> more =
        anew ? recompute(situation, group, budget) : revise(situation, group, changes, budget);
    situation.state.assign(more);
    changes.insert(changes.end(), more.begin(), more.end());
  }
}

void derive_all(Situation& situation, JoinBudget& budget) {
  for (const PredicateGroup& group : situation.symbols->rules().strata()) {
    situation.state.assign(recompute(situation, group, budget));
  }
}

}  // namespace agley::world
