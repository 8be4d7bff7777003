// Classical planning, with no thought for motives: A* with LM-cut. The heuristic never overestimates and a node is
// reopened when a cheaper path reaches it, so the first goal selected is optimal. A child waits with the landmarks of
// its parent that its step does not pay off (Pommerening and Helmert's incremental LM-cut), which is a lower bound too.
//
// A plan that need only be cheap is sought with the additive heuristic. If that takes long, a second search prices each
// number's shortfall, and takes states that differ only in the clock for one, and a third does so with a weighted
// estimate. These can miss a plan that must wait for something, so the first search goes on if they fail.
#pragma once

#include <optional>
#include <vector>

#include "planner/search/planner.hpp"
#include "planner/search/relaxed_planner.hpp"
#include "planner/search/subtask.hpp"

namespace agley::search {

// The goal is in the whole task's terms; the prices and the steps are in the subtask's. Nothing if there is no plan, or
// if the budget ends first.
std::optional<std::vector<task::ActionId>> cheapest_plan(const Subtask& subtask, const task::Condition& goal,
                                                         std::vector<Cost> prices, Budget& budget,
                                                         Optimality optimality,
                                                         std::optional<task::FluentId> clock = {});

}  // namespace agley::search
