#include "planner/play/narration.hpp"

#include <fmt/core.h>

#include <sstream>

#include "planner/play/notes.hpp"
#include "planner/text/language.hpp"

namespace agley::play {
namespace {

constexpr const char* kLanguageNote = "language";
constexpr const char* kSaidNotes = "said.";  // and then a text's key

}  // namespace

std::string language_of(const LoadedWorld& loaded, const Snapshot& snapshot) {
  const std::optional<std::string> kept = Notes(snapshot.notes).find(kLanguageNote);
  return (kept ? text::canonical_tag(*kept) : std::nullopt).value_or(loaded.narrator.language_tags().front());
}

text::Narrator narrator_for(const LoadedWorld& loaded, const Snapshot& snapshot, const std::string& language,
                            std::int64_t turn) {
  text::WordingMemory::Positions earlier;
  for (const auto& [key, note] : Notes(snapshot.notes).with_prefix(kSaidNotes)) {
    text::WordingMemory::Position& position = earlier[key];
    std::istringstream(note) >> position.count >> position.last;
  }
  return loaded.narrator.speaking(language.empty() ? language_of(loaded, snapshot) : language)
      .with_memory({snapshot.seed, static_cast<std::uint64_t>(turn), std::move(earlier)});
}

Changes narration_changes(const Snapshot& snapshot, const text::Narrator& narrator, const std::string& language) {
  Notes notes(snapshot.notes);
  if (!language.empty()) notes.set(kLanguageNote, pddl::lower_case(language));
  for (const auto& [key, position] : narrator.memory()->said()) {
    notes.set(kSaidNotes + key, fmt::format("{} {}", position.count, position.last));
  }
  return notes.changes();
}

}  // namespace agley::play
