// A game played ahead, one report at a time, with all that its systems would do. It names none of them: it runs the
// same hooks as a report, on a copy of the facts and the notes, and keeps no score.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "planner/play/turn_transaction.hpp"

namespace agley::play {

// A value. It has no deadline, since each report will have its own. It throws Refusal where a report would.
class Rehearsal {
 public:
  // If not, a reported step does just what a story says that it does.
  static bool is_needed(const TurnTransaction& game);

  explicit Rehearsal(const TurnTransaction& game);

  const world::Situation& now() const { return now_; }
  Status status() const;

  // The step must be able to run. Returns whether the systems then changed something that could bear on a story: the
  // game's status, anyone's beliefs or intentions, or a fact that is read by a rule, a goal, `witness` or the `stakes`.
  bool take(const world::Action& step, const pddl::Formula& stakes = {});

  // Returns whether each could run in its turn.
  bool take_all(std::span<const world::Action> steps);

 private:
  bool has_read_changes(const world::Situation& expected, const pddl::Formula& stakes) const;
  bool has_new_beliefs(const world::Situation& expected) const;

  const LoadedWorld* loaded_;
  Snapshot snapshot_;  // only what the systems read
  world::Situation now_;
};

// As story::read_player_plan, with where the plan leads. A plan that cannot run by itself may count on the systems.
std::pair<std::vector<world::Action>, world::Situation> read_plan_in(const TurnTransaction& game,
                                                                     const story::StorySettings& settings,
                                                                     std::span<const std::string> steps);

// Whether the plan reaches the player's goal, given what the systems make of it.
bool wins_through_systems(const TurnTransaction& game, std::span<const world::Action> plan);

}  // namespace agley::play
