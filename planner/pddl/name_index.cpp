#include "planner/pddl/name_index.hpp"

#include <iterator>
#include <utility>

namespace agley::pddl {
namespace {

thread_local NameIndex* recording_index = nullptr;

// Null if nothing is recording, or if no author wrote this name.
Mention* add_mention(SymbolKind kind, std::string_view name, bool declares) {
  if (recording_index == nullptr) return nullptr;
  Place place = recording_index->locate(name);
  if (!place.source) return nullptr;
  return &recording_index->mentions.emplace_back(Mention{kind, std::string(name), std::move(place), declares});
}

Passage* add_passage(TextRole role, std::string_view text) {
  if (recording_index == nullptr) return nullptr;
  Place place = recording_index->locate(text);
  return place.source ? &recording_index->passages.emplace_back(Passage{role, std::move(place)}) : nullptr;
}

}  // namespace

NameIndex::Recording::Recording(NameIndex& index) : outer_(std::exchange(recording_index, &index)) {}

NameIndex::Recording::~Recording() { recording_index = outer_; }

NameIndex* NameIndex::recording() { return recording_index; }

void NameIndex::add_text(std::string_view text, Locator locator) {
  texts_.try_emplace(text.data(), Text{text.size(), std::move(locator)});
}

Place NameIndex::locate(std::string_view view) const {
  const auto after = texts_.upper_bound(view.data());
  if (after == texts_.begin()) return {};
  const auto& [start, text] = *std::prev(after);
  if (std::less<>()(start + text.size, view.data() + view.size())) return {};
  return text.locator(static_cast<std::size_t>(view.data() - start), view.size());
}

void note_source(const std::shared_ptr<const Source>& source) {
  if (recording_index == nullptr) return;
  recording_index->add_text(source->text, [source](std::size_t offset, std::size_t length) {
    return Place{source, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
  });
}

void note_declaration(SymbolKind kind, std::string_view name) { add_mention(kind, name, true); }

void note_use(SymbolKind kind, std::string_view name) { add_mention(kind, name, false); }

void note_inclusion(const Source& included, std::string_view at) {
  if (Mention* mention = add_mention(SymbolKind::File, at, false)) mention->name = included.name;
}

void note_declaration(Variable& variable, std::string_view name) {
  Mention* mention = add_mention(SymbolKind::Variable, name, true);
  if (mention == nullptr) return;
  mention->binder = mention->place;
  mention->type = variable.type;
  variable.mention = static_cast<std::uint32_t>(recording_index->mentions.size());
}

void note_use(const Variable& variable, std::string_view name) {
  Mention* mention = add_mention(SymbolKind::Variable, name, false);
  if (mention == nullptr) return;
  mention->type = variable.type;
  if (variable.mention > 0) mention->binder = recording_index->mentions.at(variable.mention - 1).place;
}

void note_text(TextRole role, std::string_view text, std::span<const Variable> scope) {
  if (Passage* passage = add_passage(role, text)) passage->scope.assign(scope.begin(), scope.end());
}

void note_name_of(std::initializer_list<SymbolKind> kinds, std::string_view text) {
  if (Passage* passage = add_passage(TextRole::Name, text)) passage->kinds = kinds;
}

}  // namespace agley::pddl
