#include "server/cli/common.hpp"

#include <filesystem>
#include <stdexcept>

namespace agley::cli {

bool is_sabre_problem(const std::string& domain, const std::string& problem) {
  std::error_code unreadable;
  if (!problem.empty() || domain.ends_with(".pddl") || std::filesystem::is_directory(domain, unreadable)) return false;
  // A pipe can be read only once.
  if (!std::filesystem::is_regular_file(domain, unreadable)) return true;
  const std::string text = pddl::read_source(domain)->text;
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string::npos && text[first] != '(' && text[first] != ';';
}

play::LoadedWorld load_problem(const std::string& domain, const std::string& problem, pddl::Diagnostics& warnings,
                               const world::Deadline& deadline) {
  std::error_code unreadable;
  if (std::filesystem::is_directory(domain, unreadable) && problem.empty())
    return play::load_world(domain, warnings, deadline);

  const auto source = pddl::read_source(domain);
  if (problem.empty()) throw std::runtime_error("give a problem file after the domain, or else a world's folder alone");
  return {.world = world::World(pddl::read_description(source, pddl::read_source(problem), warnings), deadline)};
}

}  // namespace agley::cli
