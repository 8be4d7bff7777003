#include "server/cli/examples.hpp"

#define BOOST_DLL_USE_STD_FS  // so that there is no library to link
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/dll/runtime_symbol_info.hpp>
#include <filesystem>
#include <optional>
#include <system_error>

namespace agley::cli {
namespace {

std::optional<std::filesystem::path> examples_folder() {
  std::error_code failure;
  const auto program = std::filesystem::canonical(boost::dll::program_location(failure), failure);
  if (failure) return std::nullopt;
  // Where cmake/install.cmake puts them for bin/agley, and where a clone has them for build/agley.
  for (const char* place : {"share/agley/worlds", "domains"}) {
    auto folder = (program.parent_path().parent_path() / place).make_preferred();
    if (std::filesystem::is_directory(folder, failure)) return folder;
  }
  return std::nullopt;
}

}  // namespace

std::string default_worlds() {
  constexpr const char* kHere = "domains";
  std::error_code unreadable;
  return std::filesystem::is_directory(kHere, unreadable) ? kHere : examples_folder().value_or(kHere).string();
}

std::string path_or_example(const std::string& path) {
  std::error_code unreadable;
  const std::filesystem::path name(boost::to_lower_copy(path));
  if (name.empty() || name != name.filename() || std::filesystem::exists(path, unreadable)) return path;
  const auto examples = examples_folder();
  return examples && std::filesystem::is_directory(*examples / name, unreadable) ? (*examples / name).string() : path;
}

}  // namespace agley::cli
