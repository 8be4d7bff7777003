// schedule.json: timed events and routines. Both become axioms of the world, so that sessions, stories and beliefs need
// know nothing of them. An event is its happening's rule, for one reading of the clock. A routine gives an intention
// while a condition holds, and takes it away afterwards.
#pragma once

#include <cstddef>
#include <vector>

#include "planner/play/time/clock.hpp"

namespace agley::play {

inline constexpr std::size_t kMaxTimedEvents = 1000;
inline constexpr std::size_t kMaxRoutines = 1000;

struct Schedule {
  struct Event {
    world::Action happening;
    world::Atom last;  // the number that says when it last happened
  };

  std::vector<Event> events;  // each happening once
  bool has_routines = false;

  bool empty() const { return events.empty() && !has_routines; }
  // The events that fell due from the one situation to the other.
  std::vector<world::Action> between(const world::Situation& before, const world::Situation& after) const;
  // Those that have taken place at all.
  std::vector<world::Action> past(const world::Situation& now) const;
};

// Reports errors through `file`, which may be absent.
Schedule read_schedule(pddl::Description& description, const TurnClock& clock, const json::Value& file);

// world.json's `withheld`.
void withhold_happenings(pddl::Description& description, const json::Value& names);

}  // namespace agley::play
