// A world as its author keeps it: a folder with domain.pddl, problem.pddl and world.json, and optionally text.json,
// game.json, triggers.json, schedule.json the systems' files and the translations in locale/.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "planner/pddl/diagnostics.hpp"
#include "planner/play/appeal.hpp"
#include "planner/play/belief_settings.hpp"
#include "planner/play/directors/director.hpp"
#include "planner/play/live/settings.hpp"
#include "planner/play/rules/rules.hpp"
#include "planner/play/saves/renames.hpp"
#include "planner/play/saves/snapshot.hpp"
#include "planner/play/system.hpp"
#include "planner/play/time/schedule.hpp"
#include "planner/story/settings.hpp"
#include "planner/text/narrator.hpp"
#include "planner/world/world.hpp"

namespace agley::play {

inline constexpr int kWorldFormat = 1;  // the newest `format` that this release reads

// Immutable once loaded, and safe to share between threads.
struct LoadedWorld {
  std::string name;  // the folder's
  world::World world;
  story::StorySettings story;
  text::Narrator narrator;  // in the world's own language, with first wordings. A game or a request has its own
  Systems systems;
  Script script;
  LiveSettings live;
  AppealWeights appeal;
  BeliefSettings beliefs;
  Rules rules;
  std::string hash;  // of its files, by which a save notices an edit
  Baseline baseline;
  Renames renames;
  TurnClock clock;
  Schedule schedule;
};

// Throws InputError with all the errors that can be found at once, and Refusal at the deadline. Without errors, appends
// to `warnings`.
LoadedWorld load_world(const std::filesystem::path& folder, pddl::Diagnostics& warnings,
                       const world::Deadline& deadline = {});

// A world's files as far as they can be read, for an editor.
struct WorldDraft {
  pddl::Description description;  // with errors, it is fit only for looking up names
  text::Narrator narrator;        // in the world's own language, with first wordings. A game or a request has its own
  pddl::Diagnostics diagnostics;
};

// The first half of `load_world`, which takes time only in proportion to the text: it works out no state. It never
// throws for bad input.
WorldDraft read_world(const std::filesystem::path& folder);

// `who` names a character, or else a type. Throws InputError.
story::GoalPattern read_goal_pattern(const pddl::Description& description, std::string_view who, std::string_view goal);

}  // namespace agley::play
