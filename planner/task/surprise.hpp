// What an observer learns from a step that they thought impossible: world/observation.hpp's rule, on a ground task.
#pragma once

#include <vector>

#include "planner/task/task.hpp"

namespace agley::task {

// A new value for a fact or a number, in the mind that the path leads to.
struct BeliefChange {
  MindPath believers;
  FactId subject = 0;
  double value = 0;  // 1 or 0 for a fact
};

// The changes are to `believed`. By Sabre's rules they come from the precondition alone, and a comparison teaches the
// values that it reads only if it is an equality.
std::vector<BeliefChange> surprise(const Task& task, const Rule& action, StateView actual, StateView believed);

}  // namespace agley::task
