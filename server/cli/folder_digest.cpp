#include "server/cli/folder_digest.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/play/saves/digest.hpp"

namespace agley::cli {
namespace {

constexpr int kDeepestFolder = 8;
constexpr auto kCoarsestTimes = std::chrono::seconds(3);  // FAT counts in twos
constexpr std::array<std::string_view, 5> kWatchedEndings{".csv", ".json", ".pddl", ".po", ".txt"};

void list_world_files(const std::filesystem::path& folder, int depth, std::vector<std::filesystem::path>& files) {
  std::error_code unreadable;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    const std::filesystem::path& path = entry.path();
    if (path.filename().string().starts_with('.')) continue;
    if (entry.is_directory(unreadable)) {
      // A link such as locale/ is followed, but no deeper one, since those could go round in circles.
      if (depth < (entry.is_symlink(unreadable) ? 1 : kDeepestFolder)) list_world_files(path, depth + 1, files);
    } else if (std::ranges::count(kWatchedEndings, pddl::lower_case(path.extension().string())) > 0) {
      if (entry.is_regular_file(unreadable)) files.push_back(path);
    }
  }
}

std::string digest_of_file(const std::filesystem::path& path) {
  try {
    return play::digest(pddl::read_source(path)->text);
  } catch (const pddl::InputError& error) {
    return error.what();
  }
}

}  // namespace

std::string FolderDigest::of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  list_world_files(folder, 0, paths);
  std::map<std::filesystem::path, File> files;
  for (const std::filesystem::path& path : paths) files.emplace(path, examine(path));
  files_ = std::move(files);
  std::string all;
  for (const auto& [path, file] : files_) all += path.string() + '\n' + file.digest;
  return play::digest(all);
}

FolderDigest::File FolderDigest::examine(const std::filesystem::path& path) const {
  std::error_code gone;
  File file{std::filesystem::file_size(path, gone), std::filesystem::last_write_time(path, gone),
            std::filesystem::status(path, gone).permissions()};
  if (gone || file.time == std::filesystem::file_time_type::min()) return file;
  file.is_recent = std::chrono::abs(std::filesystem::file_time_type::clock::now() - file.time) < kCoarsestTimes;
  const auto known = files_.find(path);
  const bool is_unchanged = known != files_.end() && !known->second.is_recent && known->second.size == file.size &&
                            known->second.time == file.time && known->second.permissions == file.permissions;
  file.digest = is_unchanged ? known->second.digest : digest_of_file(path);
  return file;
}

}  // namespace agley::cli
