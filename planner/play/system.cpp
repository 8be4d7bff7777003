#include "planner/play/system.hpp"

#include "planner/registration.hpp"

namespace agley::play {

Systems::Systems() {
  for (const SystemFactory make : Registration<SystemFactory>::all()) all_.push_back(make());
}

const System* Systems::owner_of_note(const std::string& key) const {
  const auto owner =
      std::ranges::find_if(all_, [&](const auto& system) { return key.starts_with(system->name() + '.'); });
  return owner == all_.end() ? nullptr : owner->get();
}

bool Systems::owns_action(pddl::SchemaId action) const {
  return std::ranges::any_of(used_, [&](const System* system) { return system->owns_action(action); });
}

std::vector<std::string> Systems::world_files() const {
  std::vector<std::string> files{"world.json", "text.json", "game.json", "triggers.json", "schedule.json"};
  for (const auto& system : all_) std::ranges::move(system->files(), std::back_inserter(files));
  return files;
}

}  // namespace agley::play
