#include "planner/play/world_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <type_traits>

#include "planner/pddl/reader.hpp"
#include "planner/play/appeal.hpp"
#include "planner/play/characters.hpp"
#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/play/included_text.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/saves/digest.hpp"
#include "planner/play/saves/fit.hpp"
#include "planner/play/story_settings.hpp"
#include "planner/play/strings.hpp"
#include "planner/play/turn_transaction.hpp"
#include "planner/story/thwart.hpp"

namespace agley::play {
namespace {

// Runs one stage of loading, and keeps its errors so that the stages that do not need it can go on.
template <typename Stage>
std::optional<std::invoke_result_t<Stage>> attempt(pddl::Diagnostics& found, Stage stage) {
  try {
    return stage();
  } catch (const pddl::InputError& error) {
    found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
    return std::nullopt;
  }
}

// Gives back the description, unless there are errors.
pddl::Description* read_pddl(const std::filesystem::path& folder, pddl::Description& description,
                             pddl::Diagnostics& found) {
  const auto domain = attempt(found, [&] { return pddl::read_source(folder / "domain.pddl"); });
  const auto problem = attempt(found, [&] { return pddl::read_source(folder / "problem.pddl"); });
  if (!domain || !problem) return nullptr;
  const auto read = [&] {
    pddl::read_description_into(description, *domain, *problem, found, pddl::Strictness::Strict);
    return &description;
  };
  return attempt(found, read).value_or(nullptr);
}

// The last part of the path, also for "." and "domains/goblin/".
std::string folder_name(const std::filesystem::path& folder) {
  const std::filesystem::path whole = std::filesystem::absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

// File by file in a fixed order, and within a file from top to bottom.
void sort_by_place(std::span<pddl::Diagnostic> found) {
  std::ranges::stable_sort(found, {}, [](const pddl::Diagnostic& each) {
    const std::string_view file = each.place.source ? std::string_view(each.place.source->name) : "";
    return std::tuple(!file.ends_with(".pddl"), !file.ends_with("world.json"), file, each.place.offset);
  });
}

void throw_if_errors(pddl::Diagnostics& found) {
  sort_by_place(found);
  const bool failed = std::ranges::find(found, pddl::Severity::Error, &pddl::Diagnostic::severity) != found.end();
  if (failed) throw pddl::InputError(std::move(found));
}

void warn_of_gaps(const LoadedWorld& loaded, const json::Value& settings, const json::Value& text) {
  const world::Situation start = loaded.world.start();
  const world::ObjectId player = loaded.story.player;
  if (!may_act(start, player)) {
    settings["player"].warn(fmt::format(R"("{}" can never act: no action that can run has it among its :agents)",
                                        start.symbols->text(player)));
  }
  if (!text) return;
  const std::vector<std::string> missing = loaded.narrator.missing(start);
  if (!missing.empty()) text.warn(fmt::format("there is no text for {}", fmt::join(missing, ", ")));
}

void check_start(LoadedWorld& loaded, const json::Value& rules) {
  const Names no_notes;
  const Status status = outcome_in(loaded, loaded.world.start(), Notes(no_notes)).status;
  if (status == Status::Won && !rules["goal"] && loaded.rules.chapters.empty()) {
    loaded.rules.goal.reset();  // the player intends only to keep what they have, and that is no way to win
  } else if (status != Status::Playing) {
    rules.warn(fmt::format(R"(the game's status is "{}" before the first step)",
                           kStatusNames.at(static_cast<std::size_t>(status))));
  }
}

// `files` has one for each system.
void read_systems(Systems& systems, const std::deque<json::File>& files, const LoadContext& context) {
  for (std::size_t index = 0; index < files.size(); ++index) {
    System& system = *systems.all()[index];
    if (system.read(context, files[index].root())) systems.use(system);
  }
}

void declare_systems(const Systems& systems, const std::deque<json::File>& files, pddl::Description& description) {
  std::multimap<int, std::size_t> order;
  for (std::size_t index = 0; index < files.size(); ++index) {
    order.emplace(systems.all()[index]->declaration_order(), index);
  }
  for (const auto& [rank, index] : order) systems.all()[index]->declare(description, files[index].root());
}

bool holds_a_world(const std::filesystem::path& folder) {
  std::error_code failure;
  return std::filesystem::exists(folder / "world.json", failure) ||
         std::filesystem::exists(folder / "domain.pddl", failure);
}

// `serve --worlds` takes such a folder, so it is easily given where one world is meant.
void refuse_folder_of_worlds(const std::filesystem::path& folder) {
  constexpr std::size_t kMostNamed = 5;
  if (holds_a_world(folder)) return;
  std::error_code failure;
  std::vector<std::string> worlds;
  for (const auto& inner : std::filesystem::directory_iterator(folder, failure)) {
    if (holds_a_world(inner.path())) worlds.push_back(inner.path().string());
  }
  if (worlds.empty()) return;
  std::ranges::sort(worlds);
  worlds.resize(std::min(worlds.size(), kMostNamed));
  throw pddl::InputError({}, fmt::format(R"("{}" is a folder of worlds; name one of them, such as "{}")",
                                         folder.string(), fmt::join(worlds, R"(" or ")")));
}

// Without a deadline for working out the start, it stops once the files are read into `draft`.
std::optional<LoadedWorld> load_stages(const std::filesystem::path& folder, WorldDraft& draft,
                                       const world::Deadline* deadline) {
  std::error_code failure;
  if (!std::filesystem::is_directory(folder, failure)) {
    throw pddl::InputError({}, fmt::format(R"("{}" is not a folder; a world is a folder that holds domain.pddl, )"
                                           "problem.pddl and world.json",
                                           folder.string()));
  }
  refuse_folder_of_worlds(folder);
  pddl::Diagnostics& found = draft.diagnostics;
  const json::File settings(folder / "world.json", json::Presence::Required, found);
  if (!check_format(settings.root())) throw_if_errors(found);
  const json::File text(folder / "text.json", json::Presence::Optional, found);
  const json::File rules(folder / "game.json", json::Presence::Optional, found);
  const json::File triggers(folder / "triggers.json", json::Presence::Optional, found);
  const json::File timetable(folder / "schedule.json", json::Presence::Optional, found);
  Systems systems;
  std::deque<json::File> files;
  for (const auto& system : systems.all()) {
    files.emplace_back(folder / (system->name() + ".json"), json::Presence::Optional, found);
  }

  pddl::Description* const description = read_pddl(folder, draft.description, found);
  const LiveSettings live = read_live_settings(settings.root()["live"]);
  const AppealWeights appeal = read_appeal_weights(settings.root()["appeal"]);
  const BeliefSettings beliefs = read_belief_settings(settings.root()["believability"]);
  const std::string language = read_own_language(settings.root()["language"]);
  if (description == nullptr) {
    read_story_settings(nullptr, settings.root());
    throw_if_errors(found);
  }

  // With a player, a spoiled plan is an ending, so the reader's warning of a missing goal does not apply.
  std::erase_if(found, [&](const pddl::Diagnostic& each) {
    const pddl::Place& place = description->goal_place;
    return has_no_goal(*description) && each.severity == pddl::Severity::Warning && each.place.source == place.source &&
           each.place.offset == place.offset;
  });
  declare_systems(systems, files, *description);
  TurnClock clock = adopt_clock(*description);

  story::StorySettings story = read_story_settings(description, settings.root());
  description->belief_depth = beliefs.depth;
  if (beliefs.knowledge == Knowledge::Witnessed) description->witness = story.witness.value_or(pddl::Formula());

  pddl::Formula living = usual_living(*description);
  // A system may add actions, which the files after it may name.
  read_systems(systems, files, {folder, *description, story, living, found});

  withhold_happenings(*description, settings.root()["withheld"]);
  Schedule schedule = read_schedule(*description, clock, timetable.root());

  const IncludedText included_text(*description, found);
  text::Narrator narrator(*description, included_text.before(text.root()));
  Rules game = read_rules(*description, story, living, rules.root());
  for (const Chapter& chapter : game.chapters) {
    description->interventions.push_back({.name = "chapter " + chapter.name, .effect = chapter.effect});
  }
  Script script = read_script(*description, story.player, triggers.root());
  Renames renames(*description, game, settings.root()["renamed"]);
  throw_if_errors(found);
  add_trigger_axioms(script, *description, story.player);
  std::vector<json::Value> roots = included_text.before(text.root());
  roots.insert(roots.end(), {settings.root(), rules.root(), triggers.root()});
  for (const json::File& file : files) roots.push_back(file.root());
  wind_clock(clock, *description, story.player, roots);
  if (deadline == nullptr) {
    draft.narrator = std::move(narrator);
    return std::nullopt;
  }
  std::optional<world::World> world = attempt(found, [&] { return world::World(std::move(*description), *deadline); });
  throw_if_errors(found);

  LoadedWorld loaded{folder_name(folder), std::move(*world), std::move(story), std::move(narrator), std::move(systems)};
  loaded.script = std::move(script);
  loaded.live = live;
  loaded.clock = clock;
  loaded.schedule = std::move(schedule);
  loaded.appeal = appeal;
  loaded.beliefs = beliefs;
  loaded.baseline = baseline_of(loaded.world);
  loaded.renames = std::move(renames);
  auto included = loaded.world.description().included;
  included.insert(included.end(), included_text.sources().begin(), included_text.sources().end());
  loaded.hash = digest_world(folder, loaded.systems.world_files(), included);
  loaded.rules = std::move(game);
  load_translations(loaded, folder, language, found);
  throw_if_errors(found);
  loaded.story.appeal = appeal_in(TurnTransaction(loaded, Snapshot(), loaded.world.start()));
  loaded.story.is_large = story::is_large(loaded.world.start(), loaded.story);
  check_start(loaded, rules.root());
  const std::size_t earlier = found.size();
  for (std::size_t index = 0; index < files.size(); ++index) {
    loaded.systems.all()[index]->warn(loaded, files[index].root(), settings.root());
  }
  sort_by_place(std::span(found).subspan(earlier));
  warn_of_gaps(loaded, settings.root(), text.root());
  return loaded;
}

}  // namespace

LoadedWorld load_world(const std::filesystem::path& folder, pddl::Diagnostics& warnings,
                       const world::Deadline& deadline) {
  WorldDraft draft;
  std::optional<LoadedWorld> loaded = load_stages(folder, draft, &deadline);
  warnings.insert(warnings.end(), draft.diagnostics.begin(), draft.diagnostics.end());
  return std::move(*loaded);
}

WorldDraft read_world(const std::filesystem::path& folder) {
  WorldDraft draft;
  try {
    load_stages(folder, draft, nullptr);
  } catch (const pddl::InputError& error) {
    draft.diagnostics = error.diagnostics();
  }
  return draft;
}

}  // namespace agley::play
