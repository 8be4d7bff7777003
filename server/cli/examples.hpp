// The example worlds that come with the program. They are found from where the executable is, so an installed folder
// can be moved, and used from any other.
#pragma once

#include <string>

namespace agley::cli {

// `domains` in the current folder if it is there, and otherwise the examples.
std::string default_worlds();

// The folder of the example that has this name, unless a file or folder has it too. Otherwise `path` as it is.
std::string path_or_example(const std::string& path);

}  // namespace agley::cli
