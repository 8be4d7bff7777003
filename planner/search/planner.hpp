// Classical planning, with no thought for motives, in a world of any size. It grounds all that its actor could do if
// that is little, and keeps it for the next goal. Otherwise it grounds, for each goal, only the nearest ways to it. A
// plan is then valid and cheap but may not be the cheapest, and Impossible is still said only where it is proven.
//
// Keeping track of what everyone has seen costs far more than the search, and makes every route a different state. So
// it plans without beliefs where no rule in use lets one change the true facts, which loses no plan. Elsewhere it tries
// that first, unless the plan must be the cheapest, and keeps the plan if it runs in the real world.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/budget.hpp"
#include "planner/world/situation.hpp"

namespace agley::search {

enum class Outcome : std::uint8_t { Solved, Impossible, OutOfBudget };

struct Plan {
  Outcome outcome = Outcome::OutOfBudget;  // also where the world is too large to decide, though nodes are left
  std::vector<world::Action> steps;
  std::int64_t cost = 0;
};

// Nothing forbids the action.
using Prices = std::function<std::optional<std::int32_t>(const world::Action&)>;

enum class Optimality : std::uint8_t {
  Cheapest,
  Cheap,  // far fewer nodes, above all if the plan must go somewhere and come back
  Any,    // soonest, and best for worlds of integers. No single step of the plan can be left out
};

class Planner {
 public:
  // Plans with the actions that the actor is an agent of, or without one, with all actions and happenings.
  Planner(world::Situation start, std::optional<world::ObjectId> actor);
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  // The goal has no free variables; see Symbols::substitute. Without prices, each step costs 1. Throws Refusal if the
  // axioms never settle.
  Plan plan(const pddl::Formula& goal, Budget& budget, const Prices& prices = {},
            Optimality optimality = Optimality::Cheapest);

 private:
  struct Everything;

  Plan search(const pddl::Formula& goal, Budget& budget, const Prices& prices, Optimality optimality);

  world::Situation start_;
  std::optional<world::ObjectId> actor_;
  std::unique_ptr<Everything> everything_;
  std::unique_ptr<Planner> without_beliefs_;
};

// Whether each step can run in its turn, and the goal holds after the last.
bool reaches(world::Situation start, std::span<const world::Action> steps, const pddl::Formula& goal);

// Whether anybody's actions could make the goal true if nothing were ever deleted. False is a proof that they cannot.
// Nothing if the world is too large to tell.
std::optional<bool> may_reach(const world::Situation& start, const pddl::Formula& goal,
                              const world::Deadline& deadline = {});

}  // namespace agley::search
