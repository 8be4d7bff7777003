// `agley solve`: a story without a player, for a domain and a problem, a world folder, or a problem of Sabre's.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "planner/play/narration.hpp"
#include "planner/sabre/reader.hpp"
#include "planner/story/solve.hpp"
#include "protocol/limits.hpp"
#include "server/cli/advice_prose.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common.hpp"
#include "server/cli/common_flags.hpp"
#include "server/cli/sabre_flags.hpp"
#include "server/cli/solve_formats.hpp"
#include "server/cli/solve_progress.hpp"

namespace agley::cli {
namespace {

enum class SolveFormat : std::uint8_t { Prose, JsonLine, Plan, Dot };

struct SolveArguments {
  std::string domain;  // or a world folder
  std::string problem;
  std::string language;
  std::vector<std::string> required;  // steps, or the path of one plan file
  SolveFormat format = SolveFormat::Prose;
  story::Aim aim = story::Aim::AnyStory;
  std::uint32_t stories = 1;
  bool no_detours = false;
  std::optional<story::UtilityOptions> sabre;  // if it is a problem of Sabre's
  // A person at a terminal will wait a minute, and can see the progress meanwhile.
  std::int64_t max_nodes = 100'000'000;
  std::int64_t max_ms = 60'000;
};

std::vector<pddl::Call> read_required_plan(const pddl::Description& description,
                                           const std::vector<std::string>& given) {
  const auto is_step = [](const std::string& text) {
    return text.find('(') == text.find_first_not_of(" \t") && !text.ends_with(".pddl");
  };
  std::shared_ptr<const pddl::Source> source;
  std::vector<pddl::Call> calls;
  if (std::ranges::all_of(given, is_step)) {
    for (const std::string& step : given) calls.push_back(pddl::read_call(description, step));
  } else if (given.size() == 1) {
    source = pddl::read_source(given.front());
    calls = pddl::read_plan(description, source);
  } else {
    throw std::runtime_error(
        "--require takes one plan file, or else steps in parentheses; put the world's paths before it");
  }
  if (calls.size() > story::kMostRequiredSteps) {
    throw pddl::InputError({source}, fmt::format("this plan has {} steps, but at most {} can be required", calls.size(),
                                                 story::kMostRequiredSteps));
  }
  return calls;
}

std::string_view what_ran_out(search::Stop stop) {
  switch (stop) {
    case search::Stop::Nodes:
      return "the search ran out of nodes; raise --max-nodes";
    case search::Stop::Time:
      return "the search ran out of time; raise --max-ms";
    case search::Stop::Memory:
      return "the search ran out of memory";
    case search::Stop::None:
      break;
  }
  return "the search could not try every kind of explanation";
}

std::string verdict_of(const SolveArguments& arguments, const SolveReport& report, search::Stop stop) {
  const story::Solution& solution = report.solution;
  if (solution.outcome == search::Outcome::Impossible)
    return arguments.sabre ? "No story exists within these limits" : "No story exists";
  if (solution.stories.empty()) return fmt::format("No story found, but one may exist: {}", what_ran_out(stop));

  const std::size_t found = solution.stories.size();
  const std::size_t steps = solution.stories.front().steps.size();
  std::string verdict = found == 1 ? "Found a story" : fmt::format("Found {} stories, the first", found);
  verdict += fmt::format(" of {} step{}", steps, steps == 1 ? "" : "s");
  if (report.description().has_costs)
    verdict += fmt::format(" and cost {}", pddl::number_text(story::cost_of(solution.stories.front())));
  if (arguments.aim != story::Aim::AnyStory) {
    verdict += fmt::format(", {} the {}", solution.proven ? "proven" : "perhaps not",
                           arguments.aim == story::Aim::Shortest ? "shortest" : "cheapest");
  }
  const bool fell_short = found < arguments.stories || (arguments.aim != story::Aim::AnyStory && !solution.proven);
  if (fell_short && stop != search::Stop::None) verdict += fmt::format(": {}", what_ran_out(stop));
  return verdict;
}

std::string shown_as(SolveFormat format, const SolveReport& report) {
  switch (format) {
    case SolveFormat::JsonLine:
      return as_json(report);
    case SolveFormat::Plan:
      return as_plan(report);
    case SolveFormat::Dot:
      return as_dot(report);
    case SolveFormat::Prose:
      break;
  }
  return as_prose(report);
}

std::optional<play::LoadedWorld> load_in_time(const SolveArguments& arguments, const world::Deadline& deadline) {
  try {
    pddl::Diagnostics warnings;
    play::LoadedWorld loaded =
        arguments.sabre
            ? play::LoadedWorld{.world = world::World(
                                    sabre::read_problem(pddl::read_source(arguments.domain), warnings), deadline)}
            : load_problem(arguments.domain, arguments.problem, warnings, deadline);
    print_diagnostics(warnings);
    return loaded;
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::OutOfTime) throw;
    return std::nullopt;
  }
}

ExitStatus give_up_loading(const SolveArguments& arguments, world::Clock::time_point start,
                           const world::Deadline& deadline) {
  search::Budget budget(arguments.max_nodes, deadline);
  budget.in_time();
  if (arguments.format == SolveFormat::JsonLine) {
    print_result(unsearched_json(protocol::SearchStats(budget, start)));
  } else {
    fmt::print(stderr,
               "No story found, but one may exist: time ran out while the world was loading; raise --max-ms.\n");
  }
  return ExitStatus::NoStory;
}

ExitStatus run_solve(const SolveArguments& arguments) {
  const world::Clock::time_point start = world::Clock::now();
  const world::Deadline deadline{.time = start + std::chrono::milliseconds(arguments.max_ms)};
  const std::optional<play::LoadedWorld> in_time = load_in_time(arguments, deadline);
  if (!in_time) return give_up_loading(arguments, start, deadline);
  const play::LoadedWorld& loaded = *in_time;

  story::SolveOptions options{.aim = arguments.aim,
                              .required = read_required_plan(loaded.world.description(), arguments.required),
                              .count = arguments.stories,
                              .believability = loaded.story.believability};
  options.believability.no_detours |= arguments.no_detours;
  const world::Situation situation = loaded.world.start();

  const pddl::Formula& goal = situation.description().goal;
  search::Budget budget(arguments.max_nodes, deadline);
  const story::Solution solution = [&] {
    const ProgressLine progress(budget, start, arguments.max_ms);
    return arguments.sabre ? story::raise_utility(situation, *arguments.sabre, budget)
                           : story::solve(situation, goal, options, budget);
  }();

  const text::Narrator narrator = play::narrator_for(loaded, {}, arguments.language);
  SolveReport report{situation, narrator, solution, protocol::SearchStats(budget, start)};
  if (solution.stories.empty() && !arguments.sabre) {
    report.diagnosis.emplace(analysis::unsolved_problem(situation, goal, options, solution), arguments.max_nodes,
                             deadline);
  }
  print_result(shown_as(arguments.format, report));
  if (arguments.format != SolveFormat::JsonLine) {
    fmt::print(stderr, "{} (nodes: {}, ms: {:.1f}).\n", verdict_of(arguments, report, budget.stopped_by()),
               report.effort.nodes, report.effort.ms);
    if (report.diagnosis) fmt::print(stderr, "{}", prose_of(*report.diagnosis));
  }
  return solution.stories.empty() ? ExitStatus::NoStory : ExitStatus::Success;
}

void add_solve_format(CLI::App& command, SolveFormat& format) {
  static const std::map<std::string, SolveFormat> formats{{"prose", SolveFormat::Prose},
                                                          {"json", SolveFormat::JsonLine},
                                                          {"plan", SolveFormat::Plan},
                                                          {"dot", SolveFormat::Dot}};
  const auto take = [&format](const std::string& name) { format = formats.at(name); };
  command.add_option_function<std::string>("--format", take, "Prose, JSON, a PDDL plan or a Graphviz picture")
      ->transform(CLI::IsMember(formats, CLI::ignore_case))
      ->default_str("prose");
  command.add_flag_callback(
             "--json", [&format] { format = SolveFormat::JsonLine; }, "The same as --format json")
      ->excludes("--format");
}

}  // namespace

void add_solve(CLI::App& app, ExitStatus& status) {
  const auto arguments = std::make_shared<SolveArguments>();
  story::Aim& aim = arguments->aim;
  CLI::App& command = *app.add_subcommand("solve", "Find a story without a player");
  add_problem_paths(command, arguments->domain, arguments->problem);
  command.get_option("domain")->description("A PDDL domain, a Sabre problem, a world's folder or an example's name");
  command.add_flag_callback("--shortest", [&aim] { aim = story::Aim::Shortest; }, "Find the story of fewest steps");
  command.add_flag_callback(
             "--cheapest", [&aim] { aim = story::Aim::Cheapest; }, "Find the story of least cost")
      ->excludes("--shortest");
  add_count(command, "--stories", "Find up to this many different stories", arguments->stories, protocol::kMaxStories);
  command.add_option("--require", arguments->required, "Steps that must appear, in order, or a plan file of them")
      ->type_name("STEP|FILE");
  command.add_flag("--no-detours", arguments->no_detours, "Forbid steps that a character's plan could do without");
  add_budget_flags(command, arguments->max_nodes, arguments->max_ms);
  add_solve_format(command, arguments->format);
  add_language_flag(command, arguments->language);
  const auto settings = std::make_shared<story::UtilityOptions>();
  add_sabre_flags(command, *settings);
  command.callback([arguments, settings, &command, &status] {
    const bool is_sabres = is_sabre_problem(arguments->domain, arguments->problem);
    refuse_flags_of_other_language(command, is_sabres);
    settings->shortest = arguments->aim != story::Aim::AnyStory;
    if (is_sabres) arguments->sabre = *settings;
    status = run_solve(*arguments);
  });
}

}  // namespace agley::cli
