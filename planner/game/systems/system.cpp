#include "planner/game/systems/system.hpp"

#include "planner/game/systems/guide/guide.hpp"
#include "planner/game/systems/plot/plot.hpp"
#include "planner/game/systems/quests/quests.hpp"
#include "planner/game/systems/social/social.hpp"

namespace agley::game {

Systems systems_of(const LoadedWorld& loaded) {
  Systems used;
  for (const System* system : {&social_system(), &quest_system(), &plot_system(), &guide_system()}) {
    if (system->is_in(loaded)) used.push_back(system);
  }
  return used;
}

}  // namespace agley::game
