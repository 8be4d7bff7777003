// How near each object is to some others, counted in facts: two objects are neighbours if a fact mentions both. That
// knows nothing of maps or pockets, yet it puts first the streets round the player's way, and who and what is in them.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "planner/world/situation.hpp"

namespace agley::story {

class Neighbourhood {
 public:
  static constexpr std::uint32_t kFar = 1000;

  // Breadth first, until it has at least so many objects. Intentions make no neighbours.
  Neighbourhood(const world::Situation& situation, std::vector<world::ObjectId> centre, std::size_t size);

  std::uint32_t distance(world::ObjectId object) const {
    const auto found = distances_.find(object);
    return found == distances_.end() ? kFar : found->second;
  }

  std::vector<world::ObjectId> objects() const;  // in no order

  // Of the nearest object that it names; zero if it names none.
  std::uint32_t distance(const pddl::Formula& formula, world::ObjectId apart_from) const;

 private:
  boost::unordered_flat_map<world::ObjectId, std::uint32_t> distances_;
};

}  // namespace agley::story
