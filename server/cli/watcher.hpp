// `agley serve --watch`: reloads a world when its files change.
//
// It polls, because the systems' notifications differ, lose a file that is saved by renaming, and do not cross a
// container's or a network's mounts. A world is read once two looks in a row agree, so that a save in progress is not
// taken for an error. The look comes before the reading, so a save during the reading leads to another.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "protocol/catalog.hpp"
#include "server/cli/folder_digest.hpp"

namespace agley::cli {

class Watcher {
 public:
  // Reads every world, logging the errors of the broken ones, and then watches on a thread of its own.
  explicit Watcher(protocol::Catalog& catalog);

 private:
  struct Watched {
    FolderDigest files;
    std::string digest;  // empty if the folder is gone
    bool is_settled = false;
    std::optional<std::string> digest_read;
  };

  void run(const std::stop_token& stop);
  void look();
  void read(const std::string& name, Watched& watched, const std::stop_token& stop);

  protocol::Catalog& catalog_;
  std::map<std::string, Watched> worlds_;
  std::jthread thread_;
};

}  // namespace agley::cli
