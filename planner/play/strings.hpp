// All of a world's strings, and its translations of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "planner/play/world_folder.hpp"
#include "planner/text/strings.hpp"

namespace agley::play {

// Those of text.json, of game.json and of each system, and last the sentence frames.
std::vector<text::SourceString> world_strings(const LoadedWorld& loaded);

// The `language` of world.json. Errors are reported through it.
std::string read_own_language(const json::Value& value);

// Gives the world's narrator the translations in its folder. Adds the errors of files that cannot be read.
void load_translations(LoadedWorld& loaded, const std::filesystem::path& folder, const std::string& own_language,
                       pddl::Diagnostics& diagnostics);

}  // namespace agley::play
