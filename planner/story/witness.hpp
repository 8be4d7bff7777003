#pragma once

#include <array>
#include <map>

#include "planner/story/settings.hpp"
#include "planner/world/grounding.hpp"

namespace agley::story {

// The world's `witness` condition, compiled for each actor that is asked about.
class Witness {
 public:
  // Without settings there is no player, and every step is witnessed.
  Witness(const world::Grounding& grounding, const Settings* settings) : grounding_(grounding), settings_(settings) {}

  const world::Condition& of(world::ObjectId actor) {
    const auto [entry, added] = conditions_.try_emplace(actor);
    if (added && settings_ != nullptr && settings_->witness) {
      entry->second = grounding_.compile(*settings_->witness, std::array{settings_->player, actor});
    }
    return entry->second;
  }

  bool sees(world::ActionId action, world::StateView before, world::StateView after) {
    const world::Agents& agents = grounding_.task().rules[action].agents;
    return agents.empty() || std::ranges::any_of(agents, [&](world::ObjectId actor) {
             return holds(of(actor), before) || holds(of(actor), after);
           });
  }

 private:
  const world::Grounding& grounding_;
  const Settings* settings_;
  std::map<world::ObjectId, world::Condition> conditions_;
};

}  // namespace agley::story
