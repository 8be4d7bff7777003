#include "planner/analysis/explore/explore.hpp"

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

void add_director_flag(CLI::App& command, play::Director& director) {
  const auto take = [&director](const std::string& name) {
    director =
        static_cast<play::Director>(std::ranges::find(play::kDirectorNames, name) - play::kDirectorNames.begin());
  };
  const std::vector<std::string> names(play::kDirectorNames.begin(), play::kDirectorNames.end());
  command.add_option_function<std::string>("--director", take, "Who decides what the other characters do")
      ->transform(CLI::IsMember(names, CLI::ignore_case))
      ->default_str("planner");
}

struct ExploreArguments {
  std::string world;
  analysis::ExploreOptions options;
  CommandExtensions extensions;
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
  play::LoadedWorld loaded = play::load_world(arguments.world, warnings);
  print_diagnostics(warnings);
  analysis::ExploreOptions& options = arguments.options;
  for (const auto& extension : arguments.extensions) {
    std::ranges::move(extension->prepare(loaded), std::back_inserter(options.guests));
  }
  if (is_terminal(stderr)) options.on_progress = [&](std::int64_t done) { draw_progress_bar(done, options.runs); };
  const analysis::ExploreResults findings =
      analysis::explore(loaded, play::world_content(loaded, options.directing.director), options);
  for (const auto& extension : arguments.extensions) {
    if (const std::optional<std::string> output = extension->replacement()) {
      print_result(*output);
      return;
    }
  }
  fmt::print("{}", arguments.json ? findings_as_json(loaded, options, findings, arguments.extensions)
                                  : findings_as_prose(loaded, options, findings, arguments.extensions));
}

}  // namespace

void add_explore(CLI::App& app) {
  constexpr std::int64_t kMostDirectorNodes = 1'000'000'000;

  const auto arguments = std::make_shared<ExploreArguments>();
  analysis::ExploreOptions& options = arguments->options;
  options.jobs = std::clamp<std::int64_t>(std::thread::hardware_concurrency(), 1, analysis::kMostJobs);
  CLI::App& command = *app.add_subcommand("explore", "Have simulated players play a world");
  add_world_path(command, arguments->world);
  add_count(command, "--runs", "How many games to play", options.runs, analysis::kMostRuns);
  add_count(command, "--seed", "The same seed plays the same games", options.seed, kLargestSeed, 0);
  add_director_flag(command, options.directing.director);
  command
      .add_option_function<std::string>(
          "--mode", [&options](const std::string& mode) { options.directing.is_live = mode == "live"; },
          "Whether players make whole plans, or play turn by turn")
      ->transform(CLI::IsMember({"plans", "live"}, CLI::ignore_case))
      ->default_str("plans");
  add_count(command, "--ticks", "The most turns in a live game", options.directing.live_turns,
            analysis::kMostLiveTurns);
  add_count(command, "--jobs", "How many games to play at once", options.jobs, analysis::kMostJobs);
  add_count(command, "--max-nodes", "The planner's budget for a story", options.directing.nodes, kMostDirectorNodes);
  command.add_flag("--json", arguments->json, "Print the findings as JSON");
  arguments->extensions = extend(command, "explore");
  command.callback([arguments] { run_explore(*arguments); });
}

}  // namespace agley::cli
