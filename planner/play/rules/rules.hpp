// game.json: what makes a world a game. Immutable, and valid for every situation of its world. The conditions of
// deeds, remarks and sight have `?self` in slot 0 and `?player` in slot 1. The others have no free variables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/json/names.hpp"
#include "planner/story/settings.hpp"
#include "planner/text/template.hpp"

namespace agley::play {

// An ending, a setback or the player's death.
struct Fate {
  std::string name;
  pddl::Formula when;
  bool rewind = false;
  text::Template text;
};

struct Chapter {
  std::string name;
  pddl::Formula goal;
  std::string title;
  std::optional<text::Template> text;
  pddl::Formula effect;  // when it begins
};

enum class Doer : std::uint8_t { Player, Others, Anyone };

// One way to add to a count: a report makes `becomes` true of an object. Each object counts once.
struct Deed {
  std::string count;
  json::Group of;
  pddl::Formula becomes;
  Doer by = Doer::Player;
  std::vector<pddl::SchemaId> actions;  // none for any
};

struct CountLimit {
  std::string count;  // a Deed's, or "plans", "thwarts" or "rewinds"
  std::int32_t bound = 0;
};

struct Achievement {
  std::string name;
  std::string title;
  std::string text;
  std::int32_t points = 0;  // taken off the score
  bool on_winning = false;
  pddl::Formula when;
  std::vector<CountLimit> at_least;
  std::vector<CountLimit> at_most;
};

struct Mercy {
  std::optional<std::int32_t> max_thwarts;
  double chance = 0;  // that a plan is left alone
};

// One text for Look At or Talk To.
struct Remark {
  json::Group about;
  std::optional<pddl::Formula> when;
  std::string key;  // "look.tonic.owned"
  text::Template text;
};

struct Rules {
  std::optional<pddl::Formula> goal;  // the player's at the start, without free variables. See player_goal.hpp
  std::vector<Chapter> chapters;
  std::uint32_t mana = story::kDefaultMaxPlanSteps;
  std::int32_t score_per_step = 1;

  pddl::Formula living;  // of `?self`
  Fate death;
  std::vector<Fate> setbacks;  // the last is the author's goal, so that it always has a consequence
  std::vector<Fate> wins;      // the last has no condition
  std::vector<Fate> losses;

  std::vector<Deed> deeds;
  std::vector<Achievement> achievements;
  Mercy mercy;
  bool avoid_seen = false;

  pddl::Formula in_sight;    // of `?self`
  std::vector<Remark> look;  // the narrowest groups first
  std::vector<Remark> talk;
};

// The variables of nearly every condition and text in a world's files.
const std::vector<pddl::Variable>& self_and_player();

// That `?self` is alive, as nearly every world says it. In one with neither `alive` nor `dead`, everyone lives.
pddl::Formula usual_living(const pddl::Description& description);

// Reports errors through `file`. `living` is a condition on `?self`, and gives the default for the player's death.
Rules read_rules(const pddl::Description& description, const story::StorySettings& story, const pddl::Formula& living,
                 const json::Value& file);

}  // namespace agley::play
