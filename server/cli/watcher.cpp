#include "server/cli/watcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "server/net/log.hpp"

namespace agley::cli {
namespace {

constexpr world::Clock::duration kShortestPause = std::chrono::milliseconds(100);

// A huge folder, or a slow disk, is looked at less often.
constexpr int kPausePerLook = 20;

void log_reading(const std::string& name, const protocol::Catalog::Status& status) {
  const char* const failure = status.version ? "has errors, and is served as it was" : "has errors, and is not served";
  std::string entry = fmt::format("the world {} {}", server::escaped(name), status.is_broken ? failure : "is loaded");
  for (const pddl::Diagnostic& diagnostic : status.diagnostics) entry += '\n' + pddl::render(diagnostic);
  const server::LogLevel level = status.diagnostics.empty() ? server::LogLevel::Info : server::LogLevel::Warning;
  server::log(status.is_broken ? server::LogLevel::Error : level, entry);
}

}  // namespace

Watcher::Watcher(protocol::Catalog& catalog) : catalog_(catalog) {
  look();
  for (auto& [name, watched] : worlds_) read(name, watched, {});
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Watcher::run(const std::stop_token& stop) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any never;
  world::Clock::duration pause = kShortestPause;
  while (!never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
    const world::Clock::time_point start = world::Clock::now();
    try {
      look();
    } catch (const std::exception& error) {  // as when a folder goes while it is listed
      server::log(server::LogLevel::Debug, "could not look at the worlds: " + server::escaped(error.what()));
      continue;
    }
    pause = std::max(kShortestPause, kPausePerLook * (world::Clock::now() - start));
    for (auto& [name, watched] : worlds_) {
      if (watched.is_settled && watched.digest != watched.digest_read) read(name, watched, stop);
    }
  }
}

void Watcher::look() {
  const protocol::Catalog::Folders folders = catalog_.folders();
  for (const auto& [name, folder] : folders) worlds_.try_emplace(name);
  for (auto& [name, watched] : worlds_) {
    const auto folder = folders.find(name);
    const std::string digest = folder == folders.end() ? "" : watched.files.of(folder->second);
    watched.is_settled = digest == watched.digest;
    watched.digest = digest;
  }
}

void Watcher::read(const std::string& name, Watched& watched, const std::stop_token& stop) {
  watched.digest_read = watched.digest;
  try {
    pddl::Diagnostics warnings;
    catalog_.reload(name, warnings, {.cancellation = stop});
  } catch (const std::exception&) {
    if (stop.stop_requested()) return;  // and otherwise the catalog has kept the reason
  }
  const protocol::Catalog::Report report = catalog_.report();
  if (const auto found = report.worlds.find(name); found != report.worlds.end()) log_reading(name, found->second);
}

}  // namespace agley::cli
