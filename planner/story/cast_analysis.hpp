// Who can matter to one request: the player's plan, happenings, and the actions for which every agent could come to
// have a motive.
//
// Backward relevance from each goal gives the motives, and relaxed reachability the actions that have one. Both
// overestimate, so every explained step is kept.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "planner/search/budget.hpp"
#include "planner/search/relaxed_reachability.hpp"
#include "planner/task/grounding.hpp"
#include "planner/world/party.hpp"

namespace agley::story {

struct CastAnalysis {
  search::RelaxedReachability reach;
  task::Motives motives;                      // from this state, and without the player's steps
  std::vector<world::ObjectId> characters;    // those who can act, the players apart, in rising order
  std::vector<task::IntentionId> intentions;  // theirs, in rising order
};

using CharacterTest = std::function<bool(world::ObjectId)>;

// Nobody in `party` acts but by the plan. Keeps the intentions that can never be acted on only if asked to.
CastAnalysis cast(const task::Grounding& grounding, const world::Party& party, const CharacterTest& may_act,
                  std::span<const task::ActionId> plan, bool keep_idle_intentions, search::Budget& budget);

}  // namespace agley::story
