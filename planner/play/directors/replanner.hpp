// The plan that a player would make after a first step aside: plan repair, which keeps what it can of the old plan,
// since that holds what a quick planner would not think of. It finds a way to some step of the old plan, and goes on
// from there. Only in a world that is small enough to ground does it then fall back on a full search.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/search/budget.hpp"
#include "planner/search/lifted_planner.hpp"
#include "planner/story/settings.hpp"

namespace agley::play {

// It refers to its arguments, which must outlive it.
class Replanner {
 public:
  Replanner(const world::Situation& start, const story::StorySettings& settings, const pddl::Formula& goal,
            std::span<const world::Action> old_plan, search::Budget& budget)
      : settings_(settings), goal_(goal), old_plan_(old_plan), budget_(budget), lifted_(start) {}

  // The player's steps from there to the goal, none of which makes one of `shunned` true.
  std::optional<std::vector<world::Action>> plan(const world::Situation& from, std::span<const world::Atom> shunned,
                                                 std::size_t longest);

 private:
  const story::StorySettings& settings_;
  const pddl::Formula& goal_;
  std::span<const world::Action> old_plan_;
  search::Budget& budget_;
  search::LiftedPlanner lifted_;
};

}  // namespace agley::play
