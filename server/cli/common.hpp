// What the subcommands that work on files have in common.
#pragma once

#include <string>

#include "planner/play/world_folder.hpp"

namespace agley::cli {

// Whether it is one file alone, and is not PDDL.
bool is_sabre_problem(const std::string& domain, const std::string& problem);

// A world's folder if `problem` is empty, and otherwise two PDDL files, which give a world without a player or text.
// Throws InputError, and Refusal at the deadline.
play::LoadedWorld load_problem(const std::string& domain, const std::string& problem, pddl::Diagnostics& warnings,
                               const world::Deadline& deadline = {});

}  // namespace agley::cli
