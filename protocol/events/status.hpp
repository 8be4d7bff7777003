// How a game stands, as JSON. Each function writes fields into an object that its caller has begun.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "planner/play/obstacle.hpp"
#include "planner/play/playthrough.hpp"
#include "protocol/json/writer.hpp"

namespace agley::protocol {

// `status` and `outcome`.
void write_outcome(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                   const world::Situation& situation, const play::Outcome& outcome);

// Those two, the score, the mana and the counts.
void write_status(Writer& out, const play::Playthrough& game, const play::Outcome& outcome);

// `players`.
void write_players(Writer& out, const world::Symbols& symbols, const world::Party& party);

// The fields of a step that cannot run.
void write_obstacle(Writer& out, const play::Obstacle& obstacle);

// A condition with its words, or null.
void write_goal(Writer& out, std::string_view field, const text::Narrator& narrator, const world::Symbols& symbols,
                const std::optional<pddl::Formula>& goal);

void write_chapter(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                   const world::Situation& situation, std::size_t index);

// `goal` and `chapter`. Given the game as it was before a turn, this leaves out what is still the same.
void write_goal_and_chapter(Writer& out, const play::Playthrough& game, const play::Playthrough* before = nullptr);

void write_achievement(Writer& out, const text::Narrator& narrator, const play::Achievement& achievement);

// Leaves out those that the rules no longer have.
void write_achievements(Writer& out, std::string_view field, const play::Playthrough& game,
                        std::span<const std::string> names);

// `plan`: each step with its words as an order, such as "Walk to the bridge".
void write_plan(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                const world::Situation& start, std::span<const world::Action> plan);

}  // namespace agley::protocol
