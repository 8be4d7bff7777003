// A director's story for a game whose systems answer its steps, as a sanction or a plot point does.
//
// No search knows of the systems, so its story is rehearsed with them, which is interleaved planning and execution with
// the execution simulated. If they change nothing that bears on it, or if it still runs, keeps its reasons and ends as
// told, it stands. Otherwise it is kept up to the first step that sets off a change, and the director goes on from the
// situation that this really leads to. Each part thus starts where the game will be, and each takes a step of the
// player's, so the whole is finite and can be reported. Where a change spoils a blow, the director also looks for one
// that comes before the change or does without its cause.
//
// Nobody acts on a change before it has happened, and the parts are ranked apart, so such a story is never proven.
#pragma once

#include <optional>
#include <span>

#include "planner/play/directors/director.hpp"
#include "planner/play/rehearsal.hpp"

namespace agley::play {

class Rehearser {
 public:
  // The game must be in the input's situation. The plan may count on its systems.
  Rehearser(const TurnTransaction& game, const DirectorInput& input, std::span<const world::Action> plan);

  // As play::direct, from that situation and for that plan or its first steps. The story stops where the systems end
  // the game, or leave the plan unable to go on.
  story::ThwartResult direct(Director director, const DirectorInput& input, std::span<const world::Action> plan,
                             search::Budget& budget) const;

 private:
  std::optional<Rehearsal> start_;  // nothing if no system can change anything
  bool has_change_ahead_ = false;
};

}  // namespace agley::play
