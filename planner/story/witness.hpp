#pragma once

#include <algorithm>

#include "planner/story/settings.hpp"
#include "planner/world/situation.hpp"

namespace agley::story {

// Whether any of the party would see the character act.
inline bool is_in_sight(const std::optional<pddl::Formula>& witness, const world::Party& party, world::ObjectId actor,
                        const world::Situation& situation) {
  return !witness || std::ranges::any_of(party.members, [&](world::ObjectId player) {
    return situation.holds(*witness, world::bindings_of(player, actor));
  });
}

inline bool is_in_sight(const StorySettings& settings, world::ObjectId actor, const world::Situation& situation) {
  return is_in_sight(settings.witness, settings.party(), actor, situation);
}

// Whether any of them sees a step. Happenings always are seen, and so is every step of a world without a `witness`.
inline bool is_witnessed(const std::optional<pddl::Formula>& witness, const world::Party& party,
                         const world::Action& action, const world::Situation& before, const world::Situation& after) {
  const world::Agents agents = after.symbols->agents(action);
  return agents.empty() || std::ranges::any_of(agents, [&](world::ObjectId actor) {
           return is_in_sight(witness, party, actor, before) || is_in_sight(witness, party, actor, after);
         });
}

inline bool is_witnessed(const StorySettings& settings, const world::Action& action, const world::Situation& before,
                         const world::Situation& after) {
  return is_witnessed(settings.witness, settings.party(), action, before, after);
}

}  // namespace agley::story
