// A story as the planner returns it. Its values are those of the symbols of the situation that it starts from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/world/situation.hpp"

namespace agley::story {

struct Step {
  world::Action action;
  world::Situation before;
  world::Situation after;
  bool by_player = false;
  bool witnessed = true;
  bool foreshadows = false;               // it is a witnessed step of the scheme, before the blow
  std::vector<world::Intention> reasons;  // one for each agent, unless it is the player's step
  // For each reason, the literals that it takes for granted and that are false. It is empty if nobody can be mistaken.
  std::vector<std::vector<pddl::Formula>> mistaken;
  std::vector<std::uint32_t> depends_on;
  std::optional<world::Action> prevents;  // the blow, if this is an ally's step to stop one
};

// Follows the story for its first `after` steps, then goes on with steps that were intended but not executed.
struct IntendedWorld {
  std::uint32_t after = 0;
  std::vector<world::Action> steps;
  // Where characters may be mistaken: who imagines it, then whom they imagine to intend it, and so on.
  std::vector<world::ObjectId> believers;
};

struct Conflict {
  std::uint32_t step = 0;
  std::optional<world::ObjectId> by;  // nobody, for a happening
  world::ObjectId thwarted = 0;
  world::Action blocked;
  std::optional<std::uint32_t> plan_index;  // where the blocked step is the player's
  std::optional<std::uint32_t> intended;    // otherwise, the intended world that it is in
  std::string fact;                         // what the blocked step relies on
};

// Step `to` relies on a literal that step `from` asserted, itself or through its axioms.
struct CausalLink {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::string fact;
};

struct Rank {
  std::uint32_t goals_achieved = 0;
  std::uint32_t plan_executed = 0;
  std::uint32_t length = 0;
  std::uint32_t goals_attempted = 0;

  bool operator==(const Rank&) const = default;
};

struct Story {
  std::vector<Step> steps;
  std::vector<IntendedWorld> intended;
  std::vector<Conflict> conflicts;
  std::vector<CausalLink> links;
  std::optional<std::uint32_t> ending;  // if the author's goal is an `or`, the first branch that holds at the end
};

inline bool has_rescue(const Story& story) {
  return std::ranges::any_of(story.steps, [](const Step& step) { return step.prevents.has_value(); });
}

// Each step costs what it does in the state before it. Throws InputError for a cost that is out of range.
inline double cost_of(const Story& story) {
  double cost = 0;
  for (const Step& step : story.steps) cost = pddl::rounded(cost + step.before.cost(step.action));
  return cost;
}

}  // namespace agley::story
