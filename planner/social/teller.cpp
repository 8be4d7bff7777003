#include "planner/social/teller.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/world/compiler.hpp"

namespace agley::social {

// A rule without a text of its own is told by its condition.
world::Text Teller::reason(const Influence& influence) const {
  const Rule& rule = *influence.rule;
  const std::span<const world::Value> values = world::view(influence.values);
  std::string key = "social.rule." + rule.name;
  if (rule.text) return narrator_.line(grounding_, state_, *rule.text, std::move(key), rule.variables, values);
  world::Text text{.text = "As a rule.", .key = std::move(key)};
  if (!rule.when.parts.empty())
    text.text = narrator_.goal(grounding_, grounding_.symbols().substitute(rule.when, values)).text;
  for (const pddl::Variable& each : rule.variables) {
    text.args.emplace_back(world::text::bare_name(each.name), grounding_.object_name(values[each.slot]));
  }
  return text;
}

Reckoning Teller::reckoning(const Score& score) const {
  Reckoning result{.score = score.total, .left_out = score.matches - std::ssize(score.influences)};
  result.rules.reserve(score.influences.size());
  for (const Influence& each : score.influences)
    result.rules.push_back({each.rule->name, each.rule->weight, reason(each)});
  return result;
}

Account Teller::account(world::ActionId action, const Appraisal& appraisal, world::Text text) const {
  const Move& move = *appraisal.move;
  const world::Values& arguments = grounding_.symbols().actions[action].arguments;
  Account result{.action = grounding_.action_text(action),
                 .move = move.name,
                 .intent = settings_.intents[move.intent].name,
                 .intent_label = settings_.intents[move.intent].label,
                 .initiator = grounding_.object_name(arguments[kInitiator]),
                 .text = std::move(text),
                 .volition = reckoning(appraisal.volition),
                 .acceptance = reckoning(appraisal.acceptance),
                 .accepted = appraisal.accepted};
  if (move.has_responder) result.responder = grounding_.object_name(arguments[kResponder]);
  for (const pddl::Variable& role : std::span(move.parameters).subspan(move.has_responder ? 2 : 1)) {
    result.roles.emplace_back(world::text::bare_name(role.name), grounding_.object_name(arguments[role.slot]));
  }
  return result;
}

Account Teller::offer(world::ActionId action, const Appraisal& appraisal) const {
  const world::ObjectId initiator = grounding_.symbols().actions[action].arguments[kInitiator];
  return account(action, appraisal, narrator_.order(grounding_, action, state_, initiator));
}

Exchange Teller::exchange(world::ActionId action, const Appraisal& appraisal) const {
  const Move& move = *appraisal.move;
  const Outcome* const outcome = appraisal.outcome;
  Exchange result{account(action, appraisal, narrator_.step(grounding_, action, state_))};
  for (const std::uint32_t tag : outcome == nullptr ? move.tags : outcome->tags)
    result.tags.push_back(settings_.tags[tag].name);
  if (outcome == nullptr) return result;
  result.outcome = outcome->name;
  result.mood = outcome->mood;
  const std::span<const world::Value> values = world::view(grounding_.symbols().actions[action].arguments);
  for (const Line& line : outcome->dialogue) {
    std::string key = fmt::format("social.line.{}.{}.{}", move.name, outcome->name, result.dialogue.size() + 1);
    Spoken& spoken = result.dialogue.emplace_back();
    if (line.speaker) spoken.speaker = grounding_.object_name(values[*line.speaker]);
    spoken.text = narrator_.line(grounding_, state_, line.text, std::move(key), move.parameters, values);
  }
  return result;
}

std::int64_t Teller::value_of(pddl::FunctionId function, const world::Values& arguments) const {
  const world::Symbols& symbols = grounding_.symbols();
  if (const auto changing = symbols.fluents.find({function, arguments})) return state_.value(*changing);
  const auto fixed = symbols.static_values.find({function, arguments});
  return fixed != symbols.static_values.end() ? fixed->second
                                              : world::default_value(grounding_.description().functions[function]);
}

Mark Teller::mark(const world::Tuple& fact) const {
  const world::Symbols& symbols = grounding_.symbols();
  Mark result{.name = grounding_.description().predicates[fact.head].name};
  result.fact = symbols.text(result.name, world::view(fact.arguments));
  for (const world::Value value : fact.arguments) result.objects.push_back(symbols.text(value));
  result.text = narrator_.goal(grounding_, symbols.formula(pddl::Kind::Atom, fact));
  return result;
}

void Teller::add_mark(const world::Tuple& fact, Society& society) const {
  if (std::ranges::count(settings_.traits, fact.head) > 0) society.traits.push_back(mark(fact));
  const auto status = std::ranges::find(settings_.statuses, fact.head, &Status::predicate);
  if (status == settings_.statuses.end()) return;
  society.statuses.push_back(mark(fact));
  if (status->turns > 0 && society.turn) {
    society.statuses.back().turns_left = value_of(status->until, fact.arguments) - *society.turn;
  }
}

Society Teller::society() const {
  const world::Symbols& symbols = grounding_.symbols();
  Society result;
  if (settings_.turn) result.turn = value_of(*settings_.turn, {});
  const std::vector<world::ObjectId>& characters = symbols.objects_of(settings_.characters);
  for (const pddl::FunctionId relationship : settings_.relationships) {
    for (const world::ObjectId from : characters) {
      for (const world::ObjectId to : characters) {
        if (from == to) continue;
        result.meters.push_back({grounding_.description().functions[relationship].name, grounding_.object_name(from),
                                 grounding_.object_name(to), value_of(relationship, {from, to})});
      }
    }
  }
  for (const world::Tuple& fact : symbols.static_facts) add_mark(fact, result);
  for (world::FactId fact = 0; fact < symbols.possible_facts; ++fact) {
    if (state_.holds({fact, true})) add_mark(symbols.facts[fact], result);
  }
  std::ranges::sort(result.traits, {}, &Mark::fact);
  std::ranges::sort(result.statuses, {}, &Mark::fact);
  for (const pddl::PredicateId trait : settings_.player_traits)
    result.player_traits.push_back(mark({trait, {settings_.player}}));
  return result;
}

}  // namespace agley::social
