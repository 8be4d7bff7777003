// The main job: the best story in which the other characters thwart the player's plan for reasons of their own.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/search/budget.hpp"
#include "planner/story/scheme.hpp"
#include "planner/story/settings.hpp"
#include "planner/story/story.hpp"
#include "planner/world/world.hpp"

namespace agley::story {

struct ThwartResult {
  bool thwarted = false;  // if not, the story is the plan as it came, with an ally's rescue or any ambient steps
  bool proven = false;
  Story story;
  Rank rank;
  // A director adds these to a story that thwarts the plan.
  std::optional<Scheme> scheme;
  std::optional<WaysOut> ways_out;  // if it looked for any
};

// Reads the player's plan and checks that it runs. Throws Refusal, pointing into `/plan`. `take` gives the situation
// after each step in turn, where that is not just the step's own doing.
std::vector<world::Action> read_player_plan(const world::Situation& situation, const StorySettings& settings,
                                            std::span<const std::string> steps,
                                            const std::function<world::Situation(const world::Action&)>& take = {});

// Whether what the characters have reasons for at the start is already more than a request would ground.
// Requests with the default budget then save the time that it takes to find that out.
bool is_large(const world::Situation& start, const StorySettings& settings);

// The plan must run. Throws Refusal if the author's goal holds already. `budget` then says what was spent and what
// stopped the search.
ThwartResult thwart(const world::Situation& situation, const StorySettings& settings,
                    std::span<const world::Action> plan, const pddl::Formula& goal, search::Budget& budget);

}  // namespace agley::story
