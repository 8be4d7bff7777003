// The files that the build puts into the program, so that a copy of it needs nothing else. A function is defined for
// those who link the library that `agley_embed` makes of its folder.
#pragma once

#include <map>
#include <string_view>

namespace agley::embedded {

// Each file's bytes, by its path within the folder.
using Files = std::map<std::string_view, std::string_view>;

const Files& library();    // library/
const Files& new_world();  // server/cli/new_world/
const Files& page();       // clients/web/
const Files& schemas();    // those of a world's files, in protocol/schema/

}  // namespace agley::embedded
