// What a world's guide.json and guide.txt say. Conditions and effects have the player in place of `?player`.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/systems/guide/policy.hpp"
#include "planner/systems/guide/tree.hpp"

namespace agley::play {
struct LoadedWorld;
class TurnTransaction;
}  // namespace agley::play

namespace agley::guide {

using play::LoadedWorld;
using play::TurnTransaction;

inline constexpr std::size_t kMostThemes = 64;

struct Theme {
  std::string name;
  Chances chances;
};

// A negative value says that the sanction stands in the way of the theme, as losing a weapon does of violence.
struct ThemeValue {
  ThemeId theme = 0;
  double value = 0;
};

struct Sanction {
  std::string name;
  std::vector<ThemeValue> themes;
  std::optional<pddl::Formula> when;  // without which a violation goes unpunished
  std::optional<InterventionId> effect;
  std::optional<text::Template> text;
};

// One of the world's actions.
struct ThemedAction {
  std::string name;
  bool is_players = false;  // whether the player can be among its agents
  std::vector<ThemeId> themes;
  std::vector<pddl::Variable> parameters;
};

struct GuideConfig {
  bool present = false;  // whether the world has a guide.json
  pddl::Table<Theme> themes;
  pddl::Table<ThemedAction> actions;  // by SchemaId
  pddl::Table<Sanction> sanctions;
  pddl::Description names;  // only the world's types and objects, for the arguments of norms
  Tree tree;                // may be empty, in a world that has only norms or themes
  Policy policy;
  TypedLines typed;  // guide.txt

  std::span<const ThemeId> themes_of(pddl::SchemaId action) const {
    return action < actions.size() ? std::span(actions[action].themes) : std::span<const ThemeId>();
  }
};

// The one parameter of every text.
std::span<const pddl::Variable> player_scope();

// `file` is absent for a world without guide.json. Errors are reported through it. Adds the effects of plans and
// sanctions to the description's interventions, so it must come after whatever adds actions.
GuideConfig read_config(pddl::Description& description, pddl::ObjectId player, const json::Value& file);

// Empty in a world without guide.json.
const GuideConfig& config_of(const LoadedWorld& loaded);

}  // namespace agley::guide
