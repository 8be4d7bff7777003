// A script, matched against the actions of one grounding. A condition is compiled when its action can first run, so
// the work follows what happens and not the product of the variables' types.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/game/directors/script.hpp"
#include "planner/world/grounding.hpp"

namespace agley::game {

class Cues {
 public:
  Cues(const Script& script, const world::Grounding& grounding, world::ObjectId player);

  // The action of the first trigger that fires, leaving out those already `taken`. Of one trigger's actions, that
  // with the arguments declared first.
  std::optional<world::ActionId> next(world::StateView state, std::span<const world::ActionId> taken);

  // Which trigger a scripted step came from, given the state before it.
  std::optional<std::uint32_t> trigger_behind(world::ActionId action, world::StateView before);

 private:
  struct Cue {
    std::uint32_t trigger = 0;
    world::ActionId action = 0;
    world::Values bindings;
    std::optional<world::Condition> when;
  };

  bool fires(Cue& cue, world::StateView state);

  const Script& script_;
  const world::Grounding& grounding_;
  std::vector<Cue> cues_;  // in firing order
};

}  // namespace agley::game
