// (clock) counts the player's steps and the ticks. It is an ordinary number of the state, so conditions read it, and
// saves and rewinds keep it. A session moves it on. In a world that reads it, so do the player's actions themselves,
// which is how a search foresees the time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "planner/json/value.hpp"
#include "planner/play/saves/snapshot.hpp"
#include "planner/world/situation.hpp"

namespace agley::play {

struct TurnClock {
  std::optional<pddl::FunctionId> function;  // none if the domain has a `clock` of its own
  bool is_read = false;                      // by the world's files. If not, it runs only once it has been set

  pddl::Formula fluent() const;
  bool runs_in(const world::Situation& situation) const;

  // Where it does not run, what it would show.
  std::int64_t time(const world::Situation& situation, const Tally& tally) const;
  pddl::Formula setting_to(std::int64_t time) const;  // an effect
};

// Declares it if need be. A domain keeps a `clock` that is a fact, has parameters, or is declared and changed there.
TurnClock adopt_clock(pddl::Description& description);

// Once every rule has been read: finds whether those or the files read the clock, and if so has the player's steps move
// it on.
void wind_clock(TurnClock& clock, pddl::Description& description, pddl::ObjectId player,
                std::span<const json::Value> files);

// Sets a new game's clock going, even if its world never reads it.
void start_clock(const TurnClock& clock, Snapshot& start);

// Gives each action an effect that applies if the player is among its agents. The formulas have no variables.
void add_to_steps_of(pddl::ObjectId player, const pddl::Formula& condition, const pddl::Formula& effect,
                     pddl::Description& description);

}  // namespace agley::play
