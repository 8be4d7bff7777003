#include "server/lsp/locale_edits.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "planner/play/strings.hpp"
#include "planner/text/locale/folder.hpp"
#include "server/lsp/renamed_entries.hpp"

namespace agley::lsp {
namespace {

using Strings = std::vector<text::SourceString>;

// By the `name_key` of a string's old key.
struct StringChanges {
  std::map<std::string, std::string> keys;
  std::map<std::string, NameChange> placeholders;
};

// All that a translator's file has for one key.
struct LocaleRecord {
  std::string_view key;
  std::string_view text;
};

Strings strings_of(const Reading& reading) {
  const pddl::UnsavedFiles unsaved(reading.texts);
  pddl::Diagnostics warnings;
  return play::world_strings(play::load_world(reading.project.path, warnings));
}

// A rename leaves the strings in their order.
StringChanges changes_between(const Strings& before, const Strings& after) {
  StringChanges changes;
  if (before.size() != after.size()) return changes;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const text::SourceString& old = before[index];
    const std::string key = pddl::name_key(old.key);
    if (old.key != after[index].key) changes.keys.emplace(key, after[index].key);
    const auto [from, to] = std::ranges::mismatch(old.parameters, after[index].parameters, {}, &pddl::Variable::name,
                                                  &pddl::Variable::name);
    if (from == old.parameters.end() || to == after[index].parameters.end()) continue;
    changes.placeholders[key] = {std::string(text::bare_name(from->name)), std::string(text::bare_name(to->name))};
  }
  return changes;
}

std::string_view between_quotes(std::string_view text) {
  text.remove_prefix(text.find('"') + 1);
  return text.substr(0, text.find_first_of("\"\n"));
}

// An entry runs from its `msgctxt` to the next comment or entry.
std::vector<LocaleRecord> po_records(std::string_view file) {
  std::vector<LocaleRecord> records;
  const char* start = nullptr;
  bool is_open = false;
  while (!file.empty()) {
    const std::string_view line = file.substr(0, std::min(file.find('\n'), file.size() - 1) + 1);
    file.remove_prefix(line.size());
    if (line.starts_with("msgctxt")) {
      records.push_back({between_quotes(line)});
      start = line.data();
    }
    is_open = line.starts_with("msgctxt") || (is_open && !line.starts_with('#'));
    if (is_open) records.back().text = {start, line.data() + line.size()};
  }
  return records;
}

// A row may have line ends inside quotation marks.
std::vector<LocaleRecord> csv_records(std::string_view file, char delimiter) {
  std::vector<LocaleRecord> records;
  while (!file.empty()) {
    std::size_t end = 0;
    for (bool is_quoted = false; end < file.size() && (is_quoted || file[end] != '\n'); ++end) {
      is_quoted = is_quoted != (file[end] == '"');
    }
    const std::string_view row = file.substr(0, end + 1);
    records.push_back({row.starts_with('"') ? between_quotes(row) : row.substr(0, row.find(delimiter)), row});
    file.remove_prefix(row.size());
  }
  return records;
}

// Each `{who` and `?who`, without its first character.
std::vector<std::string_view> placeholders_in(std::string_view text, std::string_view name) {
  std::vector<std::string_view> found;
  for (std::size_t at = text.find_first_of("{?"); at != std::string_view::npos; at = text.find_first_of("{?", at + 1)) {
    const std::string_view word = text.substr(at + 1, name.size());
    const std::string_view rest = text.substr(at + 1 + word.size());
    const bool ends_here = rest.find_first_of(text[at] == '?' ? "}':, )" : "}':,") == 0 || rest.starts_with("’");
    if (ends_here && pddl::same_name(word, name)) found.push_back(word);
  }
  return found;
}

void add_edits(const text::LocaleFile& file, const StringChanges& changes, Edits& edits) {
  const auto source = pddl::read_source(file.path);
  const auto replace = [&](std::string_view old, const std::string& text) {
    const auto offset = static_cast<std::uint32_t>(old.data() - source->text.data());
    edits.push_back({{source, offset, static_cast<std::uint32_t>(old.size())}, text});
  };
  for (const auto& [key, text] : file.csv ? csv_records(source->text, file.csv->delimiter) : po_records(source->text)) {
    if (const auto changed = changes.keys.find(pddl::name_key(key)); changed != changes.keys.end()) {
      replace(key, changed->second);
    }
    const auto changed = changes.placeholders.find(pddl::name_key(key));
    if (changed == changes.placeholders.end()) continue;
    for (const std::string_view word : placeholders_in(text, changed->second.from)) replace(word, changed->second.to);
  }
}

}  // namespace

Edits locale_edits(const Reading& before, const Reading& after) {
  const pddl::UnsavedFiles unsaved(before.texts);
  Edits edits;
  std::error_code absent;
  if (!std::filesystem::exists(before.project.path / text::kLocaleFolder, absent)) return edits;
  const StringChanges changes = changes_between(strings_of(before), strings_of(after));
  pddl::Diagnostics none;  // or the world would not have loaded
  // The world's own language only tells a table's source column from the others, and both are edited alike.
  for (const text::LocaleFile& file : text::read_locale_folder(before.project.path, "en", none)) {
    add_edits(file, changes, edits);
  }
  return edits;
}

}  // namespace agley::lsp
