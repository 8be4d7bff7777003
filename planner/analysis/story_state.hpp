// A point in a story, with all that decides what can be explained from there on.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/world/world.hpp"

namespace agley::analysis {

class GlobalTask;

// Where a line of story states began. They share one global task, which is made when the first of them needs it.
struct Origin {
  world::Situation situation;
  bool is_large = false;  // known to be past an exact global task
  std::optional<std::shared_ptr<const GlobalTask>> global_task;
};

struct StoryState {
  world::Situation situation;
  story::StorySettings settings;
  bool has_player = false;
  std::vector<world::Action> plan;  // the player's steps that are still to come
  std::vector<world::Action> past;  // everyone's steps since the origin
  std::shared_ptr<Origin> origin = std::make_shared<Origin>(Origin{situation});

  const world::Symbols& symbols() const { return *situation.symbols; }
  const pddl::Description& description() const { return situation.description(); }

  bool is_players(const world::Action& action) const { return has_player && settings.party().takes(symbols(), action); }
  bool is_in_turn(const world::Action& action) const;

  // Whether the character holds the intention, and believes its goal to be false.
  bool is_open(world::Intention intention) const;

  // The action must be able to run. Throws Refusal if the axioms never settle.
  void take(const world::Action& action);

  // Those that the character holds: the problem's own in its order, and then the others. `wants` are the unmet ones.
  std::vector<world::Intention> intentions(world::ObjectId character) const;
  std::vector<world::Intention> wants(world::ObjectId character) const;

  // The same point of the story in another situation, from which nothing is known yet but the world's size.
  StoryState moved_to(const world::Situation& other) const;

  // As the character believes it to be. If characters know only what they witness, there is then no player.
  StoryState believed_by(world::ObjectId character) const;

  // The same state with more facts. Throws Refusal if the axioms never settle.
  StoryState given(std::vector<pddl::Formula> facts) const;

  // The world's description with this state as its start, to edit and give to `in_world`.
  pddl::Description description_from_here() const;

  // The same state in another world. Throws Refusal at the deadline, or if that world cannot be loaded.
  StoryState in_world(pddl::Description edited, const world::Deadline& deadline) const;
};

// There is a player only if there is a plan. Throws Refusal, pointing into `/plan`.
StoryState first_state(const world::Situation& situation, story::StorySettings settings,
                       std::span<const std::string> plan);

}  // namespace agley::analysis
