// What a world's rules say of one state, and the words for it.
#pragma once

#include <optional>

#include "planner/play/notes.hpp"
#include "planner/play/saves/snapshot.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

// A condition of game.json. Without `self`, that is the player too.
bool is_true(const LoadedWorld& loaded, const world::Situation& situation, const pddl::Formula& condition,
             std::optional<world::ObjectId> self = {});

// The first that holds of: death, a lost ending, a setback that asks for a rewind, and a win. The notes say what the
// player's goal is.
Outcome outcome_in(const LoadedWorld& loaded, const world::Situation& situation, const Notes& notes);

// Whether the rules ask the client to rewind after this.
bool asks_rewind(const Rules& rules, const Outcome& outcome);

// What a director works towards: the author's goal or a setback, without whatever holds already. It may be `(or)`.
pddl::Formula stakes(const LoadedWorld& loaded, const world::Situation& situation);

// Nothing while the game goes on, or if the world no longer has that ending or setback.
std::optional<text::Text> outcome_text(const LoadedWorld& loaded, const text::Narrator& narrator,
                                       const world::Situation& situation, const Outcome& outcome);

// The words that open a chapter: its title, unless it has a text.
text::Text chapter_text(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                        const Chapter& chapter);

std::string title_of(const text::Narrator& narrator, const Chapter& chapter);
std::string title_of(const text::Narrator& narrator, const Achievement& achievement);
text::Text achievement_text(const text::Narrator& narrator, const Achievement& achievement);

void list_outcome_strings(const Rules& rules, text::StringList& strings);

// Null if the world no longer has it.
const Achievement* find_achievement(const Rules& rules, const std::string& name);

}  // namespace agley::play
