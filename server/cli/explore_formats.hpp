#pragma once

#include <string>

#include "planner/game/explore/explore.hpp"

namespace agley::cli {

std::string findings_as_json(const game::LoadedWorld& loaded, const game::ExploreOptions& options,
                             const game::Findings& findings);

std::string findings_as_prose(const game::LoadedWorld& loaded, const game::ExploreOptions& options,
                              const game::Findings& findings);

}  // namespace agley::cli
