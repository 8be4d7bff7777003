// One character's own plans for one goal, sketched as if everyone else stood still. A partial grounding is made of a
// few of these. They are made from what the character believes. They are only proposals: whether each step is
// explained, and in time, is for the story search to say.
#pragma once

#include <cstdint>
#include <vector>

#include "planner/search/lifted_planner.hpp"
#include "planner/story/iterative_widening.hpp"

namespace agley::story {

inline constexpr std::uint32_t kNarrowWidth = 3;
inline constexpr std::uint32_t kWideWidth = 10;

struct CandidatePlan {
  std::vector<world::Action> steps;
  std::size_t executed = 0;  // how many of them a story needs; the others only explain those
  world::Situation end;      // after the executed ones, or as many of them as can truly run
};

class CandidatePlanner {
 public:
  // It gives up after grounding so many rules. Wide queries have as many again, so that they cannot starve the others.
  CandidatePlanner(const StoryProblem& problem, search::Budget& budget, std::int64_t rules)
      : problem_(problem), budget_(budget), rules_left_(rules), wide_rules_left_(rules) {}

  struct Query {
    const world::Situation& situation;
    world::Intention intention;
    std::uint32_t depth = 0;  // the most steps to execute
    std::uint32_t width = 0;  // as in task::Horizon
    std::uint32_t static_matches = 0;
  };

  struct Candidates {
    std::vector<CandidatePlan> thwarting;  // with a step that makes part of the author's goal true, the shortest first
    std::vector<CandidatePlan> direct;     // straight to the character's own goal, or to an order for it; likewise
  };

  Candidates find(const Query& query);

  // The shortest direct one, if there is any.
  std::optional<CandidatePlan> errand(const Query& query);

  // The character's own steps to any goal, from a state that they believe in. It grounds nothing.
  std::optional<search::LiftedPlanner::Path> sketch(const world::Situation& believed, world::ObjectId character,
                                                    const pddl::Formula& goal, std::size_t longest);

  // Plans that have the step, which must be the character's.
  std::vector<CandidatePlan> through(const Query& query, const world::Action& step);

  // Happenings alone that bring about the author's goal.
  std::vector<CandidatePlan> mishaps(const world::Situation& situation, std::uint32_t depth, std::uint32_t width);

  bool is_spent() { return rules_left_ <= 0 || !budget_.in_time(); }
  bool was_refused() const { return rules_left_ <= 0 || wide_rules_left_ <= 0; }

 private:
  std::optional<CandidatePlan> lifted_errand(const Query& query);
  std::optional<task::Grounding> ground(const Query& query, std::vector<const pddl::Formula*> targets,
                                        std::vector<world::Action> given = {});

  const StoryProblem& problem_;
  search::Budget& budget_;
  std::optional<search::LiftedPlanner> lifted_;
  std::int64_t rules_left_;
  std::int64_t wide_rules_left_;
};

}  // namespace agley::story
