#include "planner/play/saves/missing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "planner/pddl/keywords.hpp"
#include "planner/play/rules/player_goal.hpp"

namespace agley::play {
namespace {

std::string advice_on(const MissingNames& missing) {
  constexpr std::size_t kMostNamed = 5;
  std::vector<std::string> uses;
  for (const auto& [name, use] : missing) {
    if (uses.size() < kMostNamed) uses.push_back(fmt::format(R"("{}", in {})", name, use));
  }
  if (missing.size() > kMostNamed) uses.push_back(fmt::format("and {} more", missing.size() - kMostNamed));
  return fmt::format(
      R"(the save depends on what its world no longer has, or now declares otherwise: {}. Nothing was changed. In world.json, )"
      R"(add "renamed": {{"{}": "NEW-NAME"}}, or give false for a name that saves may do without)",
      fmt::join(uses, "; "), missing.begin()->first);
}

bool is_a_name(NameKind kind, std::string_view word) {
  if (word.empty() || word.starts_with('?') || word.find_first_not_of("-.0123456789") == std::string_view::npos) {
    return false;
  }
  if (kind != NameKind::Head) return word != pddl::kNoValue;
  return !pddl::keyword_kind(word) && word != pddl::kSum && word != pddl::kDefined && word != pddl::kBelieves;
}

}  // namespace

IncompatibleSave::IncompatibleSave(const MissingNames& missing) : std::runtime_error(advice_on(missing)) {
  std::ranges::copy(std::views::keys(missing), std::back_inserter(names));
}

bool is_missing(const LoadedWorld& loaded, const pddl::Description& description, NameKind kind, std::string_view word) {
  return is_a_name(kind, word) && find_declared(description, loaded.rules, kind, word) == nullptr;
}

void MissingNameFinder::add_misfit_object(const std::string& declaration) {
  const std::string name = declaration.substr(0, declaration.find(' '));
  const std::string type = declaration.substr(declaration.rfind(' ') + 1);
  misfit_objects_.insert(name);
  if (loaded_.renames.is_retired(name) || loaded_.renames.is_retired(type)) return;
  found_.emplace(description_.types.find(type) ? name : type, declaration);
}

void MissingNameFinder::add_misfit_fact(const std::string& fact) {
  add(fact, [&](const NameMap& visit) { map_names(fact, visit); }, true);
}

void MissingNameFinder::add_lost_fact(const std::string& fact) {
  add(fact, [&](const NameMap& visit) { map_names(fact, visit); }, false);
}

void MissingNameFinder::add_notes(const Names& notes) {
  for (const std::string& note : notes) {
    const std::vector<std::string> parts = split_note(note);
    const std::string& key = parts.front();
    if (key == kGoalNote)
      add("the player's goal", [&](const NameMap& visit) { map_names(parts.back(), visit); }, false);
    const System* owner = loaded_.systems.owner_of_note(key);
    for (const std::string& field : std::span(parts).subspan(1)) {
      if (owner == nullptr || !owner->is_vital_field(key, field)) continue;
      add("the note " + key, [&](const NameMap& visit) { owner->map_note_field(key, field, visit); }, false);
    }
  }
}

void MissingNameFinder::add(const std::string& text, const std::function<void(const NameMap&)>& read, bool is_misfit) {
  std::vector<std::string> names;
  std::vector<std::string> missing;
  read([&](NameKind kind, std::string_view word) {
    if (is_a_name(kind, word)) names.emplace_back(word);
    if (is_missing(loaded_, description_, kind, word)) missing.emplace_back(word);
    return std::string();
  });
  const auto is_accounted_for = [&](const std::string& name) {
    return loaded_.renames.is_retired(name) || misfit_objects_.contains(name);
  };
  if (is_misfit && std::ranges::any_of(names, is_accounted_for)) return;
  if (is_misfit && missing.empty() && !names.empty()) missing.push_back(names.front());
  for (const std::string& name : missing) {
    if (!is_accounted_for(name)) found_.emplace(name, text);
  }
}

}  // namespace agley::play
