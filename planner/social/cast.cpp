#include "planner/social/cast.hpp"

namespace agley::social {

Cast::Cast(const Settings& settings, const world::Grounding& grounding, const world::Deadline& deadline)
    : patterns(settings, grounding, deadline), moves(grounding.description().objects.size()) {
  for (world::ActionId action = 0; action < grounding.symbols().actions.size(); ++action) {
    const world::Tuple& call = grounding.symbols().actions[action];
    if (settings.move_of(call.head) != nullptr) moves[call.arguments[kInitiator]].push_back(action);
  }
}

std::shared_ptr<const Cast> Casts::of(const Settings& settings,
                                      const std::shared_ptr<const world::Grounding>& grounding,
                                      const world::Deadline& deadline) {
  std::unique_lock lock(mutex_);
  for (const auto& [key, cast] : known_) {
    if (key.lock() == grounding) return cast;
  }
  lock.unlock();  // so that a new grounding keeps nobody else waiting
  auto cast = std::make_shared<const Cast>(settings, *grounding, deadline);
  lock.lock();
  std::erase_if(known_, [&](const auto& entry) { return entry.first.expired() || entry.first.lock() == grounding; });
  known_.emplace_back(grounding, cast);
  return cast;
}

}  // namespace agley::social
