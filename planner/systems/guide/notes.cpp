#include "planner/systems/guide/notes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <functional>

#include "planner/systems/guide/lines.hpp"

namespace agley::guide {
namespace {

// A list is kept in the notes KEY.0, KEY.1 and so on, so that none is too long for a save, and a change to a long list
// logs only a part of it.
constexpr std::size_t kItemsInAGuideNote = 50;
constexpr char kGuideNoteSeparator = ';';  // no name has one

std::string part_key(const std::string& key, std::size_t part) { return key + '.' + std::to_string(part); }

std::vector<std::string> noted_items(const TurnTransaction& game, const std::string& key) {
  std::vector<std::string> items;
  for (std::size_t part = 0; const auto note = game.notes().find(part_key(key, part)); ++part) {
    for (std::size_t start = 0; start < note->size();) {
      const std::size_t end = std::min(note->find(kGuideNoteSeparator, start), note->size());
      items.push_back(note->substr(start, end - start));
      start = end + 1;
    }
  }
  return items;
}

void note_items(TurnTransaction& turn, const std::string& key, const auto& items, const auto& text_of) {
  std::size_t part = 0;
  for (auto item = items.begin(); item != items.end(); ++part) {
    std::string note = text_of(*item++);
    for (std::size_t count = 1; count < kItemsInAGuideNote && item != items.end(); ++count) {
      note.append(1, kGuideNoteSeparator).append(text_of(*item++));
    }
    turn.notes().set(part_key(key, part), std::move(note));
  }
  for (; turn.notes().find(part_key(key, part)); ++part) turn.notes().erase(part_key(key, part));
}

template <typename Ids>
Ids noted_ids(const TurnTransaction& game, const std::string& key, const auto& table) {
  Ids ids;
  for (const std::string& name : noted_items(game, key)) {
    if (const auto id = table.find(name)) ids.insert(ids.end(), *id);
  }
  return ids;
}

void note_ids(TurnTransaction& turn, const std::string& key, const auto& ids, const auto& table) {
  note_items(turn, key, ids, [&](std::uint32_t id) { return table[id].name; });
}

void note_unless_empty(TurnTransaction& turn, const std::string& key, std::string value) {
  value.empty() ? turn.notes().erase(key) : turn.notes().set(key, std::move(value));
}

template <typename Enum>
std::optional<Enum> noted_word(const TurnTransaction& game, const std::string& key,
                               std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, game.notes().find(key).value_or(""));
  return found == words.end() ? std::nullopt : std::optional(static_cast<Enum>(found - words.begin()));
}

void note_word(TurnTransaction& turn, const std::string& key, auto value, std::span<const std::string_view> words) {
  turn.notes().set(key, std::string(words[static_cast<std::size_t>(value)]));
}

// The note under the key itself says that the session has a list of its own, which may be empty.
std::optional<Policy> noted_lines(const TurnTransaction& game, const std::string& key, Lines kind) {
  if (!game.notes().find(key)) return std::nullopt;
  Policy policy;
  for (const std::string& line : noted_items(game, key)) read_lines(config_of(game.loaded()), line, kind, policy);
  return policy;
}

// A typed line may hold any character, so each has a note of its own.
std::vector<std::string> noted_typing(const TurnTransaction& game, const std::string& key) {
  std::vector<std::string> lines;
  while (const auto line = game.notes().find(part_key(key + ".typed", lines.size()))) lines.push_back(*line);
  return lines;
}

void note_typing(TurnTransaction& turn, const std::string& key, std::span<const std::string> lines) {
  const std::size_t earlier = noted_typing(turn, key).size();
  for (std::size_t line = 0; line < std::max(earlier, lines.size()); ++line) {
    const std::string own_key = part_key(key + ".typed", line);
    line < lines.size() ? turn.notes().set(own_key, lines[line]) : turn.notes().erase(own_key);
  }
}

void note_lines(TurnTransaction& turn, const std::string& key, const auto& items, std::span<const std::string> typed) {
  turn.notes().set(key, "own");
  note_typing(turn, key, typed);
  note_items(turn, key, items, [&](const auto& item) { return line_of(config_of(turn.loaded()), item); });
}

PatternTexts noted_patterns(const TurnTransaction& game, const std::string& key) {
  const std::vector<std::string> texts = noted_items(game, key);
  return {texts.begin(), texts.end()};
}

// The steps that a norm is about come between its first word and its deadline or sanction.
std::string map_norm(const std::string& norm, const play::NameMap& map) {
  const std::size_t start = norm.find(' ') + 1;
  const std::size_t close = norm.compare(start, 1, "(") == 0 ? norm.find(')') : start;
  const std::size_t end = std::min({norm.find(" within ", close), norm.find(" else ", close), norm.size()});
  return norm.substr(0, start) + map_step_pattern(norm.substr(start, end - start), map) + norm.substr(end);
}

bool lists_actions(const std::string& key) {
  return key.starts_with("guide.taken.") || key.starts_with("guide.obeyed.") || key.starts_with("guide.met.");
}

bool lists_norms(const std::string& key) {
  return key.starts_with("guide.norms.") && !key.starts_with("guide.norms.typed");
}

bool leads_to_a_leaf(const Tree& tree, std::span<const PlanId> path) {
  std::span<const GoalId> posted(&Tree::kRoot, 1);
  for (const PlanId plan : path) {
    if (std::ranges::count(posted, tree.plans[plan].goal) == 0) return false;
    posted = tree.plans[plan].subgoals;
  }
  return posted.empty();
}

}  // namespace

GuideState recall_state(const TurnTransaction& game) {
  const GuideConfig& config = config_of(game.loaded());
  GuideState state{.phase = noted_word<Phase>(game, "guide.status", kPhaseNames).value_or(Phase::Guiding),
                   .path = noted_ids<std::vector<PlanId>>(game, "guide.path", config.tree.plans),
                   .failed = noted_ids<std::set<PlanId>>(game, "guide.failed", config.tree.plans),
                   .gave_up = game.notes().find("guide.gave_up").has_value(),
                   .taken = noted_ids<std::set<pddl::SchemaId>>(game, "guide.taken", config.actions),
                   .obeyed = noted_patterns(game, "guide.obeyed"),
                   .met = noted_patterns(game, "guide.met")};
  const std::string steps = game.notes().find("guide.steps").value_or("");
  std::from_chars(steps.data(), steps.data() + steps.size(), state.steps);
  if (config.tree.goals.size() == 0) state.phase = Phase::Guiding;
  if (state.phase != Phase::Guiding || !leads_to_a_leaf(config.tree, state.path)) state.path.clear();
  return state;
}

void note_state(TurnTransaction& turn, const GuideState& state) {
  const GuideConfig& config = config_of(turn.loaded());
  note_word(turn, "guide.status", state.phase, kPhaseNames);
  note_ids(turn, "guide.path", state.path, config.tree.plans);
  note_ids(turn, "guide.failed", state.failed, config.tree.plans);
  note_unless_empty(turn, "guide.gave_up", state.gave_up ? "true" : "");
  note_ids(turn, "guide.taken", state.taken, config.actions);
  note_items(turn, "guide.obeyed", state.obeyed, std::identity());
  note_items(turn, "guide.met", state.met, std::identity());
  note_unless_empty(turn, "guide.steps", state.steps > 0 ? std::to_string(state.steps) : "");
}

PolicyEdit recall_policy_edit(const TurnTransaction& game) {
  PolicyEdit edit{.chooser = noted_word<Chooser>(game, "guide.chooser", kChooserNames),
                  .voice = noted_word<Voice>(game, "guide.voice", kVoiceNames)};
  if (auto own = noted_lines(game, "guide.preferences", Lines::Preferences)) edit.preferences = own->preferences;
  if (auto own = noted_lines(game, "guide.norms", Lines::Norms)) edit.norms = own->norms;
  return edit;
}

void note_policy_edit(TurnTransaction& turn, const PolicyEdit& edit) {
  if (edit.preferences) note_lines(turn, "guide.preferences", *edit.preferences, edit.typed.preferences);
  if (edit.norms) note_lines(turn, "guide.norms", *edit.norms, edit.typed.norms);
  if (edit.chooser) note_word(turn, "guide.chooser", *edit.chooser, kChooserNames);
  if (edit.voice) note_word(turn, "guide.voice", *edit.voice, kVoiceNames);
}

TypedLines recall_typed_lines(const TurnTransaction& game) {
  const auto own_or = [&](const std::string& key, const std::vector<std::string>& worlds) {
    return game.notes().find(key) ? noted_typing(game, key) : worlds;
  };
  const TypedLines& file = config_of(game.loaded()).typed;
  return {own_or("guide.preferences", file.preferences), own_or("guide.norms", file.norms)};
}

bool names_actions(const std::string& key) { return lists_actions(key) || lists_norms(key); }

std::string map_noted_actions(const std::string& key, const std::string& field, const play::NameMap& map) {
  if (!names_actions(key)) return field;
  std::vector<std::string> items;
  boost::algorithm::split(items, field, [](char letter) { return letter == kGuideNoteSeparator; });
  for (std::string& item : items) item = lists_norms(key) ? map_norm(item, map) : map_step_pattern(item, map);
  return fmt::to_string(fmt::join(items, ";"));
}

}  // namespace agley::guide
