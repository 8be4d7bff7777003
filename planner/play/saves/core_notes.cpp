#include "planner/play/saves/core_notes.hpp"

#include <algorithm>

#include "planner/play/committed_story.hpp"
#include "planner/play/direction_notes.hpp"
#include "planner/play/directors/persistence.hpp"
#include "planner/play/players.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/play/rules/spoiled_plan.hpp"
#include "planner/play/saves/wordings.hpp"

namespace agley::play {

std::string map_core_key(const std::string& key, const NameMap& map) {
  if (!key.starts_with(kWordingNotes)) return key;
  return std::string(kWordingNotes) + map(NameKind::Object, key.substr(kWordingNotes.size()));
}

std::string map_core_field(const std::string& key, const std::string& field, const NameMap& map) {
  if (key == kGoalNote || key == kHeadingNote || key == kPlayersNote) return map_names(field, map);
  if (key == kAvoidNote) {
    const std::size_t space = std::min(field.find(' '), field.size());
    return map(NameKind::Type, map(NameKind::Object, field.substr(0, space))) + map_names(field.substr(space), map);
  }
  if (key != kPlanNote && !key.starts_with(kSchemeNotes) && !key.starts_with(kStoryNotes)) return field;
  if (!field.starts_with(kStoryEnding)) return map_names(field, map, NameKind::Action);
  return std::string(kStoryEnding) + map_names(field.substr(kStoryEnding.size()), map);
}

}  // namespace agley::play
