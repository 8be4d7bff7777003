// A script, matched against a situation. Each trigger is one join of its condition with its action's precondition, so
// the work follows the facts and not the product of the variables' types.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "planner/play/directors/script.hpp"
#include "planner/world/situation.hpp"

namespace agley::play {

// Those that it could fire, in their order.
std::vector<world::Action> triggered_actions(const Trigger& trigger, const world::Situation& situation);

// The action of the first trigger that fires with one that is allowed. Of one trigger's actions, that with the
// arguments declared first.
std::optional<world::Action> next_triggered_action(const Script& script, const world::Situation& situation,
                                                   const std::function<bool(const world::Action&)>& is_allowed);

// Which trigger a scripted step came from.
std::optional<std::uint32_t> trigger_behind(const Script& script, const world::Situation& before,
                                            const world::Action& action);

}  // namespace agley::play
