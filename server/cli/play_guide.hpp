// The game master in `agley play`. These may be called in any world.
#pragma once

#include <optional>

#include "planner/game/systems/system.hpp"
#include "server/cli/play_console.hpp"

namespace agley::cli {

void tell_guide_news(const game::GuideNews& news);

// The preferences and norms in force, and what is next.
void tell_guidance(const game::Draft& game);

// Only what is next. It says nothing in a world without a game master.
void tell_next_guidance(const game::Draft& game);

// Nothing unless the command is "give up", "orders", "hints" or "prefer ...". Throws Refusal for a bad preference.
std::optional<game::Option> guide_decision(const game::LoadedWorld& loaded, const Command& command);

}  // namespace agley::cli
