// Who decides what the other characters do while the player's plan runs. These are the three versions of the game that
// Ware and Young compared, and all three answer alike, so nothing that shows or plays a story needs to know which.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "planner/play/directors/script.hpp"
#include "planner/story/thwart.hpp"

namespace agley::play {

enum class Director : std::uint8_t { None, Planner, Scripted };

inline constexpr std::array<std::string_view, 3> kDirectorNames = {"none", "planner", "scripted"};

// What a director works on. It refers to its parts, which must outlive it.
struct DirectorInput {
  const world::Situation& situation;
  const story::StorySettings& settings;
  const pddl::Formula& goal;  // the author's
  const Script& script;       // the world's; only the scripted director reads it
  bool is_in_session = true;  // if not, no system will answer the story's steps
};

// As story::thwart, which is what the planner does. The other two spend no nodes and prove nothing, and their steps
// have no reasons. A scripted story also stops where the player's next step can no longer run, thwarted or not.
// Throws Refusal if the author's goal holds already, or if the scripted director is asked of a world without triggers.
story::ThwartResult direct(Director director, const DirectorInput& input, std::span<const world::Action> plan,
                           search::Budget& budget);

// Throws Refusal, at `/director`, unless that director can run with the world's script.
void require_director(Director director, const Script& script);

}  // namespace agley::play
