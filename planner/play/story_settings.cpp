#include "planner/play/story_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "planner/json/names.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/play/players.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {
namespace {

constexpr std::uint32_t kMostOthersInARow = 1000;

// A world is believable unless it says otherwise. story::StorySettings starts from the paper's rules instead.
constexpr bool kWorldNoDetours = true;
constexpr bool kWorldAllies = true;
constexpr std::uint32_t kWorldStepsEach = 2;
constexpr std::uint32_t kWorldCast = 4;

// Each goal is read even if `who` is wrong, for the sake of its own errors.
void add_patterns(const pddl::Description* description, const json::Value& who, const std::vector<json::Value>& goals,
                  std::vector<story::GoalPattern>& patterns) {
  if (description == nullptr) return;
  const auto group = json::read_group(who, *description);
  for (const json::Value& goal : goals) {
    auto pattern = goal.parse([&](std::string_view text) { return pddl::read_pattern(*description, text); });
    if (group && pattern) patterns.push_back({group->object, group->type, std::move(*pattern)});
  }
}

story::Believability read_believability(const pddl::Description* description, const json::Value& section) {
  section.with_keys({"no_detours", "allies", "foresight", "priorities", "knowledge", "belief_depth", "listed_depth"});
  story::Believability believability{.no_detours = section["no_detours"].boolean().value_or(kWorldNoDetours),
                                     .allies = section["allies"].boolean().value_or(kWorldAllies),
                                     .foresight = section["foresight"].boolean().value_or(false)};
  for (const auto& [who, goals] : section["priorities"].members()) {
    add_patterns(description, who, goals.items(), believability.priorities);
  }
  return believability;
}

story::Direction read_direction(const pddl::Description* description, const json::Value& section) {
  static constexpr std::array<std::string_view, 2> kFirst = {"player", "any"};
  section.with_keys({"plan_share", "max_steps_each", "max_cast", "max_others_in_a_row", "avoid", "first", "ambient",
                     "thwart", "variety", "fair", "suspense"});
  story::Direction direction;
  direction.plan_share = section["plan_share"].number(0, 1).value_or(direction.plan_share);
  direction.max_steps_each = section["max_steps_each"].integer(1U, story::kLoosestPace).value_or(kWorldStepsEach);
  direction.max_cast = section["max_cast"].integer(1U, story::kLoosestPace).value_or(kWorldCast);
  direction.max_others_in_a_row = section["max_others_in_a_row"].integer(1U, kMostOthersInARow);
  for (const json::Value& item : section["avoid"].items()) {
    const json::Value who = item.with_keys({"character", "goal"}).required("character");
    add_patterns(description, who, {item.required("goal")}, direction.avoid);
  }
  if (const auto first = section["first"].one_of(kFirst)) direction.first = static_cast<story::First>(*first);
  direction.ambient = section["ambient"].boolean().value_or(direction.ambient);
  const json::Value variety = section["variety"];
  direction.variety =
      variety.is(json::Kind::Boolean) ? static_cast<double>(*variety.boolean()) : variety.number(0, 1).value_or(0);
  direction.fair = section["fair"].boolean().value_or(direction.fair);
  direction.suspense = section["suspense"].boolean().value_or(direction.suspense);
  if (description != nullptr && has_no_goal(*description)) direction.thwart = story::Thwart::Plan;
  if (const auto chosen = section["thwart"].one_of(story::kThwartNames))
    direction.thwart = static_cast<story::Thwart>(*chosen);
  return direction;
}

world::Agents read_companions(const pddl::Description& description, const json::Value& players, pddl::ObjectId player) {
  world::Party party;
  for (const json::Value& item : players.items()) {
    const std::optional<pddl::ObjectId> object = json::read_name(item, description.objects, "object");
    if (object && party.has(*object)) item.error("this player is named twice");
    if (object) party.members.push_back(*object);
  }
  if (party.members.size() > kMostPlayers) players.error(fmt::format("there may be at most {} players", kMostPlayers));
  if (players && !party.has(player)) players.error(R"("players" must include the "player")");
  party.members.erase(std::ranges::remove(party.members, player).begin(), party.members.end());
  return party.members;
}

}  // namespace

bool check_format(const json::Value& file) {
  const json::Value value = file.required("format");
  const int format = value.integer(1, std::numeric_limits<int>::max()).value_or(kWorldFormat);
  if (format <= kWorldFormat) return true;
  value.error(fmt::format("this world has format {}, but this release of agley reads formats up to {}; upgrade agley",
                          format, kWorldFormat));
  return false;
}

story::StorySettings read_story_settings(const pddl::Description* description, const json::Value& file) {
  file.with_keys({"format", "player", "players", "witness", "max_plan_steps", "believability", "direction", "live",
                  "appeal", "renamed", "withheld", "language"});
  story::StorySettings settings;
  const json::Value player = file.required("player");
  if (description != nullptr) {
    const std::array<pddl::Variable, 2> scope = {{{.name = "?player", .slot = 0}, {.name = "?actor", .slot = 1}}};
    settings.player = json::read_name(player, description->objects, "object").value_or(0);
    settings.companions = read_companions(*description, file["players"], settings.player);
    settings.witness = json::read_condition(file["witness"], *description, scope);
  }
  settings.max_plan_steps = file["max_plan_steps"].integer(1U, story::kLongestPlan).value_or(settings.max_plan_steps);
  settings.believability = read_believability(description, file["believability"]);
  settings.direction = read_direction(description, file["direction"]);
  return settings;
}

BeliefSettings read_belief_settings(const json::Value& section) {
  constexpr auto kDeepest = static_cast<std::uint32_t>(pddl::kMaxBeliefDepth);
  BeliefSettings beliefs;
  beliefs.knowledge = static_cast<Knowledge>(section["knowledge"].one_of(kKnowledgeNames).value_or(0));
  beliefs.depth = section["belief_depth"].integer(1U, kDeepest).value_or(beliefs.depth);
  beliefs.listed_depth = std::min(section["listed_depth"].integer(0U, kDeepest).value_or(kDeepest), beliefs.depth);
  return beliefs;
}

LiveSettings read_live_settings(const json::Value& section) {
  section.with_keys({"pace", "retry_after"});
  LiveSettings live;
  live.pace = section["pace"].integer(1U, kFastestPace).value_or(live.pace);
  live.retry_after = section["retry_after"].integer(1U, kLongestRetry).value_or(live.retry_after);
  return live;
}

AppealWeights read_appeal_weights(const json::Value& section) {
  section.with_keys({"themes", "playstyles"});
  return {.themes = section["themes"].number(0, kMostAppealWeight).value_or(0),
          .playstyles = section["playstyles"].number(0, kMostAppealWeight).value_or(0)};
}

story::GoalPattern read_goal_pattern(const pddl::Description& description, std::string_view who,
                                     std::string_view goal) {
  const json::Group group = json::find_group(description, who);
  return {group.object, group.type, pddl::read_pattern(description, goal)};
}

}  // namespace agley::play
