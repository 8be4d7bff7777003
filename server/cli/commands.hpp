// The subcommands of `agley`. Each has a file of its own, with one function that is declared here and called in
// main.cpp. A subcommand does its work in its CLI11 callback, and sets `status` unless it succeeded. If it throws
// pddl::InputError or std::runtime_error, main.cpp prints that and exits with BadInput.
#pragma once

#include <cstdint>
#include <string_view>

#include "planner/pddl/diagnostics.hpp"
#include "planner/registration.hpp"

namespace CLI {
class App;
}

namespace agley::cli {

enum class ExitStatus : std::uint8_t { Success = 0, NoStory = 1, BadInput = 2, InternalError = 3, UncleanStop = 4 };

// A system's subcommand is in its own folder, in a Registration<Command>.
struct Command {
  std::string_view name;
  void (*add)(CLI::App& app) = nullptr;
};

void add_backup(CLI::App& app);
void add_check(CLI::App& app, ExitStatus& status);
void add_explore(CLI::App& app);
void add_library(CLI::App& app);
void add_new(CLI::App& app);
void add_play(CLI::App& app);
void add_serve(CLI::App& app, ExitStatus& status);
void add_solve(CLI::App& app, ExitStatus& status);
void add_why(CLI::App& app, ExitStatus& status);

// To standard output. Throws std::runtime_error if that fails.
void print_result(std::string_view text);

// To standard error.
void print_diagnostics(const pddl::Diagnostics& diagnostics);

}  // namespace agley::cli
