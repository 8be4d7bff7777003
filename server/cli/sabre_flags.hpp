// Sabre's four settings, as options of `agley solve`.
#pragma once

#include <CLI/CLI.hpp>

#include "planner/story/utility/raise_utility.hpp"

namespace agley::cli {

void add_sabre_flags(CLI::App& command, story::UtilityOptions& options);

// Throws if an option was given that means nothing for this kind of file.
void refuse_flags_of_other_language(const CLI::App& command, bool is_sabre_problem);

}  // namespace agley::cli
