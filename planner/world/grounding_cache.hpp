#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "planner/world/grounding.hpp"

namespace agley::world {

// The groundings that requests needed most recently, each under a key that spells out everything it depends on.
class GroundingCache {
 public:
  std::shared_ptr<const Grounding> find(const std::string& key);
  void keep(std::string key, std::shared_ptr<const Grounding> grounding);

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Grounding> grounding;
  };

  // Memory follows the number of rules. The newest entry stays whatever its size.
  static constexpr std::size_t kMostEntries = 8;
  static constexpr std::size_t kMostRules = 20'000;

  std::mutex mutex_;
  std::list<Entry> entries_;  // the most recently used first
};

}  // namespace agley::world
