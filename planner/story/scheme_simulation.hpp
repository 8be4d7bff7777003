// Chooses the actions of partial groundings where characters see only some of what happens. Such a character cannot
// head the player off, so a scheme is found by playing it out. The character sets out on a plan made from their own
// beliefs. At each point of it they might wait, see a step of the player's, and plan again; and a step of theirs may
// give someone else a goal to set out for. Whatever leads to the author's goal in the true state is proposed.
//
// This is all heuristic. It can only leave actions out, which may lose a story but never makes a false one.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "planner/story/candidate_plans.hpp"
#include "planner/story/neighbourhood.hpp"

namespace agley::story {

class SchemeSimulation {
 public:
  // `alone` has the situations after each step that the player can take alone, from none on. `aim_at` is called
  // with the position before the problem's goal is read, since what would spoil the plan depends on it.
  SchemeSimulation(const StoryProblem& problem, CandidatePlanner& candidates, std::span<const world::Situation> alone,
                   std::function<void(std::uint32_t)> aim_at);

  // The suspects set out from the first position at which anyone may act. Others do once the player gives them a goal.
  void start(std::uint32_t first, std::span<const world::Intention> suspects, const Neighbourhood& neighbourhood);

  // Empty if nothing is left to propose.
  std::vector<world::Action> next();

 private:
  // Somebody about to act, in the true state.
  struct Moment {
    world::Situation now;
    world::Intention intention;
    std::uint32_t position = 0;
    std::uint32_t spare = 0;           // how many more steps they may take before the player's next
    std::uint32_t cast = 1;            // those who have acted on the way here, and they
    std::vector<world::Action> steps;  // of every plan so far
    bool is_chasing = false;           // whether their last plan would have thwarted the player
  };

  void pursue(const Moment& moment);
  CandidatePlanner::Candidates plans_for(const Moment& moment, const world::Situation& believed);
  void follow(Moment moment, const CandidatePlan& plan, bool thwarts);
  void wait(Moment moment, std::span<const world::Action> intended, bool thwarts);
  bool is_thwarted(const Moment& moment) const;
  bool let_player_move(Moment& moment) const;
  static bool still_works(const Moment& moment, std::span<const world::Action> intended);
  void open_new_intentions(const world::Situation& before, const Moment& after, world::ObjectId character);
  void open(Moment moment);

  const StoryProblem& problem_;
  CandidatePlanner& candidates_;
  std::span<const world::Situation> alone_;
  std::function<void(std::uint32_t)> aim_at_;
  std::uint32_t pace_;
  std::uint32_t best_position_;  // the position at which the blow ranks best
  std::deque<Moment> open_;
  std::vector<Moment> opened_;
  std::vector<world::Action> proposed_;
  std::uint32_t latest_blow_ = 0;
};

}  // namespace agley::story
