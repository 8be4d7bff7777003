// Every character's own plan. A plan is kept until it is done, spoiled or outranked, so a turn seldom plans: it checks
// each character's next step, and looks for a plan only for those who want something and have none.
//
// In a large world the characters take turns at the dearer work, each in the turns that match its number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "planner/play/live/deliberation.hpp"

namespace agley::play {

class Errands {
 public:
  struct NextStep {
    world::Intention intention;
    world::Action action;
    bool is_hostile = false;
    std::size_t steps_left = 1;
    bool is_under_way = false;
  };

  // `is_news` says whether the request began a turn, or came from the engine.
  Errands(LiveContext& context, bool is_news);

  // Drops the plans that are done or spoiled.
  void review();

  // Whoever has lost a plan or a part in the scheme first seeks another way to the same goal.
  void resume(const std::set<world::ObjectId>& schemers);

  // For a character in the scheme, with any step that this gives it now. If the scheme would have it pass up a goal
  // that one step reaches, or has left it standing long enough, it takes up a plan of its own, and this returns true.
  bool breaks_away(world::ObjectId character, const world::Action* schemed);

  // Finds plans for the others.
  void plan(const std::set<world::ObjectId>& schemers);

  // Those who have waited come first, and then those nearest their goals.
  std::vector<NextStep> next_steps() const;
  bool is_overdue(world::ObjectId character) const;
  bool would_set_out(world::ObjectId character);  // it is overdue, and has a plan of its own

  // Whether the character is free to act for that goal.
  bool would_take_up(world::Intention intention) const;
  // Its character drops any plan, to pursue this in the scheme.
  void give_way(world::Intention intention);

  // Whether the character could begin on any goal now. This spares no effort, and changes no plan.
  bool has_a_way(world::ObjectId character);

  // Those who may have goals, apart from the players.
  std::vector<world::ObjectId> characters() const;

 private:
  bool is_due(world::ObjectId character, std::int64_t period) const;
  bool is_tiny() const;
  bool has_work_left() const;
  bool is_under_way(world::ObjectId character, const Life& life) const;
  Deliberation::Effort effort_for(world::ObjectId character, const Life& life);
  bool keeps_plan(world::ObjectId character, Life& life);
  void think(world::ObjectId character);
  void seize_chance(const Life& life, const Deliberation::Goal& current, Deliberation& mind);
  std::optional<Errand> choose(Deliberation& mind, Deliberation::Effort effort, std::size_t rank);
  void adopt(const Errand& errand);

  LiveContext& context_;
  bool is_news_;
  search::LiftedPlanner planner_;
  std::map<world::ObjectId, NextStep> next_;
  int thorough_searches_ = 0;
};

}  // namespace agley::play
