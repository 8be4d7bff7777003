// One character in one situation: what it intends, and what it would never have a quest cost.
#pragma once

#include <span>
#include <vector>

#include "planner/quests/settings.hpp"
#include "planner/world/world.hpp"

namespace agley::quests {

// Those that each character can ever hold.
world::Lists<world::IntentionId> intentions_by_character(const world::Grounding& grounding);

class Giver {
 public:
  Giver(const world::Situation& situation, const Settings& settings, world::ObjectId self, world::ObjectId player,
        std::span<const world::IntentionId> possible);

  world::ObjectId self() const { return self_; }
  world::ObjectId player() const { return player_; }
  const std::vector<world::IntentionId>& intentions() const { return held_; }
  bool lives() const { return lives_; }

  // That both the giver and the player live.
  const world::Condition& survival() const { return survival_; }

  // What must hold when a quest is over: both live, what the giver intends and has is kept, and the way there has not
  // turned the giver against any of that.
  const world::Condition& sacred() const { return sacred_; }

  // Whether the goal goes against what is sacred or intended. To a giver who wants the player dead, every goal does.
  bool finds_absurd(const world::Condition& goal) const;

 private:
  bool intends_otherwise(const world::Condition& goal) const;

  const world::Task* task_;
  world::ObjectId self_;
  world::ObjectId player_;
  std::vector<world::IntentionId> held_;
  world::Condition survival_;
  world::Condition sacred_;
  bool lives_ = false;
  bool hostile_ = false;
};

}  // namespace agley::quests
