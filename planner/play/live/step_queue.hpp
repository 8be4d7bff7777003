// The others' steps in one answer. At first it may take, there and then, those that no player would see. The rest it
// lines up to be offered, each able to run after those before it.
#pragma once

#include <optional>
#include <vector>

#include "planner/play/live/context.hpp"
#include "planner/story/allies.hpp"

namespace agley::play {

class StepQueue {
 public:
  // Steps are applied in `sequel`, which must outlive it.
  StepQueue(LiveContext& context, TurnTransaction& sequel, bool applies_unseen);

  bool is_applying() const { return is_applying_; }
  void stop_applying();

  // It has its action and its reasons. Returns whether it was applied or lined up. If an ally of the player's would
  // stop it, that is lined up in its place.
  bool add(story::Step step, bool is_against_player = false);

  // All as they will be once the steps so far have been taken.
  const world::Situation& end() const { return is_applying_ ? sequel_.now() : end_; }
  const TurnsTaken& taken() const { return taken_; }
  const std::vector<world::Action>& row() const { return row_; }

  story::Story finish() &&;

 private:
  bool can_follow(const world::Action& step) const;
  void rehearse(const world::Action& step, const world::Situation& after);
  std::optional<story::Rescue> rescue_from(const world::Action& step);
  void push(story::Step step, world::Situation after);

  LiveContext& context_;
  TurnTransaction& sequel_;
  bool is_applying_;
  bool is_over_ = false;                      // the steps so far end the game
  std::optional<TurnTransaction> rehearsal_;  // of the offered steps, with what the systems make of them
  world::Situation end_;
  TurnsTaken taken_;
  std::vector<world::Action> row_;
  story::Story story_;
  std::vector<world::Action> predicted_;
  std::optional<story::Allies> allies_;  // once a step has been added
  bool has_allies_ = false;
};

}  // namespace agley::play
