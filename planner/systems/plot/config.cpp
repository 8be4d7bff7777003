#include "planner/systems/plot/config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/declarations.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/systems/interfaces.hpp"
#include "planner/systems/plot/reader.hpp"
#include "planner/systems/plot/rules.hpp"

namespace agley::plot {
namespace {

using json::Value;

constexpr std::size_t kLongestWord = 100;
constexpr std::uint32_t kMostActive = 100;
constexpr double kMostEmphasis = 1000;

std::optional<std::size_t> read_parameter(const Value& value, const pddl::Schema& action) {
  return value.parse([&](std::string_view name) {
    const auto plain = [](std::string_view text) { return pddl::lower_case(text::bare_name(text)); };
    const std::vector<std::string> names = pddl::names_of(action.parameters);
    const auto found = std::ranges::find(names, plain(name), plain);
    if (found == names.end()) throw pddl::InputError({}, pddl::unknown("parameter", name, names));
    const auto index = static_cast<std::size_t>(found - names.begin());
    pddl::note_use(action.parameters[index], name);
    return index;
  });
}

void read_emphasis(const Value& section, Emphasis& emphasis) {
  section.with_keys({"cohesion", "mixing", "concentration"});
  emphasis = {section["cohesion"].number(0, kMostEmphasis).value_or(emphasis.cohesion),
              section["mixing"].number(0, kMostEmphasis).value_or(emphasis.mixing),
              section["concentration"].number(0, kMostEmphasis).value_or(emphasis.concentration)};
}

}  // namespace

std::string PlotReader::word(const Value& value) {
  const std::optional<std::string_view> text = value.string();
  const auto is_separator = [](unsigned char letter) { return letter <= ' ' || letter == '.'; };
  if (text && (text->empty() || text->size() > kLongestWord || std::ranges::any_of(*text, is_separator))) {
    value.error(fmt::format("a name is 1 to {} bytes long, and has no spaces or full stops", kLongestWord));
  }
  return std::string(text.value_or(""));
}

std::vector<Value> PlotReader::one_or_many(const Value& value) {
  return value.is(json::Kind::String) ? std::vector{value} : value.items();
}

Weights PlotReader::weights(const Value& section) const {
  Weights weights(config_.playstyles.size(), 0);
  for (const auto& [key, value] : section.members()) {
    const auto style = json::read_name(key, config_.playstyles, "playstyle");
    const double weight = value.number(0, 1).value_or(0);
    if (style) weights[*style] = weight;
  }
  return weights;
}

void PlotReader::read_model(const Value& playstyles, const Value& model) {
  for (const Value& item : playstyles.items()) {
    std::string name = word(item);
    if (config_.playstyles.find(name)) {
      item.error(fmt::format(R"("{}" is listed twice)", name));
    } else if (config_.playstyles.size() == kMostPlaystyles) {
      item.error(fmt::format("a world may have at most {} playstyles", kMostPlaystyles));
      break;
    } else {
      config_.playstyles.add({std::move(name)});
    }
  }
  model.with_keys({"start", "weight_constant", "midline_constant", "drift"});
  config_.start.assign(config_.playstyles.size(), model["start"].number(0, 1).value_or(kMidWeight));
  Constants& constants = config_.constants;
  constants = {model["weight_constant"].number(0, 1).value_or(constants.weight),
               model["midline_constant"].number(0, 1).value_or(constants.midline),
               model["drift"].number(0, 1).value_or(constants.drift)};
}

void PlotReader::read_actions(const Value& section) {
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"weights", "finds", "speaker", "mood"});
    const auto action = json::read_name(key, description_.actions, "action");
    if (!action) continue;
    ActionRole& role = config_.actions[*action];
    if (entry["weights"]) role.weights = weights(entry["weights"]);
    role.space = read_parameter(entry["finds"], description_.actions[*action]);
    role.speaker =
        read_parameter(entry["mood"] ? entry.required("speaker") : entry["speaker"], description_.actions[*action]);
    role.mood = entry["mood"] ? word(entry["mood"]) : "neutral";
  }
}

void PlotReader::read_quests(const Value& quests, const Value& motivations) {
  for (const auto& [key, entry] : quests.members()) {
    const auto quest = json::read_name(key, description_.objects, "quest");
    if (quest) config_.quests[pddl::lower_case(description_.objects[*quest].name)] = weights(entry);
  }
  for (const auto& [key, entry] : motivations.members()) {
    if (const auto motivation = key.one_of(systems::kMotivations))
      config_.motivations[std::string(systems::kMotivations[*motivation])] = weights(entry);
  }
}

void PlotReader::read_talk(const Value& section) {
  section.with_keys({"active", "during_quest", "length", "start", "end"});
  TalkSettings& talk = config_.talk;
  talk.active = section["active"].integer(1U, kMostActive).value_or(talk.active);
  talk.during_quest = section["during_quest"].boolean().value_or(talk.during_quest);
  talk.length = section["length"].integer(1U, pddl::kMaxObjects).value_or(config_.points.size() / 2 + 1);
  read_emphasis(section["start"], talk.start);
  read_emphasis(section["end"], talk.end);
}

void declare(pddl::Description& description, const Value& file) {
  if (!file) return;
  try {
    pddl::declare_type(description, "plot-point");
    pddl::declare_predicate(description, "(revealed ?point - plot-point)");
    pddl::declare_predicate(description, "(closed ?point - plot-point)");
    pddl::declare_predicate(description, "(plot-complete)");
  } catch (const pddl::InputError& error) {
    file.error(error.what());
    return;
  }
  for (const json::Member& point : file.required("points").members()) {
    point.key.parse([&](std::string_view name) {
      pddl::declare_object(description, name, "plot-point");
      return true;
    });
  }
}

PlotConfig read_config(pddl::Description& description, pddl::ObjectId player, const Value& file) {
  PlotConfig config;
  const auto revealed = description.predicates.find("revealed");
  const auto closed = description.predicates.find("closed");
  const auto complete = description.predicates.find("plot-complete");
  if (!file || !revealed || !closed || !complete) return config;
  config.revealed = *revealed;
  config.closed = *closed;
  file.with_keys({"points", "storylines", "standing", "talk", "playstyles", "model", "actions", "quests", "motivations",
                  "placement"});

  PlotReader reader(description, player, config);
  reader.read_model(file["playstyles"], file["model"]);
  reader.read_actions(file["actions"]);
  reader.read_quests(file["quests"], file["motivations"]);
  reader.read_points(file["points"], file["storylines"]);
  reader.read_standing(file["standing"]);
  reader.read_talk(file["talk"]);
  config.placement = static_cast<Placement>(file["placement"].one_of(kPlacementNames).value_or(0));
  add_rules(description, config, *complete);
  config.present = true;
  return config;
}

}  // namespace agley::plot
