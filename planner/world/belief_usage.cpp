#include "planner/world/belief_usage.hpp"

#include <algorithm>
#include <array>

#include "planner/world/rule_index.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

class CharacterFinder {
 public:
  CharacterFinder(BeliefUsage& usage, std::span<const pddl::Variable> scope) : usage_(usage) { declare(scope); }

  void add(const Formula& term) {
    if (term.kind == Kind::Object) usage_.named_characters.insert(term.index);
    if (term.kind == Kind::Variable && term.index < types_.size()) usage_.character_types.insert(types_[term.index]);
  }

  void add_believers(const Formula& formula) {
    declare(formula.variables);
    if (formula.kind == Kind::Believes) add(formula.parts[0]);
    for (const Formula& part : formula.parts) add_believers(part);
  }

  void add_all(const pddl::Schema& schema) {
    for (const Formula& agent : schema.agents) add(agent);
    add_believers(schema.condition);
    add_believers(schema.effect);
    if (!schema.observers) return;
    usage_.character_types.insert(schema.observers->who.type);
    declare({&schema.observers->who, 1});
    add_believers(schema.observers->condition);
  }

 private:
  void declare(std::span<const pddl::Variable> variables) {
    for (const pddl::Variable& variable : variables) {
      if (variable.slot >= types_.size()) types_.resize(variable.slot + 1, pddl::kObjectType);
      types_[variable.slot] = variable.type;
    }
  }

  BeliefUsage& usage_;
  std::vector<pddl::TypeId> types_;  // by slot
};

bool is_settled_by(const LiftedRule& rule, const Occurrence& read) {
  return rule.kind != LiftedRule::Kind::Action && std::ranges::any_of(rule.writes, [&](const Occurrence& write) {
           return !write.is_believed && (write.is_any_literal() || read.is_any_literal() ||
                                         head_of(*write.formula) == head_of(*read.formula));
         });
}

}  // namespace

BeliefUsage::BeliefUsage(const pddl::Description& description, std::span<const LiftedRule> rules)
    : can_mislead(description.witness.has_value()) {
  for (const LiftedRule& rule : rules) {
    CharacterFinder(*this, rule.schema->parameters).add_all(*rule.schema);
    can_mislead |= rule.schema->observers || std::ranges::any_of(rule.writes, &Occurrence::is_believed);
    settling_mentions_them |= rule.kind != LiftedRule::Kind::Action && rule.mentions_beliefs;
  }
  for (const pddl::Schema& intervention : description.interventions) {
    CharacterFinder(*this, intervention.parameters).add_all(intervention);
  }
  if (description.utilities) {
    character_types.insert(description.utilities->characters);
    can_mislead = true;
  }
  CharacterFinder finder(*this, {});
  finder.add_believers(description.goal);
  for (const Formula& fact : description.initial) {
    if (fact.kind == Kind::Believes || (fact.kind == Kind::Atom && fact.index == pddl::kIntends))
      finder.add_believers(fact);
  }
  if (!description.witness) return;
  witness_needs_settling = std::ranges::any_of(
      reads_of(*description.witness, std::array<pddl::Variable, 2>{{{}, {.slot = 1}}}), [&](const Occurrence& read) {
        return read.is_believed ||
               std::ranges::any_of(rules, [&](const auto& rule) { return is_settled_by(rule, read); });
      });
}

bool mentions_beliefs(const Formula& formula) {
  return formula.kind == Kind::Believes ||
         (formula.kind != Kind::Atom && std::ranges::any_of(formula.parts, mentions_beliefs));
}

}  // namespace agley::world
