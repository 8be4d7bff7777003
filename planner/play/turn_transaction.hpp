// A turn while it is worked out. The systems read the game through it, and change the game only through it. A const one
// is a view of a playthrough as it stands. Its world, snapshot and narrator must outlive it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/play/notes.hpp"
#include "planner/play/turn_event.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

inline constexpr int kMostSettlingRounds = 100;

// An action of a turn. `after` has the axioms' changes, but not yet the systems'.
struct PerformedStep {
  world::Action action;
  world::Situation before;
  world::Situation after;
};

// Whatever changes the state throws Refusal if the axioms or the systems never settle.
class TurnTransaction {
 public:
  TurnTransaction(const LoadedWorld& loaded, const Snapshot& snapshot, world::Situation situation,
                  world::Deadline deadline = {}, const text::Narrator* narrator = nullptr);

  const LoadedWorld& loaded() const { return *loaded_; }
  const Snapshot& snapshot() const { return *snapshot_; }        // from before the turn
  const text::Narrator& narrator() const { return *narrator_; }  // the game's, or else the world's
  const world::Deadline& deadline() const { return deadline_; }
  world::ObjectId player() const { return loaded_->story.player; }  // the world's own, whom `?player` names
  world::Party party() const;                                       // all whom people control

  // The symbols are the same throughout a turn.
  const world::Symbols& symbols() const { return *now_.symbols; }
  const pddl::Description& description() const { return now_.description(); }
  const world::Situation& before() const { return before_; }
  const world::Situation& now() const { return now_; }
  std::span<const PerformedStep> performed() const { return performed_; }

  // `bindings` gives the free variables' values, by slot.
  bool holds(const pddl::Formula& condition, std::span<const world::Value> bindings = {}) const;

  // The effect must be that of one of the description's interventions.
  void apply(const pddl::Formula& effect, std::span<const world::Value> bindings = {});

  // Takes an action whose condition holds, shows it to every system, and settles. Not for a `step` or `settle` hook.
  void perform(const world::Action& action);
  // The same, where the caller has worked out `now().after(action)` already.
  void perform(const world::Action& action, world::Situation after);

  // A turn goes by without a step of the player's.
  void tick();
  bool is_tick() const { return is_tick_; }

  // Lets every system respond, and the chapters move on, until none changes the state or emits an event.
  void settle();

  Notes& notes() { return notes_; }
  const Notes& notes() const { return notes_; }

  void emit(TurnEvent event) { events_.push_back(std::move(event)); }
  // Ahead of what was emitted since there were so many.
  void emit(TurnEvent event, std::size_t place) {
    events_.insert(events_.begin() + static_cast<std::ptrdiff_t>(place), std::move(event));
  }
  const std::vector<TurnEvent>& events() const { return events_; }
  std::vector<TurnEvent> take_events() { return std::move(events_); }

  // The same for the same game, number of reports and `purpose`, on every build.
  std::uint64_t seed(std::uint64_t purpose = 0) const;

 private:
  void move_clock(std::int64_t turns);

  const LoadedWorld* loaded_;
  const Snapshot* snapshot_;
  const text::Narrator* narrator_;
  world::Deadline deadline_;
  world::Situation before_;
  world::Situation now_;
  Notes notes_;
  std::vector<PerformedStep> performed_;
  std::vector<TurnEvent> events_;
  bool is_tick_ = false;
};

}  // namespace agley::play
