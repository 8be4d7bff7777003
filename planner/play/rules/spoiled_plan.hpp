// Where spoiling a plan is thwarting it, a game remembers the plan that was last committed, so as to know the report
// that leaves its next step unable to run. Only a commit or a stop changes that note, so no rewind has to restore it.
#pragma once

#include <span>
#include <string>

#include "planner/play/notes.hpp"
#include "planner/play/rules/referee.hpp"

namespace agley::play {

// Its fields are the game's thwarts and the players' steps until the commit, and then the plan's steps.
inline constexpr const char* kPlanNote = "plan";

// What a commit of this plan does to the notes. With no steps, the last plan is forgotten.
Changes watch_plan(const Snapshot& snapshot, std::span<const std::string> plan);

// Whether the report spoils the plan, which one only can once. `snapshot` is from before it.
bool spoils_plan(const Snapshot& snapshot, const ReportedChange& report, bool by_player);

}  // namespace agley::play
