#pragma once

#include "planner/systems/quests/log/instance.hpp"

namespace agley::quests {

// All that a client shows of the quest. `scene` is what is said now. An offer has its opening scene without asking.
QuestUpdate describe_quest(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate::Kind kind,
                           const authored::Scene& scene = {});

// The same, for a quest whose record was `before`.
QuestUpdate describe_change(const TurnTransaction& game, const QuestInstance& quest, QuestUpdate::Kind kind,
                            const QuestRecord& before);

std::string title_key_of(const authored::Quest& quest);
std::string title_key_of(const authored::Quest& quest, const authored::Completion& completion);
void list_reason_strings(text::StringList& strings);

}  // namespace agley::quests
