#include "planner/search/means.hpp"

#include <algorithm>
#include <utility>

namespace agley::search {
namespace {

Slots slots_mentioned(const pddl::Formula& formula, Slots among) {
  if (formula.kind == pddl::Kind::Variable) return (Slots{1} << formula.index) & among;
  Slots slots = 0;
  for (const pddl::Formula& part : formula.parts) slots |= slots_mentioned(part, among);
  return slots;
}

bool is_past_changing(const world::Symbols& symbols, const pddl::Formula& formula, bool truth) {
  if (formula.kind != pddl::Kind::Atom) return formula.kind == pddl::Kind::Same;
  return std::ranges::none_of(symbols.rules().writers(world::head_of(formula)), [&](const world::Occurrence* write) {
    return overlap(write->polarity, world::polarity_of(truth));
  });
}

// `means` is what is known of the rule on the way down to this part of its effect.
void add_means(const world::Symbols& symbols, world::Head head, const pddl::Formula& effect, const Means& means,
               std::vector<Means>& found) {
  using pddl::Kind;
  if (effect.kind == Kind::And) {
    for (const pddl::Formula& part : effect.parts) add_means(symbols, head, part, means, found);
  } else if (effect.kind == Kind::Forall || effect.kind == Kind::When) {
    Means inner = means;
    inner.variables.insert(inner.variables.end(), effect.variables.begin(), effect.variables.end());
    if (effect.kind == Kind::When) add_needs(symbols, effect.parts[0], true, slots_of(inner.variables), inner.needs);
    add_means(symbols, head, effect.parts.back(), inner, found);
  } else if (effect.kind == Kind::Believes && means.believer == nullptr) {
    Means inner = means;
    inner.believer = effect.parts.data();
    add_means(symbols, head, effect.parts[1], inner, found);
  } else if (effect.kind != Kind::Variable && effect.kind != Kind::Believes) {
    const pddl::Formula& changed = effect.kind == Kind::Atom ? effect : effect.parts[0];
    if ((changed.kind != Kind::Atom && changed.kind != Kind::Fluent) || world::head_of(changed) != head) return;
    Means& added = found.emplace_back(means);
    added.effect = &changed;
    added.truth = effect.kind != Kind::Not;
  }
}

}  // namespace

Slots slots_of(std::span<const pddl::Variable> variables) {
  Slots slots = 0;
  for (const pddl::Variable& variable : variables) slots |= Slots{1} << variable.slot;
  return slots;
}

void add_needs(const world::Symbols& symbols, const pddl::Formula& condition, bool truth, Slots among,
               std::vector<Need>& needs) {
  using pddl::Kind;
  const bool is_junction = condition.kind == Kind::And || condition.kind == Kind::Or || condition.kind == Kind::Imply;
  if (condition.kind == Kind::Not) {
    add_needs(symbols, condition.parts[0], !truth, among, needs);
  } else if (is_junction && (condition.kind == Kind::And) == truth) {
    for (const pddl::Formula& part : condition.parts) {
      add_needs(symbols, part, truth != condition.has_premise(part), among, needs);
    }
  } else {
    needs.push_back(
        {&condition, truth, slots_mentioned(condition, among), is_past_changing(symbols, condition, truth)});
  }
}

std::vector<Means> means_for(const world::Symbols& symbols, world::Head head) {
  std::vector<Means> found;
  const world::LiftedRule* last = nullptr;
  for (const world::Occurrence* write : symbols.rules().writers(head)) {
    if (write->is_any_literal() || std::exchange(last, write->rule) == write->rule) continue;
    const world::LiftedRule& rule = *write->rule;
    const pddl::Schema& schema = *rule.schema;
    Means means{&rule, schema.parameters};
    if (means.is_action() && schema.agents.empty()) continue;
    add_needs(symbols, schema.condition, true, slots_of(schema.parameters), means.needs);
    add_means(symbols, head, schema.effect, means, found);
  }
  return found;
}

}  // namespace agley::search
