#include "planner/story/priorities.hpp"

#include <algorithm>

#include "planner/story/goal_pattern.hpp"

namespace agley::story {

using world::IntentionId;

Priorities::Priorities(const world::Task& task, const world::Grounding& grounding,
                       std::span<const IntentionId> originals, std::span<const GoalPattern> patterns)
    : task_(task), above_(task.intentions.size()) {
  std::vector<std::size_t> ranks;
  ranks.reserve(originals.size());
  for (const IntentionId original : originals) ranks.push_back(first_match(patterns, grounding, original));
  for (IntentionId high = 0; high < ranks.size(); ++high) {
    if (ranks[high] == patterns.size()) continue;
    Guarded guarded{.intention = high};
    std::vector<IntentionId> lower;
    for (IntentionId other = 0; other < ranks.size(); ++other) {
      if (task.intentions[other].character != task.intentions[high].character) continue;
      if (are_opposed(grounding.goal_formula(originals[high]), grounding.goal_formula(originals[other]))) {
        guarded.opposed.push_back(other);
      }
      if (ranks[other] > ranks[high]) lower.push_back(other);
    }
    for (const IntentionId low : lower) above_[low].push_back(guarded);
  }
}

bool Priorities::forbid(IntentionId intention, world::StateView origin, world::StateView before,
                        world::StateView after) const {
  const auto is_gained = [&](IntentionId id) {
    return after.holds(task_.intentions[id].held) && !before.holds(task_.intentions[id].held);
  };
  return std::ranges::any_of(above_[intention], [&](const Guarded& guarded) {
    const world::Intention& higher = task_.intentions[guarded.intention];
    return origin.holds(higher.held) && ((holds(higher.goal, before) && !holds(higher.goal, after)) ||
                                         std::ranges::any_of(guarded.opposed, is_gained));
  });
}

}  // namespace agley::story
