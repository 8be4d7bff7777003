#include "planner/play/saves/renaming.hpp"

#include <utility>

#include "planner/play/players.hpp"
#include "planner/play/rules/spoiled_plan.hpp"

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
    if (parts.front() == kPlayersNote || parts.front() == kPlanNote) {
      for (std::string& field : std::span(parts).subspan(1))
        field = field.starts_with('(') ? step(field) : formula(field);
      return join_note(parts);
    }
    const System* owner = systems_.owner_of_note(parts.front());
    if (owner == nullptr) return text;
    for (std::string& field : std::span(parts).subspan(1)) field = owner->map_note_field(parts.front(), field, map_);
    parts.front() = owner->map_note_key(parts.front(), map_);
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
    edit.keys = {key};
    const System* owner = systems_.owner_of_note(key);
    if (owner == nullptr) return edit;
    for (std::string& field : edit.fields.add) field = owner->map_note_field(key, field, map_);
    for (std::string& field : edit.fields.remove) field = owner->map_note_field(key, field, map_);
    edit.keys = {owner->map_note_key(key, map_)};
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
