// Why nobody spoils a plan. For each thing that a step needs, this seeks a way for the others to take it away in time,
// whatever they want, and names the steps of that way which nobody has a reason for.
#pragma once

#include <vector>

#include "planner/analysis/diagnosis.hpp"

namespace agley::analysis {

// At least one finding. Unless the problem is proven, each has the cause Budget.
std::vector<Finding> diagnose_unspoiled(const UnsolvedProblem& problem, BudgetPool& pool);

}  // namespace agley::analysis
