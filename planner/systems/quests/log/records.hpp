// The quest log as notes. A record is `name=value` fields with tabs between, under one of three prefixes, so that a
// turn looks only at the quests that it can change. An accepted quest has its steps and turns in a note of their own,
// under a short key, so that a step logs little. Unknown fields are skipped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/play/notes.hpp"
#include "planner/play/saves/renames.hpp"
#include "planner/systems/quests/events.hpp"

namespace agley::quests {

inline constexpr std::size_t kMostPastQuests = 50;
inline constexpr std::size_t kMostPlanSteps = 200;

enum class LogSection : std::uint8_t { Offered, Open, Past };

inline constexpr std::array kLogSections{LogSection::Offered, LogSection::Open, LogSection::Past};

struct QuestRecord {
  std::string key;  // an authored quest's name, or a generated one's id
  std::string id;
  QuestStatus status = QuestStatus::None;
  std::int64_t turn = 0;  // when it came onto its section
  std::string motivation;
  std::string source;  // of a generated goal with one part: `wish.KEY`, `template.KEY` or `intention`
  std::string text;    // a generated quest's request, as it was made
  std::string text_key;
  std::vector<std::pair<std::string, std::string>> text_args;
  std::string language;                   // of that text; empty in older records
  std::vector<std::string> part_sources;  // for each part of a generated goal, as `source`
  std::vector<std::string> part_objects;  // and the values of its variables, with spaces between
  std::vector<std::string> title_steps;   // those of its first plan that met the goal
  std::string aim;
  std::string completion;
  std::string reason;
  std::optional<std::int64_t> turns_left;
  search::Outcome planning = search::Outcome::Solved;
  std::int64_t plan_after = 0;  // no search is worth making before this turn
  std::vector<std::string> steps;
  std::optional<std::int64_t> slot;  // stands for an accepted quest in the short events that follow each step

  bool operator==(const QuestRecord&) const = default;
};

// The oldest first.
std::vector<QuestRecord> records_in(const play::Notes& notes, LogSection section);
std::optional<QuestRecord> find_record(const play::Notes& notes, LogSection section, const std::string& key);

// Puts it on the section for its status, or with no status on none. How it ended last time stays until it ends again.
void file_record(play::Notes& notes, const QuestRecord& record);

// Gives an accepted quest the lowest slot that no other has, unless it has one.
void give_slot(const play::Notes& notes, QuestRecord& record);

// With other names in place of the world's.
std::string map_quest_key(const std::string& key, const play::NameMap& map);
std::string map_quest_field(const std::string& field, const play::NameMap& map);

// Whether they differ in no more than their steps and their counts of turns.
bool same_but_for_progress(QuestRecord one, const QuestRecord& other);

// Of a stored count. Anything else gives 0.
std::int64_t read_count(std::string_view text);

// Each name with its value.
std::vector<std::pair<std::string, std::string>> split_fields(const std::string& text);

}  // namespace agley::quests
