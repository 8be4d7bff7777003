#include "planner/systems/quests/log/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace agley::quests {
namespace {

constexpr std::array kSectionPrefixes{"quests.offered.", "quests.open.", "quests.past."};
constexpr std::array<std::string_view, 3> kPlanningNames{"solved", "impossible", "out_of_budget"};
constexpr std::array<std::pair<std::string_view, std::string QuestRecord::*>, 9> kRecordTexts{
    {{"id", &QuestRecord::id},
     {"motivation", &QuestRecord::motivation},
     {"source", &QuestRecord::source},
     {"text", &QuestRecord::text},
     {"text_key", &QuestRecord::text_key},
     {"language", &QuestRecord::language},
     {"aim", &QuestRecord::aim},
     {"completion", &QuestRecord::completion},
     {"reason", &QuestRecord::reason}}};
constexpr std::array<std::pair<std::string_view, std::vector<std::string> QuestRecord::*>, 3> kRecordLists{
    {{"part_source", &QuestRecord::part_sources},
     {"part_objects", &QuestRecord::part_objects},
     {"title_step", &QuestRecord::title_steps}}};

std::string prefix_of(LogSection section) { return kSectionPrefixes.at(static_cast<std::size_t>(section)); }

std::optional<LogSection> section_for(QuestStatus status) {
  if (status == QuestStatus::None) return std::nullopt;
  if (status == QuestStatus::Offered) return LogSection::Offered;
  return status == QuestStatus::Active || status == QuestStatus::Ready ? LogSection::Open : LogSection::Past;
}

template <typename Enum>
Enum enum_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
}

std::pair<std::string, std::string> split_at(const std::string& text, char mark) {
  const std::size_t at = text.find(mark);
  return {text.substr(0, at), at == std::string::npos ? "" : text.substr(at + 1)};
}

std::string plan_key(std::int64_t slot) { return fmt::format("quests.plan.{}", slot); }

void add_field(std::string& text, std::string_view name, const auto& value) {
  std::string field = fmt::format("{}={}", name, value);
  std::ranges::replace(field, '\t', ' ');
  text += text.empty() ? field : '\t' + field;
}

// An authored quest's id is all objects. A generated one's is its giver, perhaps `keep 8`, and its goal.
std::string map_quest_id(std::string_view id, const play::NameMap& map) {
  const std::size_t goal = id.find('(');
  if (goal == std::string_view::npos) return play::map_names(id, map);
  const std::size_t giver_end = std::min(id.find(' '), goal);
  return play::map_names(id.substr(0, giver_end), map) + std::string(id.substr(giver_end, goal - giver_end)) +
         play::map_names(id.substr(goal), map);
}

// The fields that nearly every step changes.
void add_plan(std::string& text, const QuestRecord& record) {
  if (record.turns_left) add_field(text, "turns_left", *record.turns_left);
  for (const std::string& step : record.steps) add_field(text, "step", step);
}

std::string encode_record(const QuestRecord& record) {
  std::string text;
  add_field(text, "status", kQuestStatusNames.at(static_cast<std::size_t>(record.status)));
  add_field(text, "turn", record.turn);
  for (const auto& [name, field] : kRecordTexts) {
    if (!(record.*field).empty()) add_field(text, name, record.*field);
  }
  for (const auto& [name, value] : record.text_args) add_field(text, "text_arg", fmt::format("{} {}", name, value));
  for (const auto& [name, list] : kRecordLists) {
    for (const std::string& item : record.*list) add_field(text, name, item);
  }
  if (record.planning != search::Outcome::Solved)
    add_field(text, "planning", kPlanningNames.at(static_cast<std::size_t>(record.planning)));
  if (record.plan_after > 0) add_field(text, "plan_after", record.plan_after);
  record.slot ? add_field(text, "slot", *record.slot) : add_plan(text, record);
  return text;
}

void read_fields(const std::string& text, QuestRecord& record) {
  for (const auto& [name, value] : split_fields(text)) {
    if (name == "text_arg") record.text_args.push_back(split_at(value, ' '));
    if (name == "status") record.status = enum_named<QuestStatus>(kQuestStatusNames, value);
    if (name == "turn") record.turn = read_count(value);
    if (name == "turns_left") record.turns_left = read_count(value);
    if (name == "slot") record.slot = read_count(value);
    if (name == "planning") record.planning = enum_named<search::Outcome>(kPlanningNames, value);
    if (name == "plan_after") record.plan_after = read_count(value);
    if (name == "step" && record.steps.size() < kMostPlanSteps) record.steps.push_back(value);
    for (const auto& [known, member] : kRecordTexts) {
      if (name == known) record.*member = value;
    }
    for (const auto& [known, list] : kRecordLists) {
      if (name == known) (record.*list).push_back(value);
    }
  }
}

std::optional<QuestRecord> decode_record(const play::Notes& notes, LogSection section, const std::string& key,
                                         const std::string& text) {
  QuestRecord record{.key = key};
  read_fields(text, record);
  if (record.slot) read_fields(notes.find(plan_key(*record.slot)).value_or(""), record);
  return section_for(record.status) == section ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace

std::vector<QuestRecord> records_in(const play::Notes& notes, LogSection section) {
  std::vector<QuestRecord> records;
  for (const auto& [key, text] : notes.with_prefix(prefix_of(section))) {
    if (auto record = decode_record(notes, section, key, text)) records.push_back(std::move(*record));
  }
  std::ranges::stable_sort(records, {}, &QuestRecord::turn);
  return records;
}

std::optional<QuestRecord> find_record(const play::Notes& notes, LogSection section, const std::string& key) {
  const std::optional<std::string> text = notes.find(prefix_of(section) + key);
  return text ? decode_record(notes, section, key, *text) : std::nullopt;
}

void file_record(play::Notes& notes, const QuestRecord& record) {
  const std::optional<LogSection> own = section_for(record.status);
  const std::optional<QuestRecord> open = find_record(notes, LogSection::Open, record.key);
  if (open && open->slot) notes.erase(plan_key(*open->slot));
  notes.erase(prefix_of(LogSection::Offered) + record.key);
  notes.erase(prefix_of(LogSection::Open) + record.key);
  if (own) notes.set(prefix_of(*own) + record.key, encode_record(record));
  if (record.slot) {
    std::string plan;
    add_plan(plan, record);
    notes.set(plan_key(*record.slot), std::move(plan));
  }
  if (own != LogSection::Past) return;
  const std::vector<QuestRecord> past = records_in(notes, LogSection::Past);
  for (std::size_t oldest = 0; oldest + kMostPastQuests < past.size(); ++oldest) {
    notes.erase(prefix_of(LogSection::Past) + past[oldest].key);
  }
}

void give_slot(const play::Notes& notes, QuestRecord& record) {
  if (record.slot) return;
  const std::vector<QuestRecord> open = records_in(notes, LogSection::Open);
  record.slot = 0;
  while (std::ranges::count(open, record.slot, &QuestRecord::slot) > 0) ++*record.slot;
}

std::string map_quest_field(const std::string& field, const play::NameMap& map) {
  const std::string name = field.substr(0, field.find('=') + 1);
  const std::string_view value = std::string_view(field).substr(name.size());
  if (name == "id=") return name + map_quest_id(value, map);
  if (name == "step=" || name == "title_step=") return name + play::map_names(value, map, play::NameKind::Action);
  if (name == "goal=" || name == "aim=" || name == "completion=" || name == "part_objects=")
    return name + play::map_names(value, map);
  if (name != "text_arg=") return field;
  const std::size_t argument = std::min(field.find(' '), field.size());
  return field.substr(0, argument) + play::map_names(field.substr(argument), map);
}

std::string map_quest_key(const std::string& key, const play::NameMap& map) {
  for (const std::string prefix : kSectionPrefixes) {
    if (key.starts_with(prefix)) return prefix + map_quest_id(key.substr(prefix.size()), map);
  }
  return key;
}

bool same_but_for_progress(QuestRecord one, const QuestRecord& other) {
  one.steps = other.steps;
  one.turns_left = other.turns_left;
  one.plan_after = other.plan_after;
  return one == other;
}

std::int64_t read_count(std::string_view text) {
  std::int32_t count = 0;
  std::from_chars(text.data(), text.data() + text.size(), count);
  return std::max(count, 0);
}

std::vector<std::pair<std::string, std::string>> split_fields(const std::string& text) {
  std::vector<std::pair<std::string, std::string>> fields;
  std::istringstream stream(text);
  for (std::string field; std::getline(stream, field, '\t');) fields.push_back(split_at(field, '='));
  return fields;
}

}  // namespace agley::quests
