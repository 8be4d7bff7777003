// Allies, and the blows that they plainly stop.
//
// A goal is on the player's side if it would be true once the plan had succeeded, and it names a player, is one of a
// player's own goals or a conjunct of one, or is what the plan's last step brings about. An ally is another character
// who intends such a goal. A blow is a step that is neither a player's nor the ally's, and that defeats the goal: if
// only the players moved from here on, the goal would be true at the end, and after the blow it would not.
//
// The ally plainly stops the blow if it has a step of its own, on the scene, after which the goal is safe again from
// that blow, from the attackers' other steps of the same action, and from anyone else who would achieve a goal by
// striking it. It may take one step first to come on the scene. Neither step may end the story, spoil the plan or cost
// the ally a goal that it does not rank lower, and foresight must not deter it. All this must be so both in truth and
// as the ally believes.
//
// Nothing here is ground, so it is as exact for someone whom a partial grounding left out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/story/story.hpp"

namespace agley::story {

struct Rescue {
  std::vector<Step> steps;  // one or two, complete but for `depends_on`
  bool saves_plan = false;  // whether the rest of the plan then succeeds
};

class Allies {
 public:
  // `goal` is the author's, and the plan may be empty. The settings and the goal must outlive this.
  Allies(const StorySettings& settings, const pddl::Formula& goal, const world::Situation& start,
         std::span<const world::Action> plan);

  // Whether holding the intention makes its character an ally.
  bool is_on_players_side(world::Intention intention) const;

  // Whether anyone is an ally in the situation.
  bool any_in(const world::Situation& situation) const { return !held_in(situation).empty(); }

  // What an ally does in place of letting the step happen, which must be able to run. `rest` is the part of the plan
  // that is still to come. An ally who is on the scene goes before one who has to come.
  std::optional<Rescue> rescue(const world::Situation& now, std::span<const world::Action> rest,
                               const world::Action& step) const;

 private:
  std::vector<world::Intention> held_in(const world::Situation& situation) const;
  bool names_a_player(const pddl::Formula& goal) const;

  const StorySettings& settings_;
  const pddl::Formula& goal_;
  world::Party party_;
  world::Situation before_last_step_;
  world::Situation end_;              // of the plan, or where it stops short of the author's goal
  std::vector<world::Value> shared_;  // the players' own goals and their conjuncts
};

}  // namespace agley::story
