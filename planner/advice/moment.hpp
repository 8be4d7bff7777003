// A point in a story, with all that decides what can be explained from there on.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/world/stepper.hpp"
#include "planner/world/world.hpp"

namespace agley::advice {

struct Moment {
  world::Situation situation;
  story::Settings settings;
  bool has_player = false;
  std::vector<world::ActionId> plan;  // the player's steps that are still to come

  const world::Grounding& grounding() const { return *situation.grounding; }
  const world::Rule& rule(world::ActionId action) const { return grounding().task().rules[action]; }

  bool is_players(world::ActionId action) const { return has_player && rule(action).involves(settings.player); }
  bool is_in_turn(world::ActionId action) const;
  bool can_run(world::ActionId action) const { return holds(rule(action).condition, situation.state); }

  // Whether the character holds the intention, and its goal is false.
  bool is_open(world::IntentionId intention) const;

  // The action must be able to run. Throws Refusal if the axioms never settle.
  void take(world::ActionId action, world::Trace* trace = nullptr);

  // The world's description with this moment as its start, to edit and give to `in_world`.
  pddl::Description description_from_here() const;

  // The same moment in another world. Throws Refusal at the deadline, or if that world cannot be ground.
  Moment in_world(pddl::Description description, const world::Deadline& deadline) const;
};

// There is a player only if there is a plan. Throws Refusal, pointing into `/plan`.
Moment first_moment(const world::Situation& situation, story::Settings settings, std::span<const std::string> plan);

std::vector<std::string> action_texts(const world::Grounding& grounding, std::span<const world::ActionId> actions);

}  // namespace agley::advice
