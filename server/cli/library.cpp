// `agley library`: prints the rules that a world can include, to read or to copy.
#include "planner/pddl/library.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>
#include <stdexcept>

#include "planner/pddl/diagnostic_sink.hpp"
#include "server/cli/commands.hpp"

namespace agley::cli {
namespace {

struct LibraryArguments {
  std::string name;
  bool text = false;
};

// Each file begins with a line of comment that says what it is for.
std::string list_of_library() {
  std::string list;
  for (const std::string& name : pddl::library_names()) {
    const std::string& rules = pddl::library_rules(name)->text;
    const std::size_t start = rules.find_first_not_of("; ");
    list += fmt::format("{:<13}{}\n", name, rules.substr(start, rules.find_first_of("\r\n") - start));
  }
  return list;
}

std::string part_of_library(const LibraryArguments& arguments) {
  const auto source = arguments.text ? pddl::library_text(arguments.name) : pddl::library_rules(arguments.name);
  if (!source) throw std::runtime_error(pddl::unknown("part of the library", arguments.name, pddl::library_names()));
  return source->text;
}

}  // namespace

void add_library(CLI::App& app) {
  const auto arguments = std::make_shared<LibraryArguments>();
  CLI::App& command = *app.add_subcommand("library", "List the rules that a world can include, or print some");
  CLI::Option* name = command.add_option("name", arguments->name, "The rules to print")->type_name("NAME");
  command.add_flag("--text", arguments->text, "Print their text instead")->needs(name);
  command.callback(
      [arguments] { print_result(arguments->name.empty() ? list_of_library() : part_of_library(*arguments)); });
}

}  // namespace agley::cli
