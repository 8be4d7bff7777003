#include "planner/quests/settings.hpp"

#include <algorithm>
#include <utility>

#include "planner/quests/motivation.hpp"

namespace agley::quests {
namespace {

namespace json = world::json;

const std::vector<pddl::Variable>& quest_scope() {
  static const std::vector<pddl::Variable> scope = {{.name = "?self", .slot = 0}, {.name = "?player", .slot = 1}};
  return scope;
}

std::optional<pddl::Formula> fact_about_self(const pddl::Description& description, std::string_view name) {
  const auto predicate = description.predicates.find(name);
  const auto unary = [](const auto& signature) { return signature.size() == 1; };
  if (!predicate || std::ranges::none_of(description.predicates[*predicate].signatures, unary)) return std::nullopt;
  return pddl::Formula{.kind = pddl::Kind::Atom, .index = *predicate, .parts = {{.kind = pddl::Kind::Variable}}};
}

// What nearly every world calls it. In one with neither predicate, everyone lives.
pddl::Formula usual_living(const pddl::Description& description) {
  if (auto alive = fact_about_self(description, "alive")) return *alive;
  if (auto dead = fact_about_self(description, "dead")) return {.kind = pddl::Kind::Not, .parts = {*dead}};
  return {};
}

std::vector<Preference> read_preferences(const pddl::Description& description, const json::Value& section) {
  std::vector<Preference> preferences;
  for (const auto& [key, entry] : section.members()) {
    const json::Group who = json::read_group(key, description).value_or(json::Group{});
    std::vector<std::int32_t> costs(description.actions.size(), kUsualCost);
    entry.with_keys({"likes", "dislikes"});
    for (const auto& [list, cost] : {std::pair{"likes", kLikedCost}, std::pair{"dislikes", kDislikedCost}}) {
      for (const json::Value& item : entry[list].items()) {
        const auto action = json::read_name(item, description.actions, "action");
        if (!action) continue;
        if (std::exchange(costs[*action], cost) != kUsualCost) item.error("this action is listed twice");
        preferences.push_back({who, *action, cost});
      }
    }
  }
  std::ranges::stable_sort(preferences, {}, [&](const Preference& each) { return each.who.narrowness(description); });
  return preferences;
}

Wish read_wish(const pddl::Description& description, const json::Member& member) {
  const json::Value entry = member.value.with_keys({"giver", "goal", "when", "motivation", "text"});
  Wish wish{.key = std::string(member.key.string().value_or("")),
            .giver = json::read_group(entry.required("giver"), description).value_or(json::Group{}),
            .goal = json::read_condition(entry.required("goal"), description, quest_scope()).value_or(pddl::Formula{}),
            .when = json::read_condition(entry["when"], description, quest_scope())};
  if (const auto motivation = entry["motivation"].one_of(kMotivations)) wish.motivation = kMotivations.at(*motivation);
  wish.text = entry["text"].parse(
      [&](std::string_view text) { return world::text::read_template(text, quest_scope(), &description); });
  return wish;
}

// An action that is named after a verb needs no entry.
std::vector<std::string_view> read_verbs(const pddl::Description& description, const json::Value& section) {
  std::vector<std::string_view> verbs;
  for (const pddl::Schema& action : description.actions) {
    const auto named = std::span(kVerbs);
    const auto found = std::ranges::find(named, pddl::lower_case(action.name));
    verbs.push_back(found == named.end() ? std::string_view() : *found);
  }
  for (const auto& [key, entry] : section.members()) {
    const auto action = json::read_name(key, description.actions, "action");
    const auto verb = entry.one_of(kVerbs);
    if (action && verb) verbs[*action] = kVerbs.at(*verb);
  }
  return verbs;
}

}  // namespace

Settings read_settings(const pddl::Description& description, const json::Value& file) {
  file.with_keys({"count", "living", "givers", "preferences", "wishes", "verbs"});
  Settings settings;
  settings.default_count = file["count"].integer(0U, kMostOffers).value_or(file ? kUsualOffers : 0);
  settings.living = json::read_condition(file["living"], description, std::span(quest_scope()).first(1))
                        .value_or(usual_living(description));
  if (file["givers"]) settings.givers.clear();
  for (const json::Value& item : file["givers"].items()) {
    if (const auto group = json::read_group(item, description)) settings.givers.push_back(*group);
  }
  settings.preferences = read_preferences(description, file["preferences"]);
  for (const json::Member& member : file["wishes"].members()) settings.wishes.push_back(read_wish(description, member));
  settings.verbs = read_verbs(description, file["verbs"]);
  return settings;
}

}  // namespace agley::quests
