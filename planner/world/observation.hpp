// Who observes a step, and what it teaches an observer who thought it impossible.
#pragma once

#include <vector>

#include "planner/world/join.hpp"

namespace agley::world {

// In rising order.
std::vector<ObjectId> observers_of(const Situation& before, const Action& action, JoinBudget& budget);

// The literals that the action relies on in `actual` and that `believed` lacks, and the denial of what those rule out.
Effects surprise(const Situation& actual, const Situation& believed, const Action& action, JoinBudget& budget);

}  // namespace agley::world
