// One question put to the oracle: a starting state, the author's goal, the settings and, if there is a player, a plan.
// It answers what the rules say of a single step; the validator and the brute-force search put steps together.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "planner/story/settings.hpp"
#include "tests/oracle/interpreter.hpp"

namespace agley::oracle {

using Intention = TermId;  // the fact `(intends character goal)`

struct Rank {
  std::uint32_t goals_achieved = 0;
  std::uint32_t plan_executed = 0;
  std::uint32_t length = 0;
  std::uint32_t goals_attempted = 0;

  bool operator==(const Rank&) const = default;
};

std::string to_string(const Rank& rank);

// The executed steps so far, as the limits of pace and cast see them. It leaves out what has no limit.
struct Tally {
  std::uint32_t others_in_a_row = 0;
  std::map<pddl::ObjectId, std::uint32_t> steps;  // since the player's last
  std::set<pddl::ObjectId> cast;

  auto operator<=>(const Tally&) const = default;
};

class Scene {
 public:
  // An empty plan means that there is no player. Without `facts`, the scene starts from the problem's `:init`.
  Scene(const pddl::Description& description, const pddl::Formula& authors_goal, story::StorySettings chosen = {},
        std::span<const std::string> players_plan = {}, const std::optional<std::vector<std::string>>& facts = {},
        Rivalry rivalry = {});

  Interpreter world;
  story::StorySettings settings;
  const State* start;
  TermId goal;
  std::vector<const Action*> plan;

  bool has_player() const { return !plan.empty(); }
  bool is_players(const Action& action) const;

  // Whether the player is bound by the plan here, rather than being a character like any other.
  bool knows_plan(const State* state) const { return !state->owner || !world.terms.description().witness; }

  // Whether the action may come next, in any world, once `played` steps of the plan have run.
  bool is_in_turn(const Action* action, std::uint32_t played) const;

  // Whether a story ends here, once `played` steps of the plan have run.
  bool is_over(const State* state, std::uint32_t played) const;

  // Adds an executed step to the tally, and says which limit it breaks, if any.
  std::optional<std::string> count(const Action& action, Tally& tally) const;

  pddl::ObjectId character_of(Intention intention) const { return world.terms[intention].parts[0]; }
  TermId goal_of(Intention intention) const { return world.terms[intention].parts[1]; }
  // Those in the state that the character believes in, and whether any one's goal is false there.
  std::vector<Intention> intentions(pddl::ObjectId character, const State* state) const;
  bool wants_anything(pddl::ObjectId character, const State* state) const;

  bool makes_true(const Transition& step, TermId condition) const {
    return !world.holds(condition, step.before) && world.holds(condition, step.after);
  }

  bool is_witnessed(const Transition& step) const;
  bool is_avoided(Intention intention) const;

  // The intentions that this step adds to `goals_achieved`.
  std::vector<Intention> achievements(const Transition& step) const;

  // The place of the intention's goal among the priorities; lower is more important.
  std::size_t priority(Intention intention) const;

  // By the first three criteria.
  bool is_better(const Rank& one, const Rank& other) const;

 private:
  bool matches(const story::GoalPattern& pattern, Intention intention) const;
  bool matches(const pddl::Formula& pattern, TermId term, pddl::ObjectId self) const;

  std::vector<std::vector<TermId>> witness_;  // by actor, then player
};

}  // namespace agley::oracle
