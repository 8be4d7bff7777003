// Between an editor's URIs and the paths that the readers use.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace agley::lsp {

// Absolute and in normal form. A buffer that is no file, such as `untitled:1`, gets a path where no file is.
std::filesystem::path path_of_uri(std::string_view uri);

std::string uri_of_path(const std::filesystem::path& path);

}  // namespace agley::lsp
