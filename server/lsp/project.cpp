#include "server/lsp/project.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "planner/pddl/syntax.hpp"
#include "server/lsp/reading.hpp"

namespace agley::lsp {
namespace {

struct Heading {
  bool is_domain = false;
  bool is_problem = false;
  std::string domain;  // its own name, or the one that a problem gives
};

// Only the start of a file is looked at, since it may be half written.
Heading heading_of(const Path& file) try {
  constexpr int kMostTokens = 200;
  const auto source = pddl::read_source(file);
  std::string_view rest = source->text;
  Heading heading;
  std::string_view previous;
  for (int count = 0; count < kMostTokens && heading.domain.empty(); ++count) {
    const std::string_view token = pddl::take_token(rest);
    if (previous == "(" && !heading.is_problem) {
      if (token.starts_with(':')) break;
      heading.is_domain = pddl::same_name(token, "domain");
      heading.is_problem = pddl::same_name(token, "problem");
    }
    if (heading.is_domain || pddl::same_name(token, ":domain")) heading.domain = pddl::name_key(pddl::take_token(rest));
    previous = token;
  }
  return heading;
} catch (const pddl::InputError&) {
  return {};
}

std::optional<Path> find_other_half(const Path& file, const Heading& own) {
  std::error_code unreadable;
  std::set<Path> neighbours;
  for (const auto& entry : std::filesystem::directory_iterator(file.parent_path(), unreadable)) {
    if (is_pddl(entry.path()) && entry.is_regular_file(unreadable)) neighbours.insert(entry.path());
  }
  const Path usual = file.parent_path() / (own.is_domain ? "problem.pddl" : "domain.pddl");
  std::vector<Path> candidates{usual};
  std::copy_n(neighbours.begin(), std::min(neighbours.size(), kMostNeighbours), std::back_inserter(candidates));
  for (const Path& candidate : candidates) {
    const Heading other = heading_of(candidate);
    const bool is_other_kind = own.is_domain ? other.is_problem : other.is_domain;
    if (is_other_kind && (other.domain == own.domain || own.domain.empty())) return candidate;
  }
  return std::nullopt;
}

Project loose_project(const Path& file) {
  const Heading heading = heading_of(file);
  const auto other = heading.is_domain || heading.is_problem ? find_other_half(file, heading) : std::nullopt;
  if (!other) return {heading.is_domain ? Project::Kind::Domain : Project::Kind::Fragment, file};
  return heading.is_domain ? Project{Project::Kind::Pair, file, *other} : Project{Project::Kind::Pair, *other, file};
}

bool reads_file(const Project& project, const Path& folder, const Path& file, const Texts& texts) {
  if (file == folder / "domain.pddl" || file == folder / "problem.pddl") return true;
  const auto reading = read_project(project, texts);
  return std::ranges::any_of(reading->draft.description.included,
                             [&](const auto& source) { return Path(source->name) == file; });
}

bool is_there(const Path& file) {
  std::error_code unreadable;
  return pddl::UnsavedFiles::find(file) || std::filesystem::is_regular_file(file, unreadable);
}

}  // namespace

Project find_project(const Path& file, const Texts& texts) {
  const pddl::UnsavedFiles unsaved(texts);
  for (Path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (!is_there(folder / "domain.pddl")) continue;
    const bool is_world = is_there(folder / "world.json");
    if (!is_pddl(file)) return is_world ? Project{Project::Kind::World, folder} : Project{};
    if (!is_there(folder / "problem.pddl")) continue;
    Project project = is_world ? Project{Project::Kind::World, folder}
                               : Project{Project::Kind::Pair, folder / "domain.pddl", folder / "problem.pddl"};
    if (reads_file(project, folder, file, texts)) return project;
  }
  return is_pddl(file) ? loose_project(file) : Project{};
}

}  // namespace agley::lsp
