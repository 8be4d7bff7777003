#include "server/cli/common.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include "planner/advice/wording.hpp"

namespace agley::cli {
namespace {

// `serve` takes a folder of worlds, so people try one with the other commands.
void refuse_folder_of_worlds(const std::filesystem::path& folder) {
  std::error_code unreadable;
  const auto is_world = [&](const std::filesystem::path& path) {
    return std::filesystem::exists(path / "world.json", unreadable) ||
           std::filesystem::exists(path / "domain.pddl", unreadable);
  };
  if (is_world(folder)) return;
  std::vector<std::string> worlds;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (is_world(entry.path())) worlds.push_back(entry.path().string());
  }
  if (worlds.empty()) return;
  std::ranges::sort(worlds);
  throw pddl::InputError({}, fmt::format(R"("{}" is not a world, but holds {}; give one world's folder)",
                                         folder.string(), advice::listed(worlds)));
}

}  // namespace

game::LoadedWorld load_problem(const std::string& domain, const std::string& problem, pddl::Diagnostics& warnings) {
  std::error_code unreadable;
  if (std::filesystem::is_directory(domain, unreadable) && problem.empty()) {
    refuse_folder_of_worlds(domain);
    return game::load_world(domain, warnings);
  }

  const auto source = pddl::read_source(domain);
  if (problem.empty()) throw std::runtime_error("give a problem file after the domain, or else a world's folder alone");
  return {.world = world::World(pddl::read_description(source, pddl::read_source(problem), warnings))};
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write to standard output");
  }
}

}  // namespace agley::cli
