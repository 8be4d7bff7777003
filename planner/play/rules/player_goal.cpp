#include "planner/play/rules/player_goal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <vector>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/saves/fit.hpp"

namespace agley::play {
namespace {

// Its fields are the chapter's name, and its index in case the name is edited away.
constexpr const char* kChapterNote = "chapter";

std::optional<pddl::Formula> reported_goal(const pddl::Description& description, const Notes& notes) {
  const std::optional<std::string> note = notes.find(kGoalNote);
  if (!note) return std::nullopt;
  for (const std::string& form : split_note(*note)) {
    if (auto goal = read_saved_condition(description, form)) return goal;
  }
  return std::nullopt;
}

// It is tried now, while the request can be blamed and before a session keeps it.
std::string vetted_condition(const world::Situation& situation, const std::string& text, const char* pointer) {
  const auto where = [&] { return pointer; };
  const pddl::Formula condition = world::read_or_refuse(
      world::Refusal::Code::BadRequest, where, [&] { return pddl::read_condition(situation.description(), text); });
  world::read_or_refuse(world::Refusal::Code::TooLarge, where, [&] { return situation.holds(condition); });
  return situation.description().show(condition);
}

// Each part that names a removed object becomes the truth value that it has without it.
pddl::Formula without_removed(const world::Situation& situation, const pddl::Formula& condition) {
  using pddl::Kind;
  std::set<world::ObjectId> named;
  pddl::add_named_objects(condition, named);
  if (std::ranges::all_of(named, [&](world::ObjectId object) { return situation.symbols->exists(object); }))
    return condition;
  constexpr std::array kConnectives{Kind::Not, Kind::And, Kind::Or, Kind::Imply, Kind::Forall, Kind::Exists};
  if (std::ranges::count(kConnectives, condition.kind) == 0) return pddl::disjunction({});
  pddl::Formula left = condition.without_parts();
  for (const pddl::Formula& part : condition.parts) left.parts.push_back(without_removed(situation, part));
  const bool is_true = left.kind == Kind::Not && left.parts[0].kind == Kind::Or && left.parts[0].parts.empty();
  return is_true ? pddl::conjunction({}) : left;
}

void note_chapter(TurnTransaction& turn, std::size_t index) {
  turn.notes().set(kChapterNote,
                   join_note(std::array{turn.loaded().rules.chapters[index].name, std::to_string(index)}));
}

bool ends_chapter(const TurnTransaction& turn) {
  return !is_last_goal(turn.loaded().rules, turn.notes()) &&
         turn.holds(*player_goal(turn.loaded(), turn.now(), turn.notes())) &&
         outcome_in(turn.loaded(), turn.now(), turn.notes()).status == Status::Playing;
}

}  // namespace

std::optional<pddl::Formula> player_goal(const LoadedWorld& loaded, const world::Situation& situation,
                                         const Notes& notes) {
  if (auto reported = reported_goal(situation.description(), notes)) return reported;
  const std::optional<std::size_t> chapter = chapter_in(loaded.rules, notes);
  return chapter ? loaded.rules.chapters[*chapter].goal : loaded.rules.goal;
}

std::optional<std::size_t> chapter_in(const Rules& rules, const Notes& notes) {
  if (rules.chapters.empty()) return std::nullopt;
  const std::vector<std::string> fields = split_note(notes.find(kChapterNote).value_or(""));
  const auto named = std::ranges::find_if(
      rules.chapters, [&](const Chapter& chapter) { return pddl::same_name(chapter.name, fields.front()); });
  if (named != rules.chapters.end()) return static_cast<std::size_t>(named - rules.chapters.begin());
  std::size_t index = 0;
  std::from_chars(fields.back().data(), std::to_address(fields.back().end()), index);
  return std::min(index, rules.chapters.size() - 1);
}

bool is_last_goal(const Rules& rules, const Notes& notes) {
  return chapter_in(rules, notes).value_or(0) + 1 >= rules.chapters.size();
}

std::optional<pddl::Formula> heading_in(const world::Situation& situation, const Notes& notes) {
  const std::optional<std::string> note = notes.find(kHeadingNote);
  return note ? read_saved_condition(situation.description(), *note) : std::nullopt;
}

void set_goal(TurnTransaction& turn, const std::string& condition) {
  turn.notes().set(kGoalNote, vetted_condition(turn.now(), condition, "/goal"));
  turn.notes().erase(kHeadingNote);
}

void set_heading(TurnTransaction& turn, const std::string& condition) {
  turn.notes().set(kHeadingNote, vetted_condition(turn.now(), condition, "/heading"));
}

void keep_goal_readable(const world::Situation& before, const world::Situation& edited, Notes& notes) {
  const std::optional<pddl::Formula> goal = reported_goal(before.description(), notes);
  if (!goal) return;
  const std::string given = split_note(*notes.find(kGoalNote)).front();
  const std::string left = edited.description().show(without_removed(edited, *goal));
  notes.set(kGoalNote, read_saved_condition(edited.description(), given) ? given : join_note(std::array{given, left}));
}

void settle_goal(TurnTransaction& turn) {
  const Rules& rules = turn.loaded().rules;
  if (!rules.chapters.empty() && !turn.notes().find(kChapterNote)) note_chapter(turn, 0);
  while (ends_chapter(turn)) {
    const std::size_t next = *chapter_in(rules, turn.notes()) + 1;
    note_chapter(turn, next);
    turn.notes().erase(kGoalNote);
    turn.notes().erase(kHeadingNote);
    turn.apply(rules.chapters[next].effect);
  }
  if (!turn.notes().find(kHeadingNote)) return;
  const std::optional<pddl::Formula> heading = heading_in(turn.now(), turn.notes());
  if (!heading || turn.holds(*heading)) turn.notes().erase(kHeadingNote);
}

}  // namespace agley::play
