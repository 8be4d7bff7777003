#pragma once

#include <span>
#include <string>
#include <string_view>

namespace agley::pddl {

// `; did you mean "goblin"?` for the known name nearest to a misspelt one, or nothing if none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> known);

}  // namespace agley::pddl
