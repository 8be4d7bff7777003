// Which intentions could endanger the player: those that concern something at stake, and that a step could serve which
// also makes a part of the author's goal true, or gives someone a goal or a belief. The others are daily errands.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "planner/world/situation.hpp"

namespace agley::story {

class Threats {
 public:
  // What some step towards an intention's goal may do.
  struct Outlook {
    bool strikes = false;
    bool stirs = false;
    bool needs_others = false;  // it is joint, an order or a happening, none of which a LiftedPlanner looks for

    bool is_threat() const { return strikes || stirs; }
  };

  // The situation must outlive it.
  Threats(const world::Situation& situation, const pddl::Formula& authors_goal, std::set<world::ObjectId> at_stake);

  Outlook outlook(world::Intention intention);

  // Whether the step may give someone a goal or a belief.
  bool stirs(const world::Action& step) const { return by_schema_[step.schema].stirs; }

 private:
  bool is_concerned(world::Intention intention) const;

  const world::Situation& situation_;
  std::set<world::ObjectId> at_stake_;
  std::vector<Outlook> by_schema_;
  bool has_happenings_ = false;
  std::map<world::Intention, Outlook> known_;
};

// Whether some effect of the action is on what someone believes.
bool informs(const world::Symbols& symbols, pddl::SchemaId action);

}  // namespace agley::story
