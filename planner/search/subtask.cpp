#include "planner/search/subtask.hpp"

#include <algorithm>
#include <utility>

namespace agley::search {

using task::Condition;
using task::Effect;
using task::FactId;
using task::Literal;
using task::NodeId;
using task::OperatorId;
using task::Quantity;
using task::RuleId;

Subtask::Subtask(const task::Grounding& grounding, const RelaxedReachability& reach,
                 std::span<const task::IntentionId> intentions, std::span<const task::ActionId> twice)
    : whole_(grounding.task()), whole_state_(grounding.start()) {
  originals_.assign(twice.begin(), twice.end());
  choose_rules(grounding, reach);
  if (whole_.beliefs) choose_minds();
  number_facts(reach, choose_facts(grounding, reach, intentions));
  task_.rules.reserve(originals_.size());
  for (const RuleId rule : originals_) add_rule(grounding, reach, rule);

  const auto renumber = [&](RuleId rule) {
    return static_cast<RuleId>(std::ranges::lower_bound(originals_, rule) - originals_.begin());
  };
  task_.first_axiom = renumber(whole_.first_axiom);
  task_.first_derived = renumber(whole_.first_derived);
  for (const task::Stratum& stratum : whole_.strata) {
    const task::Stratum kept{renumber(stratum.first), renumber(stratum.last), stratum.recursive};
    if (kept.first != kept.last) task_.strata.push_back(kept);
  }
  add_intentions(intentions);
  task_.index_rules();
  if (task_.beliefs) add_beliefs();
  start_ = translate_state(whole_state_);
}

void Subtask::choose_rules(const task::Grounding& grounding, const RelaxedReachability& reach) {
  const task::RelaxedGraph& graph = grounding.relaxed();
  const auto can_change = [&](RuleId rule) {
    // A derived fact that is the same in every mind has no side effects either.
    if (whole_.beliefs && rule >= whole_.first_derived) {
      const Literal fact = whole_.rules[rule].effects[0].literals[0];
      return reach.reached(fact) && reach.reached(!fact);
    }
    for (const OperatorId op : graph.operators_of(rule)) {
      if (!reach.fired(op)) continue;
      for (const NodeId output : graph.outputs[op]) {
        const Literal literal = Literal::from_index(output);
        if (reach.reached(!literal) || whole_.is_movement(literal.fact())) return true;
      }
    }
    return false;
  };
  originals_.reserve(reach.rules().size());
  std::ranges::copy_if(reach.rules(), std::back_inserter(originals_),
                       [&](RuleId rule) { return whole_.is_action(rule) || can_change(rule); });
  std::ranges::sort(originals_);
}

// A fact stays if some rule asserts it, even if that changes nothing: asserting it still makes causal links.
std::vector<std::uint8_t> Subtask::choose_facts(const task::Grounding& grounding, const RelaxedReachability& reach,
                                                std::span<const task::IntentionId> intentions) const {
  const task::RelaxedGraph& graph = grounding.relaxed();
  std::vector<std::uint8_t> kept(whole_.fact_count, 0);
  for (const RuleId rule : originals_) {
    for (const OperatorId op : graph.operators_of(rule)) {
      if (!reach.fired(op)) continue;
      for (const NodeId output : graph.outputs[op]) kept[output / 2] = 1;
    }
  }
  for (const task::Delegation& delegation : whole_.delegations) {
    // Relying on what was ordered is a link to the order, even if it was true all along.
    for (const Literal asked : delegation.literal) kept[asked.fact()] |= kept[delegation.fact.fact()];
  }
  for (const task::IntentionId intention : intentions) kept[whole_.intentions[intention].held.fact()] = 1;
  if (whole_.beliefs) choose_beliefs(reach, kept);
  return kept;
}

void Subtask::number_facts(const RelaxedReachability& reach, std::span<const std::uint8_t> kept) {
  literals_.resize(whole_.literal_count());
  for (FactId fact = 0; fact < whole_.fact_count; ++fact) {
    for (const bool truth : {true, false}) {
      const Literal literal(fact, truth);
      std::uint32_t& entry = literals_[literal.index()];
      entry = kept[fact] != 0 ? Literal(task_.fact_count, truth).index() : kAlways;
      if (!reach.reached(literal) && (kept[fact] == 0 || !whole_.is_movement(fact))) entry = kNever;
    }
    if (kept[fact] == 0) continue;
    facts_.push_back(fact);
    if (whole_.is_movement(fact)) {
      task_.fluents.push_back(whole_.fluents[whole_.fluent_of(fact)]);
      task_.fluents.back().movement = task_.fact_count;
    }
    ++task_.fact_count;
  }
}

void Subtask::add_rule(const task::Grounding& grounding, const RelaxedReachability& reach, RuleId original) {
  const task::Rule& source = whole_.rules[original];
  task::Rule& rule = task_.rules.emplace_back();
  rule.agents = source.agents;
  rule.least_cost = source.least_cost;
  if (source.varying_cost) rule.varying_cost = std::make_shared<const Quantity>(translate(*source.varying_cost));
  translate(source.condition, rule.condition);
  rule.effects.reserve(source.effects.size());
  OperatorId op = grounding.relaxed().first_operator[original];
  for (const Effect& effect : source.effects) {
    const bool happens = effect.when.is_empty() || reach.fired(++op);
    if (happens || original >= whole_.first_derived) rule.effects.push_back(translate(effect));
  }
}

void Subtask::add_intentions(std::span<const task::IntentionId> intentions) {
  task_.intentions.reserve(intentions.size());
  for (const task::IntentionId id : intentions) {
    const task::Intention& source = whole_.intentions[id];
    task_.intentions.push_back(
        {source.character, *translate(source.held), translate(source.goal), translate(source.unmet)});
  }
  for (const task::Delegation& source : whole_.delegations) {
    const std::optional<Literal> fact = translate(source.fact);
    if (!fact) continue;
    task::Delegation& delegation = task_.delegations.emplace_back(task::Delegation{source.character, *fact});
    for (const Literal literal : source.literal) {
      if (const std::optional<Literal> asked = translate(literal)) delegation.literal.push_back(*asked);
    }
    for (const task::IntentionId own : source.intentions) {
      const auto found = std::ranges::lower_bound(intentions, own);
      if (found == intentions.end() || *found != own) continue;
      delegation.intentions.push_back(static_cast<task::IntentionId>(found - intentions.begin()));
    }
  }
}

std::optional<task::ActionId> Subtask::find(task::ActionId original) const {
  const auto found = std::ranges::lower_bound(originals_, original);
  if (found == originals_.end() || *found != original) return std::nullopt;
  return static_cast<task::ActionId>(found - originals_.begin());
}

std::optional<Literal> Subtask::translate(Literal literal) const {
  const std::uint32_t index = literals_[literal.index()];
  return index >= kNever ? std::nullopt : std::optional(Literal::from_index(index));
}

Condition Subtask::translate(const Condition& condition) const {
  Condition result;
  translate(condition, result);
  return result;
}

std::optional<Literal> Subtask::translate_fact(Literal literal) const {
  if (const std::optional<Literal> same = translate(literal)) return same;
  const std::optional<Literal> opposite = translate(!literal);
  return opposite ? std::optional(!*opposite) : std::nullopt;
}

void Subtask::translate(const Condition& condition, Condition& into) const {
  for (const Literal literal : condition.literals) {
    const std::uint32_t index = literals_[literal.index()];
    if (index == kNever) {
      into = Condition::never();
      return;
    }
    if (index != kAlways) into.literals.push_back(Literal::from_index(index));
  }
  const auto is_never = [&](Literal literal) { return literals_[literal.index()] == kNever; };
  for (const task::Choice& source : condition.choices) {
    task::Choice choice{.met = source.met};
    for (const Condition& option : source.options) {
      if (std::ranges::none_of(option.literals, is_never)) offer(choice, translate(option));
    }
    require(into, std::move(choice));
  }
  for (const task::Comparison& source : condition.comparisons) translate(source, into);
}

void Subtask::translate(const task::Comparison& source, Condition& into) const {
  task::Comparison comparison{translate(source.left), source.relation,          translate(source.right), {},
                              source.weighs,          source.holds_if_undefined};
  for (const Literal helper : source.helped_by) {
    if (const std::optional<Literal> kept = translate_fact(helper)) comparison.helped_by.push_back(*kept);
  }
  if (!comparison.helped_by.empty()) {
    require(into, Condition{.comparisons = {std::move(comparison)}});
  } else if (!holds(source, whole_state_)) {
    into = Condition::never();
  }
}

// A weighted condition may be relied on for being false, so it keeps every fact that a rule asserts.
Condition Subtask::translate_weighted(const Condition& condition) const {
  Condition result;
  for (const Literal literal : condition.literals) {
    if (const std::optional<Literal> kept = translate_fact(literal)) {
      result.literals.push_back(*kept);
    } else if (!whole_state_.holds(literal)) {
      return Condition::never();
    }
  }
  for (const task::Choice& source : condition.choices) {
    task::Choice choice{.met = source.met};
    for (const Condition& option : source.options) offer(choice, translate_weighted(option));
    require(result, std::move(choice));
  }
  for (const task::Comparison& source : condition.comparisons) translate(source, result);
  return result;
}

Quantity Subtask::translate(const Quantity& quantity) const {
  Quantity result{.kind = quantity.kind, .constant = quantity.constant};
  if (quantity.kind == Quantity::Kind::Fluent) {
    const std::optional<Literal> movement = translate(Literal(quantity.movement, true));
    if (!movement) return {.constant = whole_state_.value(quantity.fluent)};
    result.fluent = task_.fluent_of(movement->fact());
    result.movement = movement->fact();
  } else if (quantity.kind == Quantity::Kind::Weighted) {
    std::vector<task::Weight> weights;
    weights.reserve(quantity.weights->size());
    for (const task::Weight& weight : *quantity.weights) {
      weights.push_back({translate_weighted(weight.when), translate(weight.amount)});
    }
    result = weighted_sum(quantity.constant, std::move(weights));
  }
  result.lean = quantity.lean;
  for (const Quantity& part : quantity.parts) result.parts.push_back(translate(part));
  return result;
}

Effect Subtask::translate(const Effect& effect) const {
  Effect result;
  translate(effect.when, result.when);
  for (const Literal literal : effect.literals) result.literals.push_back(*translate(literal));
  for (const task::Update& update : effect.updates) {
    // A change of zero moves nothing, so its fluent may be gone.
    if (const std::optional<Literal> movement = translate(Literal(whole_.fluents[update.fluent].movement, true))) {
      result.updates.push_back(
          {task_.fluent_of(movement->fact()), update.relative, translate(update.amount), update.order});
    }
  }
  return result;
}

}  // namespace agley::search
