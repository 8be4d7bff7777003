// The worlds that a server offers, by the names of their folders. Safe to share between threads: a request keeps the
// world that it started with, whatever is reloaded meanwhile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostics.hpp"
#include "planner/world/deadline.hpp"

namespace agley::play {
struct LoadedWorld;
}

namespace agley::protocol {

class Catalog {
 public:
  using Entry = std::shared_ptr<const play::LoadedWorld>;
  using Entries = std::map<std::string, Entry, std::less<>>;
  using Folders = std::map<std::string, std::filesystem::path, std::less<>>;

  // How the last reading of a world's files went.
  struct Status {
    std::optional<std::string> version;  // the revision at which it was last loaded
    bool is_broken = false;
    pddl::Diagnostics diagnostics;
  };

  struct Report {
    std::string revision;  // changes with every reading, and no restart repeats it
    std::map<std::string, Status, std::less<>> worlds;
  };

  // Loads every world in `folder`, or the folder itself if it is a world. Throws InputError with the diagnostics of
  // all the broken ones, or if there is no world at all.
  Catalog(std::filesystem::path folder, pddl::Diagnostics& warnings);

  // The folder is taken for a world whatever it holds, so the diagnostics say what it lacks.
  struct OneWorld {
    std::filesystem::path folder;
  };
  Catalog(OneWorld world, pddl::Diagnostics& warnings);

  // Loads nothing before `reload`. Throws InputError if there is no world to load.
  struct Unread {
    std::filesystem::path folder;
  };
  explicit Catalog(Unread worlds);

  std::vector<std::string> names() const;
  Entries entries() const;
  Report report() const;

  // The worlds that are on the disk now, whether they are loaded or not.
  Folders folders() const;

  // It is stopped once this is not the revision, by the thread that reloads.
  std::stop_token end_of(std::string_view revision) const;

  // Throws Error: `unknown_world`, or `world_invalid` for one that has been broken from the start.
  Entry find(std::string_view name) const;

  // Reads a world again, or for the first time if its folder is new. Throws Error, and then keeps what it had:
  // `unknown_world`, or `world_invalid` with the diagnostics.
  Entry reload(std::string_view name, pddl::Diagnostics& warnings, const world::Deadline& deadline = {});

 private:
  static std::int64_t first_revision();

  void load(const std::string& name, const std::filesystem::path& folder, pddl::Diagnostics& warnings,
            const world::Deadline& deadline = {});
  // Without a world, the reading failed.
  void record(const std::string& name, Entry fresh, pddl::Diagnostics diagnostics);
  void forget_if_never_loaded(std::string_view name);
  void begin_revision(std::unique_lock<std::mutex> lock);

  std::filesystem::path folder_;
  std::mutex reloading_;  // so that an older reading of a world never replaces a newer one
  mutable std::mutex mutex_;
  Entries entries_;
  std::map<std::string, Status, std::less<>> statuses_;
  std::int64_t revision_ = first_revision();
  std::stop_source revision_ended_;
};

}  // namespace agley::protocol
