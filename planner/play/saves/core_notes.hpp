// Where the notes that belong to no system hold the world's names. This does for them what System::map_note_key and
// System::map_note_field do for a system's.
#pragma once

#include <string>

#include "planner/play/saves/renames.hpp"

namespace agley::play {

std::string map_core_key(const std::string& key, const NameMap& map);
std::string map_core_field(const std::string& key, const std::string& field, const NameMap& map);

}  // namespace agley::play
