#include "planner/systems/guide/event_builder.hpp"

#include <fmt/core.h>

#include "planner/play/rules/outcome.hpp"
#include "planner/systems/guide/lines.hpp"
#include "planner/systems/guide/notes.hpp"
#include "planner/text/english.hpp"
#include "planner/text/strings.hpp"

namespace agley::guide {
namespace {

std::string guide_key(std::string_view kind, const std::string& name) { return fmt::format("guide.{}.{}", kind, name); }

text::Template words_or_name(const std::optional<text::Template>& words, const std::string& name) {
  return words ? *words : text::literal_template(text::spaced(name));
}

}  // namespace

void list_guide_strings(const GuideConfig& config, text::StringList& strings) {
  const auto add = [&](std::string_view kind, const std::string& name, const std::optional<text::Template>& words,
                       std::string_view note) {
    strings.add(guide_key(kind, name), words_or_name(words, name), player_scope(), note);
  };
  for (const Goal& goal : config.tree.goals)
    add("aim", goal.name, goal.text, "What the game master wants of {player}.");
  for (const Plan& plan : config.tree.plans) {
    if (plan.is_leaf()) add("order", plan.name, plan.order, "What the game master tells {player} to do.");
    if (plan.hint) add("hint", plan.name, plan.hint, "The game master's hint at that.");
  }
  for (const Sanction& sanction : config.sanctions)
    add("sanction", sanction.name, sanction.text, "How {player} is punished for breaking a rule.");
}

bool has_ended(const play::TurnTransaction& game) {
  const play::Outcome outcome = play::outcome_in(game.loaded(), game.now(), game.notes());
  return outcome.status != play::Status::Playing && !play::asks_rewind(game.loaded().rules, outcome);
}

PlanChosen EventBuilder::event_of(const Choice& choice) const {
  PlanChosen event{.goal = tree_.goals[choice.goal].name, .depth = choice.depth, .later = choice.later};
  if (choice.plan) event.plan = tree_.plans[*choice.plan].name;
  for (const auto& [plan, score] : choice.scores) event.scores.emplace_back(tree_.plans[plan].name, score);
  for (const PlanId plan : choice.unavailable) event.unavailable.push_back(tree_.plans[plan].name);
  return event;
}

PlanEnded EventBuilder::event_of(const Ending& ending) const {
  const Plan& plan = tree_.plans[ending.plan];
  return {tree_.goals[plan.goal].name, plan.name, kResultNames.at(static_cast<std::size_t>(ending.result))};
}

NormViolated EventBuilder::event_of(const Violation& violation) const {
  const Sanction& sanction = config_.sanctions[violation.norm.sanction];
  NormViolated event{named(violation.norm)};
  if (violation.punished) event.punishment = say("sanction", sanction.name, sanction.text);
  return event;
}

PolicyInForce EventBuilder::event_of(const Policy& policy) const {
  PolicyInForce event{.chooser = kChooserNames.at(static_cast<std::size_t>(policy.chooser)),
                      .voice = kVoiceNames.at(static_cast<std::size_t>(policy.voice))};
  for (const auto& [theme, weight] : policy.preferences) {
    event.preferences.emplace_back(config_.themes[theme].name, weight);
  }
  for (const Norm& norm : policy.norms) event.norms.push_back(named(norm));
  const TypedLines typed = recall_typed_lines(game_);
  event.preference_lines = lines_to_edit(config_, policy, Lines::Preferences, typed.preferences);
  event.norm_lines = lines_to_edit(config_, policy, Lines::Norms, typed.norms);
  return event;
}

Guidance EventBuilder::event_of(const GuideState& state, Voice voice) const {
  if (!state.path.empty() && has_ended(game_)) return {.status = kGameOver};
  Guidance event{.status = kPhaseNames.at(static_cast<std::size_t>(state.phase))};
  for (const PlanId plan : state.path) event.path.push_back(tree_.plans[plan].name);
  if (state.path.empty()) return event;
  const Plan& leaf = tree_.plans[state.path.back()];
  event.next = {.goal = tree_.goals[leaf.goal].name, .plan = leaf.name, .text = text_of(leaf, voice)};
  for (const pddl::SchemaId action : leaf.actions) event.next->actions.push_back(config_.actions[action].name);
  return event;
}

text::Text EventBuilder::text_of(const Goal& goal) const { return say("aim", goal.name, goal.text); }

NamedNorm EventBuilder::named(const Norm& norm) const {
  return {line_of(config_, norm), kDutyNames.at(static_cast<std::size_t>(norm.duty)),
          config_.actions[norm.about.action].name, config_.sanctions[norm.sanction].name};
}

// A goal says what is wanted and not how, which serves as a hint.
text::Text EventBuilder::text_of(const Plan& leaf, Voice voice) const {
  if (voice == Voice::Orders) return say("order", leaf.name, leaf.order);
  return leaf.hint ? say("hint", leaf.name, leaf.hint) : text_of(tree_.goals[leaf.goal]);
}

text::Text EventBuilder::say(std::string_view kind, const std::string& name,
                             const std::optional<text::Template>& words) const {
  return game_.narrator().line(game_.now(), words_or_name(words, name), guide_key(kind, name), player_scope(),
                               world::bindings_of(game_.player()));
}

}  // namespace agley::guide
