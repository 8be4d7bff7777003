#include "planner/play/committed_story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "planner/pddl/characters.hpp"
#include "planner/play/rehearsal.hpp"
#include "planner/play/saves/fit.hpp"
#include "planner/search/planner.hpp"

namespace agley::play {
namespace {

// Its whole key, and its fields.
std::optional<std::pair<std::string, std::vector<std::string>>> story_note(const Notes& notes) {
  const std::string prefix(kStoryNotes);
  const auto found = notes.with_prefix(prefix);
  if (found.empty()) return std::nullopt;
  return std::pair(prefix + found.front().first, split_note(found.front().second));
}

}  // namespace

void keep_story(Notes& notes, std::int64_t number, std::span<const std::string> steps, const std::string& ending) {
  forget_story(notes);
  std::vector<std::string> fields{std::string(kStoryEnding) + ending};
  fields.insert(fields.end(), steps.begin(), steps.end());
  notes.set(fmt::format("{}{}", kStoryNotes, number), join_note(fields));
}

void forget_story(Notes& notes) {
  if (const auto note = story_note(notes)) notes.erase(note->first);
}

void follow_story(TurnTransaction& turn) {
  auto note = story_note(turn.notes());
  if (!note) return;
  std::vector<std::string>& fields = note->second;
  for (const PerformedStep& step : turn.performed()) {
    const std::string text = turn.symbols().text(step.action);
    const auto told = std::find_if(fields.begin() + 1, fields.end(),
                                   [&](const std::string& field) { return pddl::same_name(field, text); });
    if (told != fields.end()) fields.erase(told);
  }
  turn.notes().set(note->first, join_note(fields));
}

bool is_story_stale(const TurnTransaction& game) {
  const auto note = story_note(game.notes());
  if (!note || note->second.size() == 1) return false;
  std::vector<world::Action> steps;
  for (const std::string& text : std::span(note->second).subspan(1)) {
    const std::optional<world::Action> step = read_saved_action(game.symbols(), text);
    if (!step) return true;
    steps.push_back(*step);
  }
  const std::string& first = note->second.front();
  const auto ending = first.size() > kStoryEnding.size()
                          ? read_saved_condition(game.description(), first.substr(kStoryEnding.size()))
                          : std::nullopt;
  const pddl::Formula end = ending.value_or(pddl::Formula{});
  if (search::reaches(game.now(), steps, end)) return false;
  // The story may count on what a system has yet to do.
  if (!Rehearsal::is_needed(game)) return true;
  Rehearsal rehearsal(game);
  return !rehearsal.take_all(steps) || !rehearsal.now().holds(end);
}

}  // namespace agley::play
