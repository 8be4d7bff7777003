// The rules that come with agley, which a world takes in with `(:include NAME)`. They are the files of library/, and
// are part of the program. docs/library.md describes them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostics.hpp"

namespace agley::pddl {

// In alphabetical order.
std::vector<std::string> library_names();

// A name in any letter case always gives the same source, which is called "<library>/NAME.pddl", or else null.
std::shared_ptr<const Source> library_rules(std::string_view name);

// The same for their text, in the form of text.json.
std::shared_ptr<const Source> library_text(std::string_view name);

bool is_from_library(const Place& place);

}  // namespace agley::pddl
