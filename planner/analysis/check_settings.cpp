// Settings that an author wrote, but that have no effect.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "planner/analysis/check_context.hpp"
#include "planner/pddl/suggest.hpp"
#include "planner/play/characters.hpp"

namespace agley::analysis {
namespace {

// Only one slip counts as near, since a folder may hold other files: theft.json is two from text.json. Two letters that
// changed places are one slip, and so is the extension that an editor adds unseen.
bool is_slip_for(const std::filesystem::path& file, std::string_view known) {
  const std::string name = file.filename().string();
  if (name.ends_with('~')) return false;  // an editor's backup
  if (file.stem() == known && (file.extension() == ".txt" || file.extension() == ".json")) return true;
  return pddl::within_edits(name, known, std::ranges::is_permutation(name, known) ? 2 : 1);
}

// A pattern does not keep the names of its free variables.
void name_variables(const pddl::Formula& pattern, Scope& scope) {
  while (pattern.kind == pddl::Kind::Variable && scope.size() <= pattern.index) {
    const auto slot = static_cast<std::uint32_t>(scope.size());
    scope.push_back({.name = slot == 0 ? "?self" : fmt::format("?x{}", slot), .slot = slot});
  }
  for (const pddl::Formula& part : pattern.parts) name_variables(part, scope);
}

pddl::Place place_of_setting(const std::filesystem::path& folder, std::string_view key) {
  if (folder.empty()) return {};
  const auto source = pddl::read_source(folder / "world.json");
  const std::size_t offset = source->text.find(fmt::format(R"("{}")", key));
  return {source, offset == std::string::npos ? 0 : static_cast<std::uint32_t>(offset)};
}

void warn_of_idle_patterns(CheckContext& context, std::string_view key, std::span<const story::GoalPattern> patterns) {
  const pddl::Description& description = context.description();
  std::optional<pddl::Place> place;
  for (const story::GoalPattern& pattern : patterns) {
    if (context.reachability.can_be_held(pattern)) continue;
    if (!place) place = place_of_setting(context.folder, key);
    Scope scope;
    name_variables(pattern.goal, scope);
    const std::string who = pattern.character ? description.objects[*pattern.character].name
                                              : "any " + description.types[pattern.type].name;
    context.warn(*place, fmt::format(R"({} in "{}" matches no intention that {} can ever hold)",
                                     description.show(pattern.goal, scope), key, who));
  }
}

}  // namespace

// The loader warns of this only where types and static facts show it.
void check_player_acts(CheckContext& context) {
  const GlobalTask* global_task = context.reachability.global_task();
  const world::ObjectId player = context.loaded.story.player;
  if (context.folder.empty() || global_task == nullptr || !play::may_act(context.loaded.world.start(), player)) return;
  const auto is_players = [&](const task::Rule& action) { return action.involves(player); };
  if (std::ranges::any_of(global_task->grounding().task().actions(), is_players)) return;
  context.warn(place_of_setting(context.folder, "player"),
               fmt::format(R"("{}" can never act: no action that can run has it among its :agents)",
                           context.description().objects[player].name));
}

void check_witness_is_given(CheckContext& context) {
  const auto has_observers = [](const pddl::Schema& action) { return action.observers.has_value(); };
  if (!context.description().witness || context.loaded.story.witness ||
      std::ranges::any_of(context.description().actions, has_observers))
    return;
  context.warn(place_of_setting(context.folder, "knowledge"), R"(there is no "witness", so everyone sees every step)");
}

void check_file_names(CheckContext& context) {
  if (context.folder.empty()) return;
  std::error_code unreadable;
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(context.folder, unreadable), {});
  for (const std::filesystem::path& file : files) {
    for (const std::string& known : context.loaded.systems.world_files()) {
      if (!is_slip_for(file, known)) continue;
      if (std::filesystem::equivalent(file, context.folder / known, unreadable)) continue;
      context.warn({std::make_shared<pddl::Source>(pddl::Source{file.string(), ""})},
                   fmt::format(R"(this file is not read; did you mean "{}"?)", known));
    }
  }
}

void check_goal_patterns(CheckContext& context) {
  warn_of_idle_patterns(context, "priorities", context.loaded.story.believability.priorities);
  warn_of_idle_patterns(context, "avoid", context.loaded.story.direction.avoid);
}

}  // namespace agley::analysis
