#include "planner/world/grounding_cache.hpp"

#include <algorithm>
#include <utility>

namespace agley::world {

std::shared_ptr<const Grounding> GroundingCache::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return found->grounding;
}

void GroundingCache::keep(std::string key, std::shared_ptr<const Grounding> grounding) {
  std::list<Entry> evicted;  // freed after the lock is released
  const std::scoped_lock lock(mutex_);
  entries_.push_front({std::move(key), std::move(grounding)});
  std::size_t rules = 0;
  for (const Entry& entry : entries_) rules += entry.grounding->task().rules.size();
  while (entries_.size() > kMostEntries || (entries_.size() > 1 && rules > kMostRules)) {
    rules -= entries_.back().grounding->task().rules.size();
    evicted.splice(evicted.end(), entries_, std::prev(entries_.end()));
  }
}

}  // namespace agley::world
