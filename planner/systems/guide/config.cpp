#include "planner/systems/guide/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "planner/json/names.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/systems/guide/lines.hpp"
#include "planner/systems/guide/reader.hpp"
#include "planner/text/wordings.hpp"

namespace agley::guide {
namespace {

constexpr std::array<std::string_view, 7> kPapersThemes = {"violence", "persuasion", "bribery", "exploration",
                                                           "stealth",  "paragon",    "renegade"};

bool can_take(const pddl::Description& description, const pddl::Schema& action, pddl::ObjectId player) {
  if (player >= description.objects.size()) return false;  // world.json has an error
  return std::ranges::any_of(action.agents, [&](const pddl::Formula& agent) {
    if (agent.kind != pddl::Kind::Variable) return agent.index == player;
    return description.is_a(description.objects[player].type, action.parameters[agent.index].type);
  });
}

}  // namespace

std::span<const pddl::Variable> player_scope() {
  static const std::array<pddl::Variable, 1> scope = {{{.name = "?player"}}};
  return scope;
}

std::string GuideReader::name(const json::Value& key) {
  key.parse([](std::string_view word) {
    check_name(word);
    return true;
  });
  return std::string(key.string().value_or(""));
}

std::optional<pddl::Formula> GuideReader::condition(const json::Value& value) const {
  const auto open = json::read_condition(value, description_, player_scope());
  return open ? std::optional(pddl::substitute(*open, std::array{player_})) : std::nullopt;
}

std::optional<InterventionId> GuideReader::effect(const json::Value& value, const std::string& name) {
  const auto open =
      value.parse([&](std::string_view text) { return pddl::read_effect(description_, text, player_scope()); });
  if (!open) return std::nullopt;
  description_.interventions.push_back(
      {.name = name, .effect = pddl::substitute(*open, std::array{player_}), .place = value.place()});
  return static_cast<InterventionId>(description_.interventions.size() - 1);
}

std::optional<text::Template> GuideReader::text(const json::Value& value) const {
  return text::read_text(value, player_scope(), &description_);
}

std::vector<ThemeId> GuideReader::themes(const json::Value& list) const {
  std::vector<ThemeId> themes;
  for (const json::Value& item : list.items()) {
    const auto theme = item.parse([&](std::string_view word) { return find_theme(config_, word); });
    if (theme && std::ranges::count(themes, *theme) == 0) themes.push_back(*theme);
  }
  return themes;
}

void GuideReader::read_themes(const json::Value& list) {
  if (!list) {
    for (const std::string_view theme : kPapersThemes) config_.themes.add({std::string(theme)});
  }
  for (const json::Value& item : list.items()) {
    if (config_.themes.size() == kMostThemes) {
      item.error(fmt::format("over the limit of {} themes", kMostThemes));
      return;
    }
    if (!item.string()) continue;
    std::string theme = name(item);
    if (config_.themes.find(theme)) item.error("this theme is listed twice");
    config_.themes.add({std::move(theme)});
  }
}

void GuideReader::read_actions(const json::Value& section) {
  for (const pddl::Schema& action : description_.actions) {
    config_.actions.add({action.name, can_take(description_, action, player_.index), {}, action.parameters});
  }
  for (const auto& [key, list] : section.members()) {
    const auto action = json::read_name(key, description_.actions, "action");
    if (action) config_.actions[*action].themes = themes(list);
  }
}

void GuideReader::read_sanctions(const json::Value& section) {
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"themes", "when", "effect", "text"});
    Sanction sanction{.name = name(key), .when = condition(entry["when"]), .text = text(entry["text"])};
    sanction.effect = effect(entry["effect"], "sanction " + sanction.name);
    for (const auto& [word, number] : entry["themes"].members()) {
      const auto theme = word.parse([&](std::string_view given) { return find_theme(config_, given); });
      const auto value = number.number(-1, 1);
      if (theme && value) sanction.themes.push_back({*theme, *value});
    }
    config_.sanctions.add(std::move(sanction));
  }
}

GuideConfig read_config(pddl::Description& description, pddl::ObjectId player, const json::Value& file) {
  GuideConfig config;
  if (!file) return config;
  config.present = true;
  config.names.types = description.types;
  config.names.objects = description.objects;
  file.with_keys({"themes", "actions", "sanctions", "goals", "chooser", "voice"});
  config.policy.chooser = static_cast<Chooser>(file["chooser"].one_of(kChooserNames).value_or(0));
  config.policy.voice = static_cast<Voice>(file["voice"].one_of(kVoiceNames).value_or(0));

  GuideReader reader(description, player, config);
  reader.read_themes(file["themes"]);
  reader.read_actions(file["actions"]);
  reader.read_sanctions(file["sanctions"]);
  reader.read_tree(file["goals"]);
  return config;
}

}  // namespace agley::guide
