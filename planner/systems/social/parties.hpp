// What a move needs of the other systems.
#pragma once

#include "planner/play/turn_transaction.hpp"
#include "planner/systems/interfaces.hpp"
#include "planner/systems/social/appraiser.hpp"

namespace agley::social {

// Whom a player is talking to in this move, if that is anyone but another player.
inline std::optional<world::ObjectId> players_partner(const TurnTransaction& game, const Move& move,
                                                      const world::Action& action) {
  if (!move.has_responder) return std::nullopt;
  const world::Values& roles = action.arguments;
  const world::Party party = game.party();
  if (party.has(roles[kInitiator]) == party.has(roles[kResponder])) return std::nullopt;
  return roles[party.has(roles[kInitiator]) ? kResponder : kInitiator];
}

// False for a move that gives a quest when none fits.
inline bool can_be_made(const TurnTransaction& game, const Move& move, const world::Action& action) {
  if (!move.gives_quest) return true;
  const std::optional<world::ObjectId> giver = players_partner(game, move, action);
  const auto* quests = game.loaded().systems.find<systems::QuestProvider>();
  return giver && quests != nullptr && quests->can_give_quest(game, *giver, *move.gives_quest);
}

inline std::vector<Candidate> possible_moves(const TurnTransaction& game, Appraiser& appraiser,
                                             world::ObjectId initiator) {
  std::vector<Candidate> moves = appraiser.candidates(initiator);
  std::erase_if(moves, [&](const Candidate& each) { return !can_be_made(game, *each.move, each.action); });
  return moves;
}

}  // namespace agley::social
