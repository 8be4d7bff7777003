// Chooses the actions of partial groundings where characters see only some of what happens. Such a character cannot
// head the player off, so a scheme is found by playing it out; see play_out.hpp. Each character who could come to
// threaten the player is played out twice: from each sight of the player where they stand, and along their errands, on
// which they may see what they would otherwise miss. What one can do does not depend on who else may act.
//
// This is all heuristic. It can only leave actions out, which may lose a story but never makes a false one.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "planner/story/neighbourhood.hpp"
#include "planner/story/play_out.hpp"

namespace agley::story {

class SchemeSimulation {
 public:
  // The arguments are as in Stage.
  SchemeSimulation(const StoryProblem& problem, CandidatePlanner& candidates, std::span<const world::Situation> alone,
                   Threats threats, std::function<void(std::uint32_t)> aim_at);

  // The neighbourhood is asked for only if there are too many characters to try them all.
  void start(const std::function<const Neighbourhood&()>& neighbourhood);

  // One character's scheme, or nothing if none is left. With `direction.variety` the characters come in the order of
  // their lots, and otherwise in that of their blows' rank.
  std::vector<world::Action> next();

 private:
  // What the player's plan does to one character.
  struct Exposure {
    std::vector<std::uint32_t> positions;                       // after each step that they observe or are told of
    std::vector<std::pair<std::uint32_t, world::Value>> goals;  // that they would gain, if they knew everything
    bool is_told = false;
  };

  struct Trial {
    world::ObjectId character = 0;
    bool is_of_errands = false;
  };

  void follow_plan();
  bool could_threaten(world::ObjectId character);
  std::vector<Outset> sights(world::ObjectId character);
  std::vector<Outset> errands(world::ObjectId character);
  void run(Trial trial);

  const StoryProblem& problem_;
  CandidatePlanner& candidates_;
  std::span<const world::Situation> alone_;
  std::function<void(std::uint32_t)> aim_at_;
  Threats threats_;
  std::uint32_t first_;  // the first position at which anyone may act
  bool goes_by_rank_;
  std::map<world::ObjectId, Exposure> exposures_;
  std::deque<Trial> trials_;
  std::deque<Blow> blows_;
};

}  // namespace agley::story
