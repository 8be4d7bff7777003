#include "planner/systems/social/narrator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "planner/text/strings.hpp"

namespace agley::social {
namespace {

constexpr const char* kUnconditionalKey = "social.rule";
constexpr const char* kUnconditionalWords = "As a rule.";

std::string rule_key(const Rule& rule) { return "social.rule." + rule.name; }

std::string line_key(const Move& move, const Outcome& outcome, std::size_t index) {
  return fmt::format("social.line.{}.{}.{}", move.name, outcome.name, index + 1);
}

}  // namespace

void list_social_strings(const SocialConfig& config, text::StringList& strings) {
  for (const Intent& intent : config.intents)
    strings.add_plain(intent.label.key, intent.label.text, "What a social move is meant to do, as a label.");
  for (const Rule& rule : config.rules)
    strings.add(rule_key(rule), rule.text, rule.variables, "A reason for or against a social move.");
  strings.add({.key = kUnconditionalKey, .source = kUnconditionalWords, .note = "Such a reason, if it always holds."});
  for (const Move& move : config.moves) {
    for (const Outcome& outcome : move.outcomes) {
      for (std::size_t index = 0; index < outcome.dialogue.size(); ++index) {
        const Line& line = outcome.dialogue[index];
        const std::string who =
            line.speaker ? fmt::format("{{{}}}", text::bare_name(move.parameters[*line.speaker].name)) : "the narrator";
        strings.add(line_key(move, outcome, index), line.text, move.parameters,
                    fmt::format(R"(Said by {} in the move "{}".)", who, move.name));
      }
    }
  }
}

text::Text label_of(const text::Narrator& narrator, const Intent& intent) {
  return {narrator.label(intent.label.key, intent.label.text), intent.label.key};
}

// A rule without a text of its own is told by its condition.
text::Text SocialNarrator::reason(const Influence& influence) const {
  const Rule& rule = *influence.rule;
  const std::span<const world::Value> values = world::view(influence.values);
  std::string key = rule_key(rule);
  if (rule.text) return narrator_.line(now_, *rule.text, std::move(key), rule.variables, values);
  text::Text text{.text = narrator_.label(kUnconditionalKey, kUnconditionalWords), .key = std::move(key)};
  if (!rule.when.parts.empty()) text.text = narrator_.goal(symbols_, symbols_.substitute(rule.when, values)).text;
  for (const pddl::Variable& each : rule.variables) {
    text.args.emplace_back(text::bare_name(each.name), symbols_.text(values[each.slot]));
  }
  return text;
}

ScoreBreakdown SocialNarrator::breakdown(const RuleScore& score) const {
  ScoreBreakdown result{.score = score.total, .left_out = score.matches - std::ssize(score.influences)};
  result.rules.reserve(score.influences.size());
  for (const Influence& each : score.influences)
    result.rules.push_back({each.rule->name, each.rule->weight, reason(each)});
  return result;
}

MoveDescription SocialNarrator::account(const world::Action& action, const Appraisal& appraisal,
                                        text::Text text) const {
  const Move& move = *appraisal.move;
  const world::Values& arguments = action.arguments;
  MoveDescription result{.action = symbols_.text(action),
                         .move = move.name,
                         .intent = config_.intents[move.intent].name,
                         .intent_label = label_of(narrator_, config_.intents[move.intent]),
                         .initiator = symbols_.text(arguments[kInitiator]),
                         .text = std::move(text),
                         .volition = breakdown(appraisal.volition),
                         .acceptance = breakdown(appraisal.acceptance),
                         .accepted = appraisal.accepted};
  if (move.has_responder) result.responder = symbols_.text(arguments[kResponder]);
  for (const pddl::Variable& role : std::span(move.parameters).subspan(move.has_responder ? 2 : 1)) {
    result.roles.emplace_back(text::bare_name(role.name), symbols_.text(arguments[role.slot]));
  }
  return result;
}

MoveDescription SocialNarrator::offer(const world::Action& action, const Appraisal& appraisal) const {
  const world::ObjectId initiator = action.arguments[kInitiator];
  return account(action, appraisal, narrator_.order(now_, action, initiator));
}

Exchange SocialNarrator::exchange(const world::Action& action, const Appraisal& appraisal) const {
  const Move& move = *appraisal.move;
  const Outcome* const outcome = appraisal.outcome;
  Exchange result{account(action, appraisal, narrator_.step(now_, action))};
  for (const std::uint32_t tag : outcome == nullptr ? move.tags : outcome->tags)
    result.tags.push_back(config_.tags[tag].name);
  if (outcome == nullptr) return result;
  result.outcome = outcome->name;
  result.mood = outcome->mood;
  const std::span<const world::Value> values = world::view(action.arguments);
  for (const Line& line : outcome->dialogue) {
    std::string key = line_key(move, *outcome, result.dialogue.size());
    Spoken& spoken = result.dialogue.emplace_back();
    if (line.speaker) spoken.speaker = symbols_.text(values[*line.speaker]);
    spoken.text = narrator_.line(now_, line.text, std::move(key), move.parameters, values);
  }
  return result;
}

double SocialNarrator::value_of(pddl::FunctionId function, const world::Values& arguments) const {
  return now_.state.get(world::function_head(function), world::view(arguments))
      .value_or(world::default_value(now_.description().functions[function]));
}

Mark SocialNarrator::mark(const world::Atom& fact) const {
  Mark result{.name = now_.description().predicates[world::index_of(fact.head)].name, .fact = symbols_.text(fact)};
  for (const world::Value value : fact.arguments) result.objects.push_back(symbols_.text(value));
  result.text = narrator_.goal(symbols_, symbols_.formula(fact));
  return result;
}

// Of any arity, since a predicate may be overloaded.
std::vector<world::Atom> SocialNarrator::facts_of(pddl::PredicateId predicate) const {
  const world::Head head = world::predicate_head(predicate);
  std::vector<world::Atom> facts;
  now_.state.for_each(now_.state.candidates(head, {}), [&](world::Arguments arguments) {
    facts.push_back({head, {arguments.begin(), arguments.end()}});
    return true;
  });
  return facts;
}

std::vector<Meter> SocialNarrator::meters() const {
  const std::vector<world::ObjectId>& characters = symbols_.objects_of(config_.characters);
  const bool of_every_pair =
      config_.relationships.size() * characters.size() * (characters.size() - 1) <= kMostMetersOfEveryPair;
  std::vector<Meter> found;
  for (const pddl::FunctionId id : config_.relationships) {
    const auto add = [&](world::Value from, world::Value to) {
      if (from == to || !symbols_.is_of_type(to, config_.characters)) return;
      found.push_back(
          {now_.description().functions[id].name, symbols_.text(from), symbols_.text(to), value_of(id, {from, to})});
    };
    for (const world::ObjectId from : characters) {
      if (of_every_pair) {
        for (const world::ObjectId to : characters) add(from, to);
        continue;
      }
      for (const world::Atom& set :
           now_.state.matching(world::function_head(id), world::bindings_of(from, world::kUnbound))) {
        add(from, set.arguments[1]);
      }
    }
  }
  return found;
}

Society SocialNarrator::society() const {
  Society result{.meters = meters()};
  if (config_.turn) result.turn = std::llround(value_of(*config_.turn, {}));
  for (const pddl::PredicateId trait : config_.traits) {
    for (const world::Atom& fact : facts_of(trait)) result.traits.push_back(mark(fact));
  }
  for (const Status& status : config_.statuses) {
    for (const world::Atom& fact : facts_of(status.predicate)) {
      Mark& added = result.statuses.emplace_back(mark(fact));
      if (status.turns > 0 && result.turn)
        added.turns_left = std::llround(value_of(status.until, fact.arguments)) - *result.turn;
    }
  }
  std::ranges::sort(result.traits, {}, &Mark::fact);
  std::ranges::sort(result.statuses, {}, &Mark::fact);
  for (const pddl::PredicateId trait : config_.player_traits)
    result.player_traits.push_back(mark({world::predicate_head(trait), {config_.player}}));
  return result;
}

}  // namespace agley::social
