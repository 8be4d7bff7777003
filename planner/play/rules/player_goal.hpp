// What the player is after. That is the goal which the game last reported, or else that of the chapter being played, or
// else the world's. A game may also say where the player seems to be heading meanwhile. All of this is kept in notes,
// so it is saved and rewound with the facts.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "planner/play/turn_transaction.hpp"

namespace agley::play {

inline constexpr std::size_t kMaxKeptConditionBytes = 8192;

// Its fields are conditions: the goal as it was given, and perhaps what is left of it without some removed objects.
inline constexpr const char* kGoalNote = "goal";
inline constexpr const char* kHeadingNote = "heading";

// Without one, nobody wins.
std::optional<pddl::Formula> player_goal(const LoadedWorld& loaded, const world::Situation& situation,
                                         const Notes& notes);

// An index into the rules' chapters. Nothing in a world without any.
std::optional<std::size_t> chapter_in(const Rules& rules, const Notes& notes);

// Whether reaching the goal wins the game, and does not just end a chapter.
bool is_last_goal(const Rules& rules, const Notes& notes);

std::optional<pddl::Formula> heading_in(const world::Situation& situation, const Notes& notes);

// A new goal ends any heading. Both throw Refusal, at `/goal` or `/heading`.
void set_goal(TurnTransaction& turn, const std::string& condition);
void set_heading(TurnTransaction& turn, const std::string& condition);

// No fact mentions a removed object, but a goal that names one can no longer be read. `edited` must follow from
// `before`.
void keep_goal_readable(const world::Situation& before, const world::Situation& edited, Notes& notes);

// Begins each chapter whose turn has come, and drops a heading that has been reached.
void settle_goal(TurnTransaction& turn);

}  // namespace agley::play
