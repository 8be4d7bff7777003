#include "planner/game/explore/explore.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <memory>
#include <thread>

#include "server/cli/commands.hpp"
#include "server/cli/common_flags.hpp"
#include "server/cli/explore_formats.hpp"
#include "server/cli/solve_progress.hpp"

namespace agley::cli {
namespace {

struct ExploreArguments {
  std::string world;
  game::ExploreOptions options;
  bool json = false;
};

// The last drawing is rubbed out, so that only the findings stay on the screen.
void draw_progress_bar(std::int64_t done, std::int64_t runs) {
  constexpr std::int64_t kWidth = 30;
  const std::string bar(static_cast<std::size_t>(done * kWidth / runs), '#');
  const std::string line = fmt::format("[{:<{}}] {} of {} games", bar, kWidth, done, runs);
  fmt::print(stderr, "\r{}\r", done < runs ? line : std::string(line.size(), ' '));
}

void run_explore(ExploreArguments& arguments) {
  pddl::Diagnostics warnings;
  const game::LoadedWorld loaded = game::load_world(arguments.world, warnings);
  print_diagnostics(warnings);
  game::ExploreOptions& options = arguments.options;
  if (errors_go_to_a_terminal())
    options.on_progress = [&](std::int64_t done) { draw_progress_bar(done, options.runs); };
  const game::Findings findings =
      game::explore(loaded, game::world_content(loaded, options.directing.director), options);
  fmt::print("{}", arguments.json ? findings_as_json(loaded, options, findings)
                                  : findings_as_prose(loaded, options, findings));
}

}  // namespace

void add_explore(CLI::App& app) {
  constexpr std::int64_t kMostDirectorNodes = 1'000'000'000;

  const auto arguments = std::make_shared<ExploreArguments>();
  game::ExploreOptions& options = arguments->options;
  options.jobs = std::clamp<std::int64_t>(std::thread::hardware_concurrency(), 1, game::kMostJobs);
  CLI::App& command = *app.add_subcommand("explore", "Have simulated players play a world");
  add_world_path(command, arguments->world);
  add_count(command, "--runs", "How many games to play", options.runs, game::kMostRuns);
  add_count(command, "--seed", "The same seed plays the same games", options.seed, kLargestSeed, 0);
  add_director_flag(command, options.directing.director);
  add_count(command, "--jobs", "How many games to play at once", options.jobs, game::kMostJobs);
  add_count(command, "--max-nodes", "The planner's budget for a story", options.directing.nodes, kMostDirectorNodes);
  command.add_flag("--json", arguments->json, "Print the findings as JSON");
  command.callback([arguments] { run_explore(*arguments); });
}

}  // namespace agley::cli
