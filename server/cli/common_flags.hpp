// The arguments that several subcommands take.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdint>
#include <string>

#include "planner/text/language.hpp"
#include "server/cli/examples.hpp"

namespace agley::cli {

inline constexpr std::int64_t kLargestSeed = (std::int64_t{1} << 53U) - 1;
inline constexpr std::int64_t kMostNodes = 1'000'000'000'000;
inline constexpr std::int64_t kMostMilliseconds = 1'000'000'000;

// Reads a float, so that `1e6` will do.
template <typename Count>
CLI::Option& add_count(CLI::App& command, const std::string& flag, const std::string& help, Count& count,
                       std::int64_t most, std::int64_t least = 1) {
  const auto take = [flag, least, most, &count](double number) {
    if (number < static_cast<double>(least) || number > static_cast<double>(most) || number != std::floor(number)) {
      throw CLI::ValidationError(fmt::format("{} must be a whole number from {} to {}", flag, least, most));
    }
    count = static_cast<Count>(number);
  };
  return *command.add_option_function<double>(flag, take, help)->type_name("N")->default_str(std::to_string(count));
}

inline void add_budget_flags(CLI::App& command, std::int64_t& max_nodes, std::int64_t& max_ms) {
  add_count(command, "--max-nodes", "Give up after this many nodes", max_nodes, kMostNodes);
  add_count(command, "--max-ms", "Give up after this many milliseconds", max_ms, kMostMilliseconds);
}

inline CLI::Option& add_language_flag(CLI::App& command, std::string& language) {
  const auto take = [&language](const std::string& given) {
    const std::optional<std::string> tag = text::canonical_tag(given);
    if (!tag) throw CLI::ValidationError("--language must be a language tag, such as de or pt-BR");
    language = *tag;
  };
  return *command
              .add_option_function<std::string>("--language", take, "Use the world's translation into this language")
              ->type_name("TAG");
}

inline void add_world_path(CLI::App& command, std::string& world) {
  command.add_option("world", world, "A world's folder, or an example's name")
      ->transform(path_or_example)
      ->type_name("PATH")
      ->required();
}

inline void add_problem_paths(CLI::App& command, std::string& domain, std::string& problem) {
  command.add_option("domain", domain, "A PDDL domain, a world's folder or an example's name")
      ->transform(path_or_example)
      ->type_name("PATH")
      ->required();
  command.add_option("problem", problem, "A PDDL problem for that domain")->type_name("FILE");
}

}  // namespace agley::cli
