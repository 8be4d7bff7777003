// A scheme that has struck is still there after the rewind. A game keeps two in its notes: that of the story which was
// last committed, and the last that struck. Only a commit changes them, so no rewind takes them back.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/turn_transaction.hpp"
#include "planner/story/thwart.hpp"

namespace agley::play {

// Such a note's fields are the game's thwarts and the players' steps until the commit, the plan's steps in the story,
// the cast with a space before each name, and then the plan's steps.
inline constexpr std::string_view kSchemeNotes = "scheme.";

// A scheme that was told, seen from where the player now stands.
struct StandingScheme {
  std::vector<world::ObjectId> cast;  // the villain first
  std::vector<world::Action> rest;    // of the plan that it thwarted
  std::uint32_t steps_to_blow = 0;    // among those
  bool is_under_way = false;          // whether the plan had begun, so that it may be the others' turn
};

// Nothing if none has struck, or if the game is no longer at a point of that story.
std::optional<StandingScheme> standing_scheme(const TurnTransaction& game);

// That of a story which has begun, and which the player has left before its blow.
std::optional<StandingScheme> interrupted_scheme(const TurnTransaction& game);

// Whether the plan makes no answer: it begins with the step that was next, and keeps all the others in their order.
bool repeats(std::span<const world::Action> rest, std::span<const world::Action> plan);

// For a commit. A scheme in which the director looked for a way out and found none is not kept, since sending the same
// steps again may then be the only way to win.
void keep_scheme(TurnTransaction& game, std::span<const std::string> plan, const story::ThwartResult& told);

void forget_schemes(Notes& notes);

}  // namespace agley::play
