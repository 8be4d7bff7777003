// What one character would do for its own goals, in the world as it believes it to be. It keeps the rules of a story:
// nobody gives up a goal that they rank higher or takes a step that foresight deters, and whoever joins in a step does
// so for a goal of their own.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/play/live/context.hpp"
#include "planner/search/lifted_planner.hpp"

namespace agley::play {

struct Errand {
  world::Intention intention;
  std::vector<world::Action> steps;
  bool is_hostile = false;
  bool is_partial = false;
  std::vector<world::Intention> gives_up;  // of the same rank, and met now
};

// The goal of the agent's that the step itself reaches, as the agent sees it.
std::optional<world::Intention> goal_reached_by(const world::Situation& situation, world::ObjectId agent,
                                                const world::Action& step);

// The false literals that the character believes, and without each of which the steps could not run.
std::vector<pddl::Formula> mistakes_behind(const world::Situation& truth, world::ObjectId character,
                                           std::span<const world::Action> steps);

class Deliberation {
 public:
  struct Goal {
    world::Intention intention;
    std::size_t rank = 0;  // the lower, the more important
    bool is_met = false;
  };

  enum class Effort : std::uint8_t {
    OneStep,
    Quick,
    Thorough,  // also grounds a task, for whatever the quick planner does not find
  };

  Deliberation(LiveContext& context, search::LiftedPlanner& planner, world::ObjectId character);

  const world::Situation& believed() const { return *believed_; }
  const Goal* find(const std::string& goal) const;
  bool wants_anything() const;

  // The shortest plan for the most important goals that have one, of those that rank above `rank`.
  std::optional<Errand> choose(Effort effort, std::size_t rank = SIZE_MAX);
  std::optional<Errand> plan_for(const Goal& goal, Effort effort);

  // Where the steps lead. Nothing if one of them cannot be taken, or the character would not take it for that goal.
  std::optional<world::Situation> outcome_of(std::span<const world::Action> steps, const Goal& goal) const;

  std::span<const Goal> goals() const { return goals_; }

 private:
  bool allows(const world::Action& step) const;
  bool tolerates(const Goal& goal, const world::Situation& situation) const;
  std::optional<search::LiftedPlanner::Path> find_path(const Goal& goal, Effort effort);
  std::optional<search::LiftedPlanner::Path> search_task(const Goal& goal);
  std::optional<world::Action> first_deterred(std::span<const world::Action> steps, const Goal& goal) const;
  // As `outcome_of`, but without foresight.
  std::optional<world::Situation> end_of(std::span<const world::Action> steps, const Goal& goal) const;
  std::optional<Errand> delegate(const Goal& goal);
  std::optional<Errand> errand_of(const Goal& goal, search::LiftedPlanner::Path path) const;

  LiveContext& context_;
  search::LiftedPlanner& planner_;
  world::ObjectId character_;
  BelievedSituation believed_;
  std::vector<Goal> goals_;             // the most important first
  std::vector<world::Action> shunned_;  // while one plan is sought, the steps that deterred it from others
};

}  // namespace agley::play
