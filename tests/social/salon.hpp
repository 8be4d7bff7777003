#pragma once

#include "tests/game/scratch_folder.hpp"

namespace agley::social {

inline const std::filesystem::path kSalon = std::filesystem::path(AGLEY_SOURCE_DIR) / "tests/social/worlds/salon";

inline const game::LoadedWorld& salon() {
  static const game::LoadedWorld loaded = game::ScratchFolder(kSalon).load();
  return loaded;
}

}  // namespace agley::social
