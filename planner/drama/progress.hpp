// What a state says about the plot: which points are revealed, closed or available.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "planner/drama/settings.hpp"
#include "planner/world/world.hpp"

namespace agley::drama {

// A plot's conditions, for the last few groundings that were asked about. Safe to share between threads.
class CompiledPlots {
 public:
  struct Conditions {
    std::weak_ptr<const world::Grounding> grounding;
    std::vector<world::Condition> revealed;  // by point
    std::vector<world::Condition> closed;
    std::vector<world::Condition> available;
    std::vector<world::Condition> leads;  // by storyline
  };

  std::shared_ptr<const Conditions> find(const Settings& settings,
                                         const std::shared_ptr<const world::Grounding>& grounding);

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Conditions>> kept_;  // the last used is last
};

// It follows the situation as that changes. The situation must outlive it, and keep its grounding.
class Progress {
 public:
  // Throws InputError if a point's condition is too large to expand.
  Progress(const Settings& settings, const world::Situation& situation)
      : conditions_(settings.compiled->find(settings, situation.grounding)), state_(&situation.state) {}

  bool is_revealed(PointId point) const { return holds(conditions_->revealed[point], *state_); }
  bool is_closed(PointId point) const { return holds(conditions_->closed[point], *state_); }
  bool is_available(PointId point) const { return holds(conditions_->available[point], *state_); }
  bool leads(StorylineId storyline) const { return holds(conditions_->leads[storyline], *state_); }

 private:
  std::shared_ptr<const CompiledPlots::Conditions> conditions_;
  const world::State* state_;
};

// So that loading, and not the first game, pays for the world's own grounding and reports its errors.
inline void compile_ahead(const Settings& settings, const world::Situation& start) {
  if (settings.compiled) settings.compiled->find(settings, start.grounding);
}

}  // namespace agley::drama
