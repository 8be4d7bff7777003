// What the social simulation works out once for each grounding of its world.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "planner/social/patterns.hpp"

namespace agley::social {

struct Cast {
  Cast(const Settings& settings, const world::Grounding& grounding, const world::Deadline& deadline);

  Patterns patterns;
  std::vector<std::vector<world::ActionId>> moves;  // by initiator
};

// Keeps each cast for as long as someone else keeps its grounding. Safe to share between threads.
class Casts {
 public:
  // Throws as Patterns does.
  std::shared_ptr<const Cast> of(const Settings& settings, const std::shared_ptr<const world::Grounding>& grounding,
                                 const world::Deadline& deadline = {});

 private:
  std::mutex mutex_;
  std::vector<std::pair<std::weak_ptr<const world::Grounding>, std::shared_ptr<const Cast>>> known_;
};

}  // namespace agley::social
