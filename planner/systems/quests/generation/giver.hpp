// One character in one situation: what it intends, and what it would never have a quest cost.
#pragma once

#include <optional>
#include <vector>

#include "planner/systems/quests/generation/config.hpp"
#include "planner/systems/quests/generation/literals.hpp"
#include "planner/world/situation.hpp"

namespace agley::quests {

// What the giver's preferences make an action cost.
std::int32_t price_to(const pddl::Description& description, const OfferConfig& config, world::ObjectId giver,
                      pddl::SchemaId action);

// The world in which a character makes offers. Where nobody can be mistaken, that is the same for all.
inline world::Situation seen_by(const world::Situation& truth, world::ObjectId giver) {
  return truth.may_be_mistaken() ? truth.believed_by(giver) : truth;
}

class Giver {
 public:
  // The situation is the one that its quests are planned in. For an offer, that is the one that it believes in.
  Giver(world::Situation situation, const OfferConfig& config, world::ObjectId self, world::ObjectId player);

  world::ObjectId self() const { return self_; }
  const world::Situation& situation() const { return situation_; }

  // That both the giver and the player live.
  const pddl::Formula& survival() const { return survival_; }

  // What must hold when a quest is over: both live, what the giver intends and has is kept, and the giver has not come
  // to intend the plain opposite of any of that. It is an `and`.
  const pddl::Formula& sacred() const { return sacred_; }

  // An intention that the giver has gained by `later`, and that goes against what is sacred in any other way.
  std::optional<world::Intention> grudge(const world::Situation& later) const;

  // The false facts that the giver's present intentions still need by `later`.
  std::vector<Literal> hopes(const world::Situation& later) const;

  // Whether the goal goes against what is sacred or intended. To a giver who wants the player dead, every goal does.
  bool finds_absurd(const pddl::Formula& goal) const;

 private:
  struct Aim {
    world::Intention intention;
    std::vector<Literal> needs;
  };

  bool intends_otherwise(std::span<const Literal> literals) const;

  world::Situation situation_;
  world::ObjectId self_;
  std::vector<Aim> aims_;
  pddl::Formula survival_;
  pddl::Formula sacred_;
  std::vector<Literal> sacred_literals_;
  bool hostile_ = false;
};

}  // namespace agley::quests
