#include "planner/play/saves/note_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "planner/pddl/characters.hpp"

namespace agley::play {
namespace {

std::string key_of_note(const std::string& note) { return note.substr(0, note.find('\t')); }

// What lies between the fields that both start with and those that both end with.
NoteEdit edit_between(const std::string& before, const std::string& after) {
  const std::vector<std::string> old_parts = split_note(before);
  const std::vector<std::string> new_parts = split_note(after);
  auto [old_start, new_start] =
      std::mismatch(old_parts.begin() + 1, old_parts.end(), new_parts.begin() + 1, new_parts.end());
  const auto [old_end, new_end] = std::mismatch(old_parts.rbegin(), std::reverse_iterator(old_start),
                                                new_parts.rbegin(), std::reverse_iterator(new_start));
  return {{new_parts.front()},
          old_start - old_parts.begin() - 1,
          {.add = {new_start, new_end.base()}, .remove = {old_start, old_end.base()}}};
}

void splice_notes(Names& notes, const NoteEdit& edit, const std::vector<std::string>& out,
                  const std::vector<std::string>& in) {
  for (const std::string& key : edit.keys) {
    const auto note = notes.lower_bound(key + '\t');
    if (note == notes.end()) continue;
    std::vector<std::string> parts = split_note(*note);
    if (!pddl::same_name(parts.front(), key) || edit.at + std::ssize(out) >= std::ssize(parts)) continue;
    const auto start = parts.begin() + 1 + edit.at;
    if (!std::equal(out.begin(), out.end(), start, pddl::same_name)) continue;
    parts.insert(parts.erase(start, start + std::ssize(out)), in.begin(), in.end());
    notes.erase(note);
    notes.insert(join_note(parts));
  }
}

}  // namespace

std::vector<std::string> split_note(const std::string& note) {
  std::vector<std::string> parts;
  parts.reserve(std::ranges::count(note, '\t') + 1);
  for (const auto part : std::views::split(note, '\t')) parts.emplace_back(part.begin(), part.end());
  if (parts.empty()) parts.emplace_back();
  return parts;
}

std::string join_note(std::span<const std::string> parts) { return fmt::to_string(fmt::join(parts, "\t")); }

std::vector<NoteEdit> extract_edits(Changes& notes) {
  std::map<std::string, std::string, IgnoringCase> removed;
  for (std::string& note : std::exchange(notes.remove, {})) {
    std::string key = key_of_note(note);
    removed.emplace(std::move(key), std::move(note));
  }
  std::vector<NoteEdit> edits;
  for (std::string& note : std::exchange(notes.add, {})) {
    const auto before = removed.extract(key_of_note(note));
    if (before.empty()) {
      notes.add.push_back(std::move(note));
      continue;
    }
    NoteEdit edit = edit_between(before.mapped(), note);
    const auto alike = std::ranges::find_if(
        edits, [&](const NoteEdit& other) { return other.at == edit.at && other.fields == edit.fields; });
    if (alike == edits.end()) {
      edits.push_back(std::move(edit));
    } else {
      alike->keys.push_back(edit.keys.front());
    }
  }
  for (auto& [key, note] : removed) notes.remove.push_back(std::move(note));
  return edits;
}

void apply_edits(Names& notes, std::span<const NoteEdit> edits) {
  for (const NoteEdit& edit : edits) splice_notes(notes, edit, edit.fields.remove, edit.fields.add);
}

void revert_edits(Names& notes, std::span<const NoteEdit> edits) {
  for (const NoteEdit& edit : edits) splice_notes(notes, edit, edit.fields.add, edit.fields.remove);
}

}  // namespace agley::play
