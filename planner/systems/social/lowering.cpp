#include "planner/systems/social/lowering.hpp"

#include <algorithm>

#include "planner/systems/social/guards.hpp"
#include "planner/systems/social/reader.hpp"

namespace agley::social {
namespace {

using pddl::Formula;
using pddl::Kind;

Formula lower_rule(const pddl::Description& description, const Rule& rule) {
  pddl::Formulas needs = pddl::all_different(description, rule.variables, rule.given);
  needs.insert(needs.end(), rule.when.parts.begin(), rule.when.parts.end());
  Formula weight = pddl::number_term(rule.weight);
  if (!needs.empty())
    weight = pddl::compound(Kind::Weighted, {needs.size() == 1 ? needs[0] : pddl::conjunction(needs), weight});
  if (rule.variables.size() == rule.given) return weight;
  return {
      .kind = Kind::Sum, .parts = {weight}, .variables = {rule.variables.begin() + rule.given, rule.variables.end()}};
}

// A status that is given again starts its time again.
Formula restarting_timers(const SocialConfig& config, Formula effect) {
  if (effect.kind == Kind::Atom) {
    const auto status = std::ranges::find(config.statuses, effect.index, &Status::predicate);
    if (status == config.statuses.end() || status->turns == 0) return effect;
    return pddl::conjunction(
        {effect, pddl::compound(Kind::Assign, {pddl::fluent(status->until, effect.parts), pddl::number_term(0)})});
  }
  const bool is_second = effect.kind == Kind::When || effect.kind == Kind::Believes;
  if (is_second || effect.kind == Kind::And || effect.kind == Kind::Forall) {
    for (Formula& part : std::span(effect.parts).subspan(is_second ? 1 : 0)) {
      part = restarting_timers(config, std::move(part));
    }
  }
  return effect;
}

Formula next_turn(const SocialConfig& config) {
  return config.turn ? pddl::compound(Kind::Increase, {pddl::fluent(*config.turn), pddl::number_term(1)}) : Formula();
}

Formula stamps(const SocialConfig& config, const Move& move, std::span<const std::uint32_t> tags) {
  if (!config.turn) return {};
  const Formula begun = pddl::compound(Kind::Weighted, {is_player(config, kInitiator), pddl::number_term(1)});
  const pddl::Formulas between{pddl::variable_term(kInitiator),
                               pddl::variable_term(move.has_responder ? kResponder : kInitiator)};
  pddl::Formulas effects;
  for (const std::uint32_t tag : tags) {
    const Formula last = pddl::fluent(config.tags[tag].last, between);
    effects.push_back(
        pddl::compound(Kind::Assign, {last, pddl::compound(Kind::Add, {pddl::fluent(*config.turn), begun})}));
  }
  return pddl::conjunction(std::move(effects));
}

// The first outcome that matches.
Formula response(const SocialConfig& config, const Move& move, bool accepted) {
  pddl::Formulas effects;
  pddl::Formulas passed_over;
  for (const Outcome& outcome : move.outcomes) {
    if (outcome.accepted != accepted) continue;
    const Formula effect = pddl::conjunction({restarting_timers(config, outcome.effect),
                                              stamps(config, move, std::span(outcome.tags).subspan(move.tags.size()))});
    effects.push_back(
        pddl::compound(Kind::When, {pddl::conjunction({outcome.when, pddl::conjunction(passed_over)}), effect}));
    passed_over.push_back(pddl::negation(outcome.when));
  }
  return pddl::conjunction(std::move(effects));
}

}  // namespace

Formula is_player(const SocialConfig& config, std::uint32_t slot) {
  return pddl::equality(pddl::variable_term(slot), pddl::object_term(config.player));
}

Formula lower_score(const pddl::Description& description, const SocialConfig& config, std::span<const Use> uses,
                    std::size_t scope) {
  pddl::Formulas terms;
  terms.reserve(uses.size());
  for (const Use& use : uses) {
    terms.push_back(pddl::rename_slots(lower_rule(description, config.rules[use.rule]), use.slots,
                                       static_cast<std::uint32_t>(scope)));
  }
  if (terms.size() > 1) return pddl::compound(Kind::Add, std::move(terms));
  return terms.empty() ? pddl::number_term(0) : terms[0];
}

std::vector<Use> volition_of(const SocialConfig& config, const Move& move) {
  std::vector<Use> uses = move.volition;
  const std::vector<Use>& general = config.intents[move.intent].general;
  if (move.has_responder) uses.insert(uses.end(), general.begin(), general.end());
  return uses;
}

pddl::Schema lower_move(const pddl::Description& description, const SocialConfig& config, const Move& move) {
  const std::size_t scope = move.parameters.size();
  const Formula by_player = is_player(config, kInitiator);
  const Formula volition = lower_score(description, config, volition_of(config, move), scope);
  // Not an `imply`, whose second part would be ground for the others too.
  const Formula margin =
      pddl::compound(Kind::Weighted, {by_player, pddl::compound(Kind::Subtract, {volition, pddl::number_term(1)})});
  const Formula accepted = pddl::compound(
      Kind::GreaterOrEqual, {lower_score(description, config, move.acceptance, scope), pddl::number_term(0)});
  pddl::Formulas effects{pddl::compound(Kind::When, {by_player, next_turn(config)}), stamps(config, move, move.tags)};
  for (const bool is_accepted : {true, false}) {
    if (std::ranges::count(move.outcomes, is_accepted, &Outcome::accepted) == 0) continue;
    effects.push_back(pddl::compound(
        Kind::When, {is_accepted ? accepted : pddl::negation(accepted), response(config, move, is_accepted)}));
  }
  return {.name = move.name,
          .parameters = move.parameters,
          .condition = pddl::conjunction(pddl::conjuncts_of(
              pddl::conjunction({move.needs, pddl::compound(Kind::GreaterOrEqual, {margin, pddl::number_term(0)})}))),
          .effect = pddl::conjunction(std::move(effects)),
          .agents = {pddl::variable_term(kInitiator)}};
}

pddl::Schema lower_pass(const SocialConfig& config) {
  return {.name = "pass-turn",
          .parameters = parties(config, false),
          .condition = is_player(config, kInitiator),
          .effect = next_turn(config),
          .agents = {pddl::variable_term(kInitiator)}};
}

// Axioms watch the fact, so that it expires whichever action, quest or report gave it. Each needs the fact to be true
// or its timer to be set, so a join finds them.
void add_timer(pddl::Description& description, const SocialConfig& config, const Status& status,
               const pddl::Place& place) {
  if (status.turns == 0 || !config.turn) return;
  const Scope& scope = description.predicates[status.predicate].signatures.front();
  const Formula fact = pddl::atom(status.predicate, pddl::variable_terms(scope.size()));
  const Formula until = pddl::fluent(status.until, fact.parts);
  const Formula turn = pddl::fluent(*config.turn);
  const auto add = [&](pddl::Formulas needs, Formula effect) {
    description.axioms.push_back({.parameters = scope,
                                  .condition = pddl::conjunction(std::move(needs)),
                                  .effect = std::move(effect),
                                  .place = place});
  };
  add({fact, pddl::compound(Kind::LessOrEqual, {until, pddl::number_term(0)})},
      pddl::compound(Kind::Assign, {until, pddl::compound(Kind::Add, {turn, pddl::number_term(status.turns)})}));
  add({fact, pddl::compound(Kind::GreaterOrEqual, {turn, until})}, pddl::negation(fact));
  add({pddl::negation(fact), pddl::compound(Kind::Greater, {until, pddl::number_term(0)})},
      pddl::compound(Kind::Assign, {until, pddl::number_term(0)}));
}

void add_intention(pddl::Description& description, const SocialConfig& config, const Resolve& resolve) {
  const Scope scope = parties(config);
  const std::vector<Use>& rules = config.intents[resolve.intent].general;
  const Formula volition = lower_score(description, config, rules, scope.size());
  const Formula strong = pddl::compound(Kind::GreaterOrEqual, {volition, pddl::number_term(resolve.at_least)});
  const Formula guard = any_decisive_rule(description, config, rules, resolve.at_least);
  const Formula fact = pddl::atom(resolve.fact, pddl::variable_terms(scope.size()));
  const Formula intends = pddl::atom(pddl::kIntends, {pddl::variable_term(kInitiator), resolve.goal});
  const Formula others = pddl::conjunction(
      {pddl::negation(is_player(config, kInitiator)), pddl::conjunction(pddl::all_different(description, scope))});
  description.axioms.push_back({.parameters = scope,
                                .condition = pddl::conjunction({others, guard, strong}),
                                .effect = pddl::conjunction({fact, intends}),
                                .place = resolve.place});
  description.axioms.push_back({.parameters = scope,
                                .condition = pddl::conjunction({fact, pddl::negation(strong)}),
                                .effect = pddl::conjunction({pddl::negation(fact), pddl::negation(intends)}),
                                .place = resolve.place});
}

}  // namespace agley::social
