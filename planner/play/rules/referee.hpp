// What the game's rules make of one report: deeds, achievements, thwarts, and what the player has seen.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/play/saves/snapshot.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

struct ReportedChange {
  const world::Situation& before;
  const world::Situation& after;
  const Notes& notes;                   // after it
  std::optional<world::Action> action;  // none if the game overruled, and then the objects may differ
  bool live = false;                    // these two are as in ReportOptions
  std::span<const std::string> reasons;
  std::int64_t steps_before = 0;  // the player's, earlier in the same batch
};

// As Snapshot::seen writes a goal: "bandit (has bandit tonic)".
std::string character_and_goal(const world::Symbols& symbols, world::Intention intention);

// The goals that a step achieves, as a story's rank counts them: those that its agents hold, and that it makes true.
std::vector<world::Intention> goals_achieved_by(const world::Action& action, const world::Situation& before,
                                                const world::Situation& after);

// Fills in everything of the entry but its facts and objects. `snapshot` is from before the report.
void referee(const LoadedWorld& loaded, const Snapshot& snapshot, const ReportedChange& report, Entry& entry);

// The same for several steps in one report, which has been counted already. `report` is their whole change.
void referee_steps(const LoadedWorld& loaded, const Snapshot& snapshot, const ReportedChange& report,
                   std::span<const PerformedStep> steps, Entry& entry);

// Adds the pairs of Snapshot::seen that still fit the world.
void avoid_seen(const pddl::Description& description, const Names& seen, std::vector<story::GoalPattern>& avoid);

}  // namespace agley::play
