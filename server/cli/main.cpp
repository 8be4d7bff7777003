#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>
#include <stdexcept>

#include "planner/pddl/suggest.hpp"
#include "planner/world/unsettled_axioms.hpp"
#include "protocol/service.hpp"
#include "server/cli/commands.hpp"

namespace agley::cli {

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write to standard output");
  }
}

void print_diagnostics(const pddl::Diagnostics& diagnostics) {
  for (const auto& diagnostic : diagnostics) std::cerr << pddl::render(diagnostic) << '\n';
}

namespace {

void refuse_unknown_command(const CLI::App& app) {
  const std::vector<std::string> words = app.remaining();
  if (!app.get_subcommands().empty() || words.empty() || words.front().starts_with('-')) return;
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  const std::string hint = pddl::did_you_mean(words.front(), known);
  throw std::runtime_error("unknown command \"" + words.front() + '"' + (hint.empty() ? "; --help lists them" : hint));
}

ExitStatus run_command_line(int argc, char** argv) {
  CLI::App app("A narrative planning server for games", "agley");
  app.set_version_flag("--version", "agley " + std::string(protocol::server_version()));
  app.require_subcommand(0, 1);  // or CLI11 would not name a misspelt one

  ExitStatus status = ExitStatus::Success;
  add_new(app);
  add_library(app);
  add_serve(app, status);
  add_backup(app);
  add_solve(app, status);
  add_check(app, status);
  add_why(app, status);
  add_play(app);
  add_explore(app);
  for (const Command& command : Registration<Command>::all()) command.add(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) refuse_unknown_command(app);
    return app.exit(error) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
  }
  if (!app.get_subcommands().empty()) return status;
  std::cerr << app.help();
  return ExitStatus::BadInput;
}

}  // namespace
}  // namespace agley::cli

int main(int argc, char** argv) {
  using agley::cli::ExitStatus;
  ExitStatus status = ExitStatus::BadInput;
  try {
    status = agley::cli::run_command_line(argc, argv);
  } catch (const agley::pddl::InputError& error) {
    agley::cli::print_diagnostics(error.diagnostics());
  } catch (const agley::world::UnsettledAxioms& error) {
    agley::cli::print_diagnostics({{.place = error.place, .message = error.what()}});
  } catch (const agley::world::Refusal& error) {
    std::cerr << (error.place.source ? "" : "agley: ")
              << agley::pddl::render({.place = error.place, .message = error.what()}) << '\n';
  } catch (const std::runtime_error& error) {
    std::cerr << "agley: error: " << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "agley: internal error: " << error.what() << '\n';
    status = ExitStatus::InternalError;
  }
  return static_cast<int>(status);
}
