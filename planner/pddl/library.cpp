#include "planner/pddl/library.hpp"

#include <algorithm>
#include <map>

#include "planner/embedded.hpp"
#include "planner/pddl/description.hpp"

namespace agley::pddl {
namespace {

constexpr std::string_view kRulesEnding = ".pddl";

using LibrarySources = std::map<std::string, std::shared_ptr<const Source>>;

const LibrarySources& library_sources() {
  static const LibrarySources sources = [] {
    LibrarySources all;
    for (const auto& [file, text] : embedded::library()) {
      all.emplace(file, std::make_shared<const Source>(Source{"<library>/" + std::string(file), std::string(text)}));
    }
    return all;
  }();
  return sources;
}

std::shared_ptr<const Source> library_source(std::string_view name, std::string_view ending) {
  const auto found = library_sources().find(lower_case(name).append(ending));
  return found == library_sources().end() ? nullptr : found->second;
}

}  // namespace

std::vector<std::string> library_names() {
  std::vector<std::string> names;
  for (const auto& [file, text] : embedded::library()) {
    if (file.ends_with(kRulesEnding)) names.emplace_back(file.substr(0, file.size() - kRulesEnding.size()));
  }
  return names;
}

std::shared_ptr<const Source> library_rules(std::string_view name) { return library_source(name, kRulesEnding); }

std::shared_ptr<const Source> library_text(std::string_view name) { return library_source(name, ".text.json"); }

bool is_from_library(const Place& place) {
  return std::ranges::any_of(library_sources(), [&](const auto& entry) { return entry.second == place.source; });
}

}  // namespace agley::pddl
