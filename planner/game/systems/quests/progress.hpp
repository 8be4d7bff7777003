// What the world's changes do to the quests that the player has accepted.
#pragma once

#include "planner/game/systems/quests/engagement.hpp"

namespace agley::game::quest_log {

// Completes and fails quests, which takes no search, and takes up those that the facts say are active.
void settle_quests(Draft& draft);

// Once a turn: counts the turn, withdraws the offers that no longer hold, and brings each plan up to date.
void follow_quests(Draft& draft);

// Gives the record the status, the completion and the steps that suit the game. It searches only if no tail of the old
// steps will do, and returns whether one did.
bool steer(const Draft& game, Engagement& quest);

// The same with a search that the caller pays for.
bool steer(const Draft& game, Engagement& quest, search::Budget& budget);

// `status` is one of the last four. Plays the scene, files the record and announces it.
void end_quest(Draft& draft, Engagement quest, QuestStatus status, const authored::Scene& scene);

// The quest must be met.
void complete_quest(Draft& draft, Engagement quest);

}  // namespace agley::game::quest_log
