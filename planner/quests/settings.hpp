// What a world's quests.json says about who asks for what. In its formulas and texts, `?self` is the giver, in slot 0,
// and `?player` is in slot 1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/world/json/names.hpp"
#include "planner/world/text/template.hpp"

namespace agley::quests {

inline constexpr std::uint32_t kMostOffers = 100;
inline constexpr std::uint32_t kUsualOffers = 3;

inline constexpr std::int32_t kLikedCost = 1;
inline constexpr std::int32_t kUsualCost = 2;
inline constexpr std::int32_t kDislikedCost = 3;

// Something that a character would ask for, but does not act on as it does on an intention.
struct Wish {
  std::string key;
  world::json::Group giver;
  pddl::Formula goal;
  std::optional<pddl::Formula> when;
  std::optional<std::string_view> motivation;
  std::optional<world::text::Template> text;
};

struct Preference {
  world::json::Group who;
  pddl::SchemaId action = 0;
  std::int32_t cost = kUsualCost;
};

struct Settings {
  std::uint32_t default_count = 0;                                  // how many offers follow a story that does not say
  pddl::Formula living;                                             // of `?self`, who may be the player too
  std::vector<world::json::Group> givers = {world::json::Group{}};  // who asks for help with their intentions
  std::vector<Preference> preferences;                              // a later one overrules an earlier one
  std::vector<Wish> wishes;
  std::vector<std::string_view> verbs;  // by schema: one of kVerbs, or empty
};

// `file` is absent for a world without quests.json. Errors are reported through it.
Settings read_settings(const pddl::Description& description, const world::json::Value& file);

}  // namespace agley::quests
