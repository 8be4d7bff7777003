// Which story a game is told. The planner gives the one of the best rank, but a game also wants a scheme to persist,
// and may want its stories fair, new and suspenseful. Those depend on what comes after a story or came before it, which
// no bound in the search sees. So this generates and tests: it asks for the best story, then for the best without that
// villain or with an earlier blow, and so on, until one will do. Each is valid, so the budget may end at any point.
#pragma once

#include <span>

#include "planner/play/directors/director.hpp"
#include "planner/play/turn_transaction.hpp"

namespace agley::play {

// As `direct`, and a story that thwarts the plan has its scheme and its foreshadowing.
story::ThwartResult select_story(const TurnTransaction& game, Director director, const DirectorInput& input,
                                 std::span<const world::Action> plan, search::Budget& budget);

}  // namespace agley::play
