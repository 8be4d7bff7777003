#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <stdexcept>

#include "server/cli/commands.hpp"
#include "server/cli/config_flags.hpp"
#include "server/cli/examples.hpp"
#include "server/cli/watcher.hpp"
#include "server/dispatch/service_backend.hpp"
#include "server/store/location.hpp"
#include "server/store/store_error.hpp"
#include "server/transport/server.hpp"

namespace agley::cli {
namespace {

constexpr std::int64_t kLongestBudgetMs = 3'600'000;

struct ServeOptions {
  std::string worlds = default_worlds();
  bool watch = false;
  std::string store;
  store::Capacity capacity;
  protocol::Ceiling ceiling;
  std::int64_t player_ms = kLongestBudgetMs;
  server::ServerConfig config;
  server::LogLevel log_level = server::LogLevel::Info;
};

// Any other empty variable counts as unset. This one would leave the server open, as after a misspelt "$SECRET".
void refuse_empty_token(const char* variable, const std::string& token) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started
  if (token.empty() && std::getenv(variable) != nullptr) {
    throw std::runtime_error(fmt::format("{} is empty; give it a token, or unset it", variable));
  }
}

// The complaint is printed whatever the log's level, as every reason for a failing status is.
ExitStatus close_store(sessions::Store& sessions) {
  try {
    sessions.close();
  } catch (const store::StoreError& failure) {
    std::cerr << "agley: error: the stop was not clean: " << failure.in_full() << '\n';
    return ExitStatus::UncleanStop;
  }
  server::log(server::LogLevel::Info, "stopped");
  return ExitStatus::Success;
}

ExitStatus run_serve(const ServeOptions& options) {
  refuse_empty_token("AGLEY_TOKEN", options.config.token);
  refuse_empty_token("AGLEY_DESIGNER_TOKEN", options.config.designer_token);
  server::start_log(options.log_level);
  if (options.player_ms < options.ceiling.ms && options.config.token.empty() && options.config.designer_token.empty()) {
    server::log(server::LogLevel::Warning, "--max-player-ms limits nobody: without tokens, everyone is the designer");
  }
  pddl::Diagnostics warnings;
  protocol::Catalog catalog = options.watch ? protocol::Catalog(protocol::Catalog::Unread{options.worlds})
                                            : protocol::Catalog(options.worlds, warnings);
  print_diagnostics(warnings);
  std::optional<Watcher> watcher;
  if (options.watch) watcher.emplace(catalog);
  server::log(server::LogLevel::Info, fmt::format("worlds: {:?}", fmt::join(catalog.names(), " ")));
  const auto [sessions, absence] = store::open_store(options.store, options.capacity);
  if (absence) server::log(server::LogLevel::Warning, "sessions will fail for as long as " + *absence);
  server::serve(options.config, server::ServiceBackend(catalog, options.ceiling, options.player_ms, *sessions));
  watcher.reset();
  return close_store(*sessions);
}

}  // namespace

void add_serve(CLI::App& app, ExitStatus& status) {
  const auto options = std::make_shared<ServeOptions>();
  auto& ceiling = options->ceiling;
  CLI::App& command = *app.add_subcommand("serve", "Answer games over TCP, WebSocket and HTTP");
  command
      .add_option("worlds,--worlds", options->worlds,
                  "A folder of world folders, one world's folder, or an example's name")
      ->transform(path_or_example)
      ->type_name("FOLDER")
      ->envname("AGLEY_WORLDS")
      ->capture_default_str();
  command.add_flag("--watch", options->watch, "Reload a world whenever one of its files is saved")
      ->envname("AGLEY_WATCH");
  command
      .add_option("--store", options->store,
                  "Where sessions go: an SQLite file, :memory: or a postgresql:// URL. By default, your data folder")
      ->type_name("PLACE")
      ->envname("AGLEY_STORE");
  add_count_flag(command, "--max-sessions", "The most sessions that the store may hold; 0 for no limit", 0, 0,
                 1'000'000'000, [options](std::int64_t count) { options->capacity.sessions = count; });
  add_count_flag(command, "--max-store-connections", "The most connections to keep to PostgreSQL",
                 options->capacity.connections, 1, 1024,
                 [options](std::int64_t count) { options->capacity.connections = count; });
  add_config_flags(command, options->config, options->log_level);
  add_count_flag(command, "--max-nodes", "The most nodes that a request may ask for", ceiling.nodes, 1, 1'000'000'000,
                 [&ceiling](std::int64_t nodes) { ceiling.nodes = nodes; });
  add_count_flag(command, "--max-ms", "The most milliseconds that a request may ask for", ceiling.ms, 1,
                 kLongestBudgetMs, [&ceiling](std::int64_t ms) { ceiling.ms = ms; });
  add_count_flag(command, "--max-player-ms", "The same, without the designer's token; never over --max-ms",
                 options->player_ms, 1, kLongestBudgetMs, [options](std::int64_t ms) { options->player_ms = ms; });
  command.callback([options, &status] { status = run_serve(*options); });
}

}  // namespace agley::cli
