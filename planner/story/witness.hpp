#pragma once

#include <algorithm>

#include "planner/story/settings.hpp"
#include "planner/world/situation.hpp"

namespace agley::story {

// Whether any player would see the character act.
inline bool is_in_sight(const StorySettings& settings, world::ObjectId actor, const world::Situation& situation) {
  return !settings.witness || std::ranges::any_of(settings.party().members, [&](world::ObjectId player) {
    return situation.holds(*settings.witness, world::bindings_of(player, actor));
  });
}

// Whether any player sees a step. Happenings always are seen, and so is every step of a world without a `witness`.
inline bool is_witnessed(const StorySettings& settings, const world::Action& action, const world::Situation& before,
                         const world::Situation& after) {
  const world::Agents agents = after.symbols->agents(action);
  return agents.empty() || std::ranges::any_of(agents, [&](world::ObjectId actor) {
           return is_in_sight(settings, actor, before) || is_in_sight(settings, actor, after);
         });
}

}  // namespace agley::story
