#include "planner/world/rule_index.hpp"

#include <algorithm>
#include <utility>

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

Polarity opposite(Polarity polarity) {
  return polarity == Polarity::Both ? polarity : polarity_of(polarity == Polarity::Negative);
}

class OccurrenceFinder {
 public:
  OccurrenceFinder(std::span<const pddl::Variable> scope, LiftedRule& rule) : rule_(rule) { declare(scope); }

  void condition(const Formula& formula, Polarity polarity, bool in_effect) {
    declare(formula.variables);
    switch (formula.kind) {
      case Kind::Atom:
      case Kind::Fluent:
      case Kind::Variable:
        rule_.reads.push_back(occurrence(formula, polarity, in_effect));
        break;
      case Kind::Same:
        break;
      case Kind::Believes:
        believed([&] { condition(formula.parts[1], polarity, in_effect); });
        break;
      case Kind::Not:
        condition(formula.parts[0], opposite(polarity), in_effect);
        break;
      case Kind::Imply:
        condition(formula.parts[0], opposite(polarity), in_effect);
        condition(formula.parts[1], polarity, in_effect);
        break;
      case Kind::And:
      case Kind::Or:
      case Kind::Forall:
      case Kind::Exists:
        for (const Formula& part : formula.parts) condition(part, polarity, in_effect);
        break;
      default:
        for (const Formula& part : formula.parts) condition(part, Polarity::Both, in_effect);
    }
  }

  void effect(const Formula& formula, Polarity polarity) {
    declare(formula.variables);
    switch (formula.kind) {
      case Kind::Atom:
      case Kind::Fluent:
      case Kind::Variable:
        rule_.writes.push_back(occurrence(formula, polarity, false));
        break;
      case Kind::Not:
        effect(formula.parts[0], opposite(polarity));
        break;
      case Kind::Believes:
        believed([&] { effect(formula.parts[1], polarity); });
        break;
      case Kind::When:
        rule_.has_conditional_effects = true;
        condition(formula.parts[0], Polarity::Positive, true);
        effect(formula.parts[1], polarity);
        break;
      case Kind::And:
      case Kind::Forall:
        for (const Formula& part : formula.parts) effect(part, polarity);
        break;
      default:
        effect(formula.parts[0], Polarity::Both);
        condition(formula.parts[1], Polarity::Both, true);
    }
  }

 private:
  template <typename Visit>
  void believed(Visit visit) {
    rule_.mentions_beliefs = true;
    const bool outer = std::exchange(is_believed_, true);
    visit();
    is_believed_ = outer;
  }

  void declare(std::span<const pddl::Variable> variables) {
    for (const pddl::Variable& variable : variables) {
      if (variable.slot >= types_.size()) types_.resize(variable.slot + 1, pddl::kObjectType);
      types_[variable.slot] = variable.type;
    }
  }

  Occurrence occurrence(const Formula& formula, Polarity polarity, bool in_effect) const {
    Occurrence found{&formula, formula.kind == Kind::Variable ? Polarity::Both : polarity, in_effect};
    found.is_believed = is_believed_;
    for (const Formula& term : formula.parts) {
      const pddl::TypeId otherwise = term.kind == Kind::Object ? pddl::kObjectType : pddl::kExpressionType;
      found.types.push_back(term.kind == Kind::Variable ? types_[term.index] : otherwise);
    }
    return found;
  }

  LiftedRule& rule_;
  std::vector<pddl::TypeId> types_;  // by slot
  bool is_believed_ = false;
};

}  // namespace

std::vector<Occurrence> reads_of(const Formula& condition, std::span<const pddl::Variable> scope) {
  LiftedRule found;
  OccurrenceFinder(scope, found).condition(condition, Polarity::Positive, false);
  return std::move(found.reads);
}

RuleIndex::RuleIndex(std::shared_ptr<const pddl::Description> description)
    : description_(std::move(description)),
      readers_(function_head(std::max(description_->predicates.size(), description_->functions.size()))),
      writers_(readers_.size()),
      changes_(readers_.size(), false),
      strata_(order_derived_predicates(*description_)) {
  for (const pddl::Schema& action : description_->actions) add_rule(LiftedRule::Kind::Action, action);
  for (const pddl::Schema& axiom : description_->axioms) add_rule(LiftedRule::Kind::Axiom, axiom);
  for (const pddl::Schema& definition : description_->definitions) add_rule(LiftedRule::Kind::Definition, definition);
  for (LiftedRule& rule : rules_) {
    for (Occurrence& read : rule.reads) {
      read.rule = &rule;
      for (const Head head : heads_of(read)) readers_[head].push_back(&read);
    }
    for (Occurrence& write : rule.writes) {
      write.rule = &rule;
      for (const Head head : heads_of(write)) writers_[head].push_back(&write);
    }
  }
  beliefs_ = BeliefUsage(*description_, rules_);

  for (Head head = 0; head < changes_.size(); ++head) changes_[head] = !writers_[head].empty();
  changes_[predicate_head(pddl::kIntends)] = changes_[predicate_head(pddl::kDelegated)] = true;
  for (const pddl::Schema& intervention : description_->interventions) {
    LiftedRule rule;
    OccurrenceFinder(intervention.parameters, rule).effect(intervention.effect, Polarity::Positive);
    for (const Occurrence& write : rule.writes) {
      for (const Head head : heads_of(write)) changes_[head] = true;
    }
  }
  for (const PredicateGroup& stratum : strata_) {
    for (const pddl::PredicateId predicate : stratum.predicates) changes_[predicate_head(predicate)] = true;
  }
}

const std::vector<Invariant>& RuleIndex::invariants() const {
  std::call_once(invariants_found_, [&] { invariants_ = find_invariants(*description_, *this); });
  return invariants_;
}

void RuleIndex::add_rule(LiftedRule::Kind kind, const pddl::Schema& schema) {
  LiftedRule rule{kind, static_cast<std::uint32_t>(rules_.size()), &schema};
  OccurrenceFinder finder(schema.parameters, rule);
  finder.condition(schema.condition, Polarity::Positive, false);
  if (schema.cost) finder.condition(*schema.cost, Polarity::Both, true);
  finder.effect(schema.effect, kind == LiftedRule::Kind::Definition ? Polarity::Both : Polarity::Positive);
  if (schema.observers) rule.mentions_beliefs |= mentions_beliefs(schema.observers->condition);
  if (description_->witness && kind == LiftedRule::Kind::Action)
    rule.mentions_beliefs |= mentions_beliefs(*description_->witness);
  if (kind == LiftedRule::Kind::Axiom && rule.mentions_beliefs) rule.perceiver = perceiver_of(rule);
  rules_.push_back(std::move(rule));
}

std::vector<Head> RuleIndex::heads_of(const Occurrence& occurrence) const {
  if (!occurrence.is_any_literal()) return {head_of(*occurrence.formula)};
  std::vector<Head> heads(description_->predicates.size());
  for (pddl::PredicateId predicate = 0; predicate < heads.size(); ++predicate) {
    heads[predicate] = predicate_head(predicate);
  }
  return heads;
}

}  // namespace agley::world
