// Plays out what one character would do about the player, when they see only some of what happens. They plan from their
// own beliefs, and set out. At each point of a plan they might also wait, see a step of the player's, and plan again;
// and a step of theirs may stir someone else, who then does the same. It is a depth-first search, of a bounded size,
// for the blow that would rank best.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/story/candidate_plans.hpp"
#include "planner/story/threats.hpp"

namespace agley::story {

// What all the characters' searches share.
struct Stage {
  const StoryProblem& problem;
  CandidatePlanner& candidates;
  Threats& threats;
  std::span<const world::Situation> alone;  // after each step that the player can take alone, from none on
  // It is called with the position before the problem's goal is read, since what would spoil the plan depends on it.
  const std::function<void(std::uint32_t)>& aim_at;
};

inline constexpr double kNearestMiss = 0.5;  // no position is nearer the best than one that is this near

struct Blow {
  double miss = 0;  // how far it is from the position that ranks best
  std::uint32_t executed = 0;
  std::vector<world::Action> steps;  // of every plan on the way to it
};

// A character who has stayed where they were until that position, and then acts on this goal or else on any threat.
struct Outset {
  std::uint32_t position = 0;
  std::optional<world::Value> errand;
};

// The best first.
std::vector<Blow> play_out(const Stage& stage, world::ObjectId character, std::span<const Outset> outsets);

// Who observes the step, or is told something by it. In rising order.
std::vector<world::ObjectId> audience_of(const world::Situation& before, const world::Action& step);

}  // namespace agley::story
