#include "planner/play/saves/renaming.hpp"

#include <utility>

#include "planner/play/saves/core_notes.hpp"

namespace agley::play {
namespace {

// How each kind of text in a snapshot is renamed.
class Renamer {
 public:
  explicit Renamer(const LoadedWorld& loaded) : systems_(loaded.systems), map_(std::cref(loaded.renames)) {}

  using Form = std::string (Renamer::*)(const std::string&) const;

  std::string formula(const std::string& text) const { return map_names(text, map_); }
  std::string step(const std::string& text) const { return map_names(text, map_, NameKind::Action); }
  std::string achievement(const std::string& name) const { return map_(NameKind::Achievement, name); }

  std::string deed(const std::string& text) const {
    const std::size_t object = text.rfind(' ') + 1;
    return text.substr(0, object) + formula(text.substr(object));
  }

  std::string note(const std::string& text) const {
    std::vector<std::string> parts = split_note(text);
    for (std::string& field : std::span(parts).subspan(1)) field = note_field(parts.front(), field);
    parts.front() = note_key(parts.front());
    return join_note(parts);
  }

  void rename(Names& names, Form form) const {
    for (const std::string& name : std::exchange(names, {})) names.insert((this->*form)(name));
  }

  void rename(Changes& changes, Form form) const {
    for (std::string& name : changes.add) name = (this->*form)(name);
    for (std::string& name : changes.remove) name = (this->*form)(name);
  }

  // The world's own facts have no old names. Where two things were made one, the one that stays keeps its values.
  void rename(Facts& facts, const Facts& worlds_own) const {
    for (const std::string& fact : changes_between(worlds_own, facts).add) {
      const std::string now = formula(fact);
      if (now == fact) continue;
      facts.erase(fact);
      if (!is_integer(now) || !facts.has_value(without_value(now))) facts.insert(now);
    }
  }

  NoteEdit edit(const std::string& key, NoteEdit edit) const {
    for (std::string& field : edit.fields.add) field = note_field(key, field);
    for (std::string& field : edit.fields.remove) field = note_field(key, field);
    edit.keys = {note_key(key)};
    return edit;
  }

  // For a Snapshot or an Entry.
  void rename_what_rewinds(auto& holder) const {
    rename(holder.objects, &Renamer::formula);
    rename(holder.removed, &Renamer::formula);
    rename(holder.deeds, &Renamer::deed);
    rename(holder.recent, &Renamer::step);
    rename(holder.notes, &Renamer::note);
  }

 private:
  std::string note_key(const std::string& key) const {
    const System* owner = systems_.owner_of_note(key);
    return owner == nullptr ? map_core_key(key, map_) : owner->map_note_key(key, map_);
  }

  std::string note_field(const std::string& key, const std::string& field) const {
    const System* owner = systems_.owner_of_note(key);
    return owner == nullptr ? map_core_field(key, field, map_) : owner->map_note_field(key, field, map_);
  }

  const Systems& systems_;
  NameMap map_;
};

}  // namespace

void rename(const LoadedWorld& loaded, Snapshot& snapshot) {
  const Renamer renamer(loaded);
  renamer.rename(snapshot.origin, loaded.baseline.origin);
  renamer.rename(snapshot.facts, loaded.baseline.facts);
  renamer.rename_what_rewinds(snapshot);
  renamer.rename(snapshot.achievements, &Renamer::achievement);
  renamer.rename(snapshot.seen, &Renamer::formula);
}

Entry renamed(const LoadedWorld& loaded, Entry entry) {
  if (loaded.renames.renames_nothing()) return entry;
  const Renamer renamer(loaded);
  renamer.rename(entry.facts, &Renamer::formula);
  renamer.rename_what_rewinds(entry);
  for (const NoteEdit& shared : std::exchange(entry.note_edits, {})) {
    // Notes of different kinds may have changed alike, and yet be renamed differently.
    for (const std::string& key : shared.keys) entry.note_edits.push_back(renamer.edit(key, shared));
  }
  return entry;
}

}  // namespace agley::play
