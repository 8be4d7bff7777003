#include "planner/play/direction_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <type_traits>
#include <vector>

namespace agley::play {
namespace {

using story::Direction;

// A key whose value is kept as a number. An imported save may hold any, so it is brought within the bounds.
struct DirectionKey {
  const char* note = nullptr;
  double least = 0;
  double most = 1;
  double (*get)(const Direction&) = nullptr;
  void (*set)(Direction&, double) = nullptr;
};

template <auto Member>
constexpr DirectionKey direction_key(const char* note, double least = 0, double most = 1) {
  return {note, least, most, [](const Direction& direction) { return static_cast<double>(direction.*Member); },
          [](Direction& direction, double value) {
            direction.*Member = static_cast<std::remove_reference_t<decltype(direction.*Member)>>(value);
          }};
}

constexpr std::array kDirectionKeys{
    direction_key<&Direction::plan_share>("direction.plan_share"),
    direction_key<&Direction::max_steps_each>("direction.max_steps_each", 1, story::kLoosestPace),
    direction_key<&Direction::max_cast>("direction.max_cast", 1, story::kLoosestPace),
    direction_key<&Direction::first>("direction.first"),
    direction_key<&Direction::ambient>("direction.ambient"),
    direction_key<&Direction::thwart>("direction.thwart"),
    direction_key<&Direction::variety>("direction.variety"),
    direction_key<&Direction::fair>("direction.fair"),
    direction_key<&Direction::suspense>("direction.suspense"),
    DirectionKey{
        "direction.max_others_in_a_row", 1, story::kLoosestPace,
        [](const Direction& direction) { return static_cast<double>(direction.max_others_in_a_row.value_or(0)); },
        [](Direction& direction, double value) { direction.max_others_in_a_row = static_cast<std::uint32_t>(value); }}};

std::vector<story::GoalPattern> read_avoided(const pddl::Description& description, const std::string& note) {
  std::vector<story::GoalPattern> patterns;
  for (const std::string& item : split_note(note)) {
    const std::size_t space = item.find(' ');
    if (space == std::string::npos) continue;
    try {
      patterns.push_back(read_goal_pattern(description, item.substr(0, space), item.substr(space + 1)));
    } catch (const pddl::InputError&) {
      continue;  // it may fit again
    }
  }
  return patterns;
}

// PDDL with no comments, tabs or line breaks.
std::string on_one_line(std::string_view text) {
  std::string line;
  bool in_comment = false;
  for (const char letter : text) {
    in_comment = letter == ';' || (in_comment && letter != '\n');
    line += in_comment || static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return line;
}

}  // namespace

Direction direction_in(const LoadedWorld& loaded, const pddl::Description& description, const Notes& notes) {
  Direction direction = loaded.story.direction;
  for (const DirectionKey& key : kDirectionKeys) {
    const std::optional<std::string> note = notes.find(key.note);
    if (!note) continue;
    double value = 0;
    std::from_chars(note->data(), std::to_address(note->end()), value);
    key.set(direction, value > key.least ? std::min(value, key.most) : key.least);
  }
  if (const std::optional<std::string> note = notes.find(kAvoidNote))
    direction.avoid = read_avoided(description, *note);
  return direction;
}

void keep_direction(const LoadedWorld& loaded, const Direction& direction, Notes& notes) {
  for (const DirectionKey& key : kDirectionKeys) {
    const double value = key.get(direction);
    value == key.get(loaded.story.direction) ? notes.erase(key.note) : notes.set(key.note, fmt::format("{}", value));
  }
}

void keep_avoided(std::span<const AvoidedGoal> avoided, Notes& notes) {
  std::vector<std::string> fields;
  for (const AvoidedGoal& each : avoided) fields.push_back(on_one_line(each.character + ' ' + each.goal));
  notes.set(kAvoidNote, join_note(fields));
}

}  // namespace agley::play
