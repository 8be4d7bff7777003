#include "planner/play/included_text.hpp"

#include <filesystem>

#include "planner/pddl/library.hpp"

namespace agley::play {

IncludedText::IncludedText(const pddl::Description& description, pddl::Diagnostics& found) {
  // The library's comes first wherever it is included, so that all of a world's own text overrides it.
  for (const auto& rules : description.included) {
    if (!pddl::is_from_library({rules})) continue;
    sources_.push_back(pddl::library_text(std::filesystem::path(rules->name).stem().string()));
  }
  for (const auto& rules : description.included) {
    const auto path = std::filesystem::path(rules->name).replace_extension(".text.json");
    if (pddl::is_from_library({rules}) || !pddl::source_exists(path)) continue;
    try {
      sources_.push_back(pddl::read_source(path));
    } catch (const pddl::InputError& error) {
      found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  for (const auto& source : sources_) files_.emplace_back(source, found);
}

std::vector<json::Value> IncludedText::before(const json::Value& text_json) const {
  std::vector<json::Value> roots;
  roots.reserve(files_.size() + 1);
  for (const json::File& file : files_) roots.push_back(file.root());
  roots.push_back(text_json);
  return roots;
}

}  // namespace agley::play
