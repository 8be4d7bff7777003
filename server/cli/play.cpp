#include <CLI/CLI.hpp>
#include <memory>

#include "protocol/service.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common_flags.hpp"
#include "server/cli/terminal/game.hpp"
#include "server/sessions/stored_sessions.hpp"
#include "server/store/sqlite_store.hpp"

namespace agley::cli {

void add_play(CLI::App& app) {
  const auto folder = std::make_shared<std::string>();
  const auto options = std::make_shared<terminal::PlayOptions>();
  CLI::App& command = *app.add_subcommand("play", "Play a world's game in the terminal");
  add_world_path(command, *folder);
  command.add_option("--director", options->director, "Who decides what the other characters do")
      ->transform(CLI::IsMember({"none", "planner", "scripted"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--mode", options->mode, "Make whole plans, or move a step at a time")
      ->transform(CLI::IsMember({"plans", "live"}, CLI::ignore_case))
      ->capture_default_str();
  add_count(command, "--seed", "Decides the chances of mercy, and the wordings", options->seed, kLargestSeed, 0);
  add_language_flag(command, options->language);
  add_budget_flags(command, options->max_nodes, options->max_ms);
  command.callback([folder, options] {
    pddl::Diagnostics warnings;
    protocol::Catalog catalog(protocol::Catalog::OneWorld{*folder}, warnings);
    print_diagnostics(warnings);
    store::SqliteStore store(store::kInMemory);
    const sessions::StoredSessions sessions(store);
    terminal::play(protocol::Service(catalog, {kMostNodes, kMostMilliseconds}, &sessions), *options);
  });
}

}  // namespace agley::cli
