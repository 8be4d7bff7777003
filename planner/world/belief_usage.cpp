#include "planner/world/belief_usage.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

void add_beliefs_in(const Formula& formula, std::vector<const Formula*>& beliefs) {
  if (formula.kind == Kind::Atom) return;
  if (formula.kind == Kind::Believes) beliefs.push_back(&formula);
  for (const Formula& part : formula.parts) add_beliefs_in(part, beliefs);
}

bool mentions_any_literal(const LiftedRule& rule) {
  return std::ranges::any_of(rule.reads, &Occurrence::is_any_literal) ||
         std::ranges::any_of(rule.writes, &Occurrence::is_any_literal);
}

// What the perceptions may change in a mind, by themselves or through its axioms and definitions.
std::set<Head> changed_by_perceiving(std::span<const LiftedRule> rules) {
  std::set<Head> heads;
  const auto is_among = [&](const Occurrence& each) { return heads.contains(head_of(*each.formula)); };
  for (std::size_t known = SIZE_MAX; std::exchange(known, heads.size()) != heads.size();) {
    for (const LiftedRule& rule : rules) {
      const bool is_set_off = rule.perceiver != nullptr || std::ranges::any_of(rule.reads, is_among) ||
                              std::ranges::any_of(rule.writes, is_among);
      if (rule.kind == LiftedRule::Kind::Action || !is_set_off) continue;
      for (const Occurrence& write : rule.writes) heads.insert(head_of(*write.formula));
    }
  }
  return heads;
}

}  // namespace

const Formula* perceiver_of(const LiftedRule& axiom) {
  std::vector<const Formula*> beliefs;
  add_beliefs_in(axiom.schema->condition, beliefs);
  add_beliefs_in(axiom.schema->effect, beliefs);
  if (beliefs.empty() || !std::ranges::all_of(axiom.writes, &Occurrence::is_believed)) return nullptr;
  const Formula& term = beliefs.front()->parts[0];
  const bool is_given =
      term.kind == Kind::Object || (term.kind == Kind::Variable && term.index < axiom.schema->parameters.size());
  const auto is_theirs = [&](const Formula* belief) {
    return belief->parts[0].kind == term.kind && belief->parts[0].index == term.index &&
           !mentions_beliefs(belief->parts[1]);
  };
  return is_given && std::ranges::all_of(beliefs, is_theirs) ? &term : nullptr;
}

void BeliefUsage::sort_axioms(std::span<const LiftedRule> rules) {
  bool has_any_literal = false;
  for (const LiftedRule& rule : rules) {
    if (rule.kind == LiftedRule::Kind::Action) continue;
    has_any_literal |= mentions_any_literal(rule);
    if (!rule.mentions_beliefs) continue;
    if (rule.kind == LiftedRule::Kind::Definition) {
      definitions_mention_them = true;
    } else {
      (rule.perceiver != nullptr ? perceptions : other_axioms).push_back(&rule);
    }
  }
  if (definitions_mention_them || (has_any_literal && !perceptions.empty())) return;
  for (const LiftedRule* perception : perceptions) {
    for (const Occurrence& read : perception->reads) {
      const Head head = head_of(*read.formula);
      perceived_.resize(std::max<std::size_t>(perceived_.size(), head + 1));
      if (!read.is_believed) perceived_[head] = true;
    }
  }
  const std::set<Head> changed = changed_by_perceiving(rules);
  const auto may_change = [&](const Occurrence& each) {
    return each.is_believed && changed.contains(head_of(*each.formula));
  };
  minds_can_wait = std::ranges::none_of(other_axioms, [&](const LiftedRule* axiom) {
    return std::ranges::any_of(axiom->reads, may_change) || std::ranges::any_of(axiom->writes, may_change);
  });
}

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
  sort_axioms(rules);
  if (description.utilities) {
    minds_can_wait = false;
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
