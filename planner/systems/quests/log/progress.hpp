// What the world's changes do to the quests that the player has accepted.
#pragma once

#include "planner/systems/quests/log/instance.hpp"

namespace agley::quests {

// Where the steps lead: to the aim, or to what the giver wants, and then back to the giver.
pddl::Formula destination(const TurnTransaction& game, const QuestInstance& quest);

// Completes and fails quests, which takes no search, and takes up those that the facts say are active.
void settle_quests(TurnTransaction& turn);

// Once a turn: counts the turn, withdraws the offers that no longer hold, and brings each plan up to date.
void follow_quests(TurnTransaction& turn);

// Gives the record the status, the completion and the steps that suit the game. It searches only if no tail of the old
// steps will do, and returns whether one did.
bool replan(const TurnTransaction& game, QuestInstance& quest);

// The same with a search that the caller pays for.
bool replan(const TurnTransaction& game, QuestInstance& quest, search::Budget& budget);

// `status` is one of the last four. Plays the scene, files the record and emits it.
void end_quest(TurnTransaction& turn, QuestInstance quest, QuestStatus status, const authored::Scene& scene);

// The quest must be met.
void complete_quest(TurnTransaction& turn, QuestInstance quest);

// Whether a plan of so many steps, which leads to `end`, does what an accepted quest asks, or else leads back to the
// giver of one that is ready.
bool is_served_by(const TurnTransaction& game, const QuestInstance& quest, const world::Situation& end,
                  std::size_t steps);

}  // namespace agley::quests
