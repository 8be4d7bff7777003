// Plans for one character's everyday goals in microseconds, without grounding anything, so that a whole town can plan
// within one turn. It is means-ends analysis (Newell and Simon) on the lifted world: to bring a fact about it picks a
// rule that asserts it, binds the rule's variables from the facts, and first brings about what the rule then lacks.
// Where the character must be is left to the last, and to a RouteFinder. Of a rule's instances it tries those that lack
// least, and of those the nearest. A step with several agents is tried only where the facts name all of its arguments,
// since nearly every other instance would lack someone's consent.
//
// Every step is run as it is added, so a plan that is returned is valid. It may not be the shortest, and none may be
// found where goals undo each other or need someone to see something. Planner is complete, but has to ground a task
// first.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "planner/search/route_finder.hpp"

namespace agley::search {

class LiftedPlanner {
 public:
  static constexpr std::size_t kMostSteps = 500;

  struct Query {
    const world::Situation& start;
    world::ObjectId actor = 0;  // an agent of every step
    const pddl::Formula& goal;  // without free variables
    std::function<bool(const world::Action&)> allows;
    std::function<bool(const world::Situation&)> tolerates;  // what each step leads to
    std::size_t longest = kMostSteps;
  };

  struct Path {
    std::vector<world::Action> steps;
    world::Situation end;
  };

  // Queries must start from situations with these symbols and these static facts.
  explicit LiftedPlanner(const world::Situation& situation) : routes_(situation) {}

  std::optional<Path> plan(const Query& query);

  // The bindings and moves that all its queries have tried. Unlike time, it is the same on every machine.
  std::int64_t work() const { return work_; }

 private:
  class Attempt;

  RouteFinder routes_;
  std::map<world::Head, std::vector<Means>> means_;
  std::int64_t work_ = 0;
};

}  // namespace agley::search
