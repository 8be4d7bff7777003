#include "planner/systems/quests/generation/config.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_reader.hpp"
#include "planner/play/rules/rules.hpp"
#include "planner/text/wordings.hpp"

namespace agley::quests {
namespace {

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

std::vector<pddl::Variable> read_variables(const pddl::Description& description, std::string_view text) {
  pddl::DiagnosticSink report(text);
  if (text.find('(') == std::string_view::npos) {
    report.stop(text, R"*(expected variables in parentheses, such as "(?thing - item)")*");
  }
  const pddl::Node list = pddl::parse_fragment(text, report);
  for (const pddl::Node& item : list.items) {
    if (item.is("?self") || item.is("?player")) report.stop(item.text, "?self and ?player are given, and not declared");
  }
  return pddl::FormulaReader(description, report, play::self_and_player()).bind(list.items);
}

Wish read_wish(const pddl::Description& description, const json::Value& entry, std::string key,
               const std::vector<pddl::Variable>& variables) {
  std::vector<pddl::Variable> scope = play::self_and_player();
  scope.insert(scope.end(), variables.begin(), variables.end());
  const auto read_text = [&](const json::Value& value) { return text::read_text(value, scope, &description); };
  Wish wish{.key = std::move(key),
            .giver = json::read_group(entry["giver"], description),
            .scope = scope,
            .goal = json::read_condition(entry.required("goal"), description, scope).value_or(pddl::Formula{}),
            .when = json::read_condition(entry["when"], description, scope),
            .text = read_text(entry["text"]),
            .title = read_text(entry["title"])};
  if (const auto motivation = entry["motivation"].one_of(kMotivations)) wish.motivation = kMotivations.at(*motivation);
  const json::Value keep = entry["keep"].with_keys({"turns", "text"});
  const auto turns = keep.required("turns").integer(1U, kMostKeepTurns);
  const auto words = read_text(keep.required("text"));
  if (turns && words) wish.keep = {*turns, *words};
  return wish;
}

std::vector<Wish> read_wishes(const pddl::Description& description, const json::Value& section) {
  std::vector<Wish> wishes;
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"giver", "goal", "when", "motivation", "text", "title", "keep"}).required("giver");
    wishes.push_back(read_wish(description, entry, "wish." + std::string(key.string().value_or("")), {}));
  }
  return wishes;
}

std::vector<Wish> read_templates(const pddl::Description& description, const json::Value& file) {
  std::vector<Wish> templates;
  for (const auto& [key, entry] : file["templates"].members()) {
    entry.with_keys({"giver", "vars", "goal", "when", "motivation", "text", "title", "keep"});
    if (!entry["giver"] && !file["givers"])
      key.error(R"(this template needs a "giver", since the file has no "givers")");
    const auto variables =
        entry["vars"].parse([&](std::string_view text) { return read_variables(description, text); });
    if (entry["vars"] && !variables) continue;
    templates.push_back(read_wish(description, entry, "template." + std::string(key.string().value_or("")),
                                  variables.value_or(std::vector<pddl::Variable>{})));
  }
  return templates;
}

Mix read_mix(const json::Value& section) {
  constexpr double kHeaviest = 1'000'000;
  if (!section) return kHumanMix;
  Mix mix{};
  for (const auto& [key, entry] : section.members()) {
    const auto motivation = key.one_of(kMotivations);
    const auto weight = entry.number(0, kHeaviest);
    if (motivation && weight) mix.at(*motivation) = *weight;
  }
  if (mix == Mix{}) section.error("give at least one motivation a weight above 0");
  return mix;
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

OfferConfig read_config(const pddl::Description& description, const json::Value& file, const pddl::Formula& living) {
  file.with_keys({"count", "living", "givers", "preferences", "wishes", "templates", "max_facts", "candidates", "mix",
                  "classifier", "verbs", "authored", "log"});
  OfferConfig config;
  config.default_count = file["count"].integer(0U, kMostOffers).value_or(file ? kUsualOffers : 0);
  config.living =
      json::read_condition(file["living"], description, std::span(play::self_and_player()).first(1)).value_or(living);
  if (file["givers"]) config.givers.clear();
  for (const json::Value& item : file["givers"].items()) {
    if (const auto group = json::read_group(item, description)) config.givers.push_back(*group);
  }
  config.preferences = read_preferences(description, file["preferences"]);
  config.wishes = read_wishes(description, file["wishes"]);
  config.templates = read_templates(description, file);
  config.max_facts = file["max_facts"].integer(1U, kMostFacts).value_or(kMostFacts);
  config.candidates = file["candidates"].integer(1U, kMostCandidates).value_or(kUsualCandidates);
  config.mix = read_mix(file["mix"]);
  if (const auto named = file["classifier"].one_of(kClassifierNames))
    config.classifier = static_cast<Classifier>(*named);
  config.verbs = read_verbs(description, file["verbs"]);
  return config;
}

}  // namespace agley::quests
