// The social simulation in `agley play`: traits for a new game, what is said in moves, and how people stand.
#pragma once

#include <string_view>

#include "planner/game/systems/social/social.hpp"

namespace agley::cli {

// Only before a game's first turn.
bool may_choose_traits(const game::Draft& game);
void offer_traits(const game::Draft& game);

// The facts of the traits that the words name. Throws Refusal unless they are as many as the world asks for.
world::StateEdit chosen_traits(const game::Draft& game, std::string_view words);

// `is_told` if the move has been narrated already, as a step.
void tell_move(const game::Draft& game, const social::Exchange& exchange, bool is_told);

// The meters to and from the player that have moved, and the traits and statuses that have begun.
void tell_social_changes(const game::Draft& game, const world::Situation& before);

void tell_people(const game::Draft& game);
void tell_reasons(const game::Draft& game, const social::Account& move);

}  // namespace agley::cli
