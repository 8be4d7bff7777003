// gettext's PO files. An entry's key is its `msgctxt`. gettext's own library is not used, since it is under the GPL.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "planner/text/locale/catalog.hpp"

namespace agley::text {

// Leaves the language to the caller. Throws InputError.
Catalog read_po(const std::shared_ptr<const pddl::Source>& file);

// A catalog without a header gets one, for this project.
std::string write_po(const Catalog& catalog, std::string_view project);

}  // namespace agley::text
