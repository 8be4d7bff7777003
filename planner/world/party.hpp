// The characters whom people control. No search takes a step for one of them, or asks for their reasons.
#pragma once

#include <algorithm>

#include "planner/world/symbols.hpp"

namespace agley::world {

struct Party {
  Agents members;  // each once; none in a story without a player

  bool has(ObjectId character) const { return std::ranges::find(members, character) != members.end(); }
  bool has_any(const Agents& agents) const {
    return std::ranges::any_of(agents, [&](ObjectId agent) { return has(agent); });
  }

  // Whether the step is the players', whoever else joins in it.
  bool takes(const Symbols& symbols, const Action& action) const {
    return std::ranges::any_of(members, [&](ObjectId member) { return symbols.involves(action, member); });
  }
};

}  // namespace agley::world
