// For a story that is cut short after the search, and goes on in another way.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/story/story.hpp"

namespace agley::story {

// Takes the story's intended worlds, with its steps from `cut` on, of which there must be one, made intended too. A
// world that branched off among those now goes through them.
std::vector<IntendedWorld> intended_from(std::uint32_t cut, Story& story);

// From the steps alone, of which there must be one.
Rank rank_as_told(const Story& story, const Direction& direction);

}  // namespace agley::story
