// world.json, read as the settings of a world's stories.
#pragma once

#include "planner/json/value.hpp"
#include "planner/pddl/description.hpp"
#include "planner/play/appeal.hpp"
#include "planner/play/belief_settings.hpp"
#include "planner/play/live/settings.hpp"
#include "planner/story/settings.hpp"

namespace agley::play {

// Whether this release can read the world. If not, the other errors would mislead.
bool check_format(const json::Value& file);

// Without a description, because the PDDL is broken, this still reports the errors that do not depend on one.
// Whether problem.pddl gives no author's goal, which it reads as `(and)`.
inline bool has_no_goal(const pddl::Description& description) {
  return description.goal.kind == pddl::Kind::And && description.goal.parts.empty();
}

// For a story with a player. One that was not given is `(or)`, which never holds.
inline pddl::Formula authors_goal(const pddl::Description& description) {
  return has_no_goal(description) ? pddl::Formula{.kind = pddl::Kind::Or} : description.goal;
}

story::StorySettings read_story_settings(const pddl::Description* description, const json::Value& file);

BeliefSettings read_belief_settings(const json::Value& section);
LiveSettings read_live_settings(const json::Value& section);
AppealWeights read_appeal_weights(const json::Value& section);

}  // namespace agley::play
