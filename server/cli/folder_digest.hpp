// A digest of all the files in a folder that a world could read, which is cheap to take again and again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace agley::cli {

class FolderDigest {
 public:
  // It changes with the files' names and contents, and is never empty. Hidden files and folders do not count, nor those
  // more than eight folders down.
  std::string of(const std::filesystem::path& folder);

 private:
  struct File {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time;
    std::filesystem::perms permissions = std::filesystem::perms::unknown;
    bool is_recent = false;  // so another save may yet get the same time
    std::string digest;
  };

  File examine(const std::filesystem::path& path) const;

  std::map<std::filesystem::path, File> files_;
};

}  // namespace agley::cli
