// Quests for simulated players.
#pragma once

#include "planner/game/systems/system.hpp"

namespace agley::game::quest_log {

// They mostly accept what is offered, with any of its completions as their aim, follow the steps and hand it in.
void add_quest_options(const Draft& game, std::vector<Option>& options);

// Each start and each completion of the authored quests.
void add_quest_content(const LoadedWorld& loaded, std::vector<ContentKind>& kinds);

}  // namespace agley::game::quest_log
