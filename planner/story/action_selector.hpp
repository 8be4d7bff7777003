// Chooses the actions of partial groundings, round by round. A round stops the player's plan at one position and asks a
// few characters for their candidate plans from there: first those whose goals name something that the plan changes or
// that the author's goal names, and later those who are merely near. A candidate that gives somebody a new goal, as
// informing on a thief does, is followed by that character's. The shortest sequences that reach the author's goal are
// proposed. Where steps can go unseen, a SchemeSimulation comes first, and if nobody knows the plan it is all there is.
//
// This is all heuristic. It can only leave actions out, which may lose a story but never makes a false one.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "planner/story/candidate_plans.hpp"
#include "planner/story/neighbourhood.hpp"
#include "planner/story/scheme_simulation.hpp"
#include "planner/story/spoiling.hpp"
#include "planner/story/story.hpp"

namespace agley::story {

class ActionSelector {
 public:
  ActionSelector(const StoryProblem& problem, search::Budget& budget, std::int64_t rules);

  // Empty if nothing is left to propose.
  std::vector<world::Action> next();

  // Whether it has given up for want of budget, and not of ideas.
  bool is_spent() const { return candidates_.was_refused(); }

  // The errands of a few bystanders, such that each can end in the player's sight before the story does.
  std::vector<world::Action> subplots(const Story& story);

 private:
  struct Round {
    std::uint32_t position = 0;
    std::uint32_t width = 0;
    bool asks_bystanders = false;
  };

  // Candidates, one after another.
  struct Scheme {
    std::vector<world::Action> steps;
    std::size_t executed = 0;
    std::uint32_t cast = 0;
  };

  void plan_rounds();
  void aim_at(std::uint32_t position);
  void start_simulation();
  std::vector<world::Action> propose(const Round& round);
  std::vector<world::Action> for_required(const Round& round);
  std::vector<world::Action> errands();
  std::vector<world::Intention> suspects(const world::Situation& situation, bool bystanders, std::size_t most);
  void pursue(const world::Situation& situation, world::Intention intention, const Round& round, Scheme so_far);
  std::vector<world::Action> chase(world::Intention intention, const CandidatePlan& plan, const Round& round);
  void follow(const CandidatePlan& candidate, const world::Situation& before, const Round& round, Scheme scheme);
  bool can_be_seen(const CandidatePlan& errand, world::Intention intention, std::uint32_t last) const;
  bool is_open(const world::Situation& situation, world::Intention intention) const;
  bool is_concerned(const pddl::Formula& goal) const;
  std::uint32_t steps_allowed(world::Intention intention, std::uint32_t position) const;
  const Neighbourhood& neighbourhood();

  const pddl::Formula& authors_goal_;
  std::vector<PlanNeed> needs_;  // none unless spoiling the plan ends the story
  pddl::Formula aim_;            // what would end it, in the present round
  StoryProblem problem_;         // the request's, with that as its goal
  CandidatePlanner candidates_;
  std::vector<world::Situation> situations_;  // after each step that the player can take alone, from none on
  std::set<world::ObjectId> at_stake_;        // what the plan changes or the author's goal names
  std::optional<Neighbourhood> neighbourhood_;
  std::optional<SchemeSimulation> simulation_;
  std::vector<Round> rounds_;
  std::size_t next_round_ = 0;
  bool has_offered_errands_ = false;
  std::vector<Scheme> schemes_;  // of the present round
};

}  // namespace agley::story
