#include "protocol/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>
#include <utility>

#include "planner/play/world_folder.hpp"
#include "planner/world/unsettled_axioms.hpp"
#include "protocol/error.hpp"
#include "protocol/json/text.hpp"

namespace agley::protocol {
namespace {

namespace fs = std::filesystem;

// Any one file will do, so that a world that lacks another is reported rather than passed over.
bool is_world_folder(const fs::path& folder) {
  return std::ranges::any_of(std::array{"world.json", "domain.pddl", "problem.pddl"}, [&](const char* file) {
    std::error_code unreadable;
    return fs::exists(folder / file, unreadable);
  });
}

std::string folder_name(const fs::path& folder) {
  const fs::path whole = fs::absolute(folder).lexically_normal();
  const std::u8string name = (whole.has_filename() ? whole : whole.parent_path()).filename().u8string();
  return {name.begin(), name.end()};
}

// A client's text is only ever compared with these names, so it cannot lead outside the folder.
Catalog::Folders list_worlds(const fs::path& folder) {
  if (is_world_folder(folder)) return {{folder_name(folder), folder}};
  Catalog::Folders found;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = folder_name(entry.path());
    if (!name.starts_with('.') && is_world_folder(entry.path())) found.emplace(name, entry.path());
  }
  return found;
}

std::vector<std::string> keys_of(const auto& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

pddl::InputError no_worlds_in(const fs::path& folder) {
  return {{},
          fmt::format("no worlds in \"{}\": a world is a folder with domain.pddl, problem.pddl and world.json, such as "
                      "\"agley new FOLDER\" writes",
                      folder.string())};
}

// Of the exception that is being handled.
pddl::Diagnostics faults_of_loading() {
  try {
    throw;
  } catch (const pddl::InputError& error) {
    return error.diagnostics();
  } catch (const world::UnsettledAxioms& error) {
    return {{.place = error.place, .message = error.what()}};
  } catch (const world::Refusal& error) {
    return {{.place = error.place, .message = error.what()}};
  } catch (const std::exception& error) {
    return {{.message = error.what()}};
  }
}

}  // namespace

Catalog::Catalog(fs::path folder, pddl::Diagnostics& warnings) : folder_(std::move(folder)) {
  pddl::Diagnostics faults;
  for (const auto& [name, path] : folders()) {
    try {
      load(name, path, warnings);
    } catch (const pddl::InputError& error) {
      faults.insert(faults.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  if (!faults.empty()) throw pddl::InputError(std::move(faults));
  if (entries_.empty()) throw no_worlds_in(folder_);
}

Catalog::Catalog(OneWorld world, pddl::Diagnostics& warnings) : folder_(std::move(world.folder)) {
  load(folder_name(folder_), folder_, warnings);
}

Catalog::Catalog(Unread worlds) : folder_(std::move(worlds.folder)) {
  if (folders().empty()) throw no_worlds_in(folder_);
}

std::vector<std::string> Catalog::names() const { return keys_of(entries()); }

Catalog::Entries Catalog::entries() const {
  const std::scoped_lock lock(mutex_);
  return entries_;
}

Catalog::Report Catalog::report() const {
  const std::scoped_lock lock(mutex_);
  return {std::to_string(revision_), statuses_};
}

Catalog::Folders Catalog::folders() const { return list_worlds(folder_); }

std::stop_token Catalog::end_of(std::string_view revision) const {
  const std::scoped_lock lock(mutex_);
  if (revision == std::to_string(revision_)) return revision_ended_.get_token();
  std::stop_source ended;
  ended.request_stop();
  return ended.get_token();
}

Catalog::Entry Catalog::find(std::string_view name) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(name); found != entries_.end()) return found->second;
    if (statuses_.contains(name)) {
      throw Error(ErrorCode::WorldInvalid, "/world", "the world has not been loaded, because its files have errors");
    }
  }
  throw Error(ErrorCode::UnknownWorld, "/world", unknown_name("world", name, names()));
}

Catalog::Entry Catalog::reload(std::string_view name, pddl::Diagnostics& warnings, const world::Deadline& deadline) {
  const std::scoped_lock one_at_a_time(reloading_);
  const Folders present = folders();
  const auto found = present.find(name);
  if (found == present.end()) {
    forget_if_never_loaded(name);
    find(name);  // refuses a name that was never a world's
    record(std::string(name), nullptr, {{.message = "the world's folder is gone"}});
    throw Error(ErrorCode::WorldInvalid, "/world", "the world was not reloaded: its folder is gone");
  }

  try {
    load(found->first, found->second, warnings, deadline);
  } catch (const pddl::InputError& fault) {
    Error error(ErrorCode::WorldInvalid, "/world", fmt::format("the world was not reloaded: {}", fault.what()));
    error.diagnostics = fault.diagnostics();
    throw Error(error);
  }
  return find(name);
}

// The time, so that a client which outlives the server does not take a later revision for the one that it knows.
std::int64_t Catalog::first_revision() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

void Catalog::load(const std::string& name, const fs::path& folder, pddl::Diagnostics& warnings,
                   const world::Deadline& deadline) {
  pddl::Diagnostics found;
  Entry fresh;
  try {
    fresh = std::make_shared<const play::LoadedWorld>(play::load_world(folder, found, deadline));
  } catch (const std::exception&) {
    if (!deadline.cancellation.stop_requested()) record(name, nullptr, faults_of_loading());
    throw;
  }
  warnings.insert(warnings.end(), found.begin(), found.end());
  record(name, std::move(fresh), std::move(found));
}

void Catalog::record(const std::string& name, Entry fresh, pddl::Diagnostics diagnostics) {
  std::unique_lock lock(mutex_);
  Status& status = statuses_[name];
  status.is_broken = fresh == nullptr;
  status.diagnostics = std::move(diagnostics);
  if (fresh) {
    status.version = std::to_string(revision_ + 1);
    entries_[name].swap(fresh);  // the old one is freed outside the lock
  }
  begin_revision(std::move(lock));
}

void Catalog::forget_if_never_loaded(std::string_view name) {
  std::unique_lock lock(mutex_);
  if (!entries_.contains(name) && statuses_.erase(std::string(name)) > 0) begin_revision(std::move(lock));
}

void Catalog::begin_revision(std::unique_lock<std::mutex> lock) {
  ++revision_;
  std::stop_source ended = std::exchange(revision_ended_, {});
  lock.unlock();
  ended.request_stop();
}

}  // namespace agley::protocol
