// Short marks that tell whether something has changed. Saves hold them, so they must be the same in every release and
// on every system. They are no defence against forgery.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostics.hpp"

namespace agley::play {

// CRC-64, as 16 hexadecimal digits.
std::string digest(std::string_view text);

// Of the files that a world is loaded from, whatever their line ends and wherever its folder is. Throws InputError if
// one cannot be read.
std::string digest_world(const std::filesystem::path& folder, const std::vector<std::string>& files,
                         const std::vector<std::shared_ptr<const pddl::Source>>& included);

}  // namespace agley::play
