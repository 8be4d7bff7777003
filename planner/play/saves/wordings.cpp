#include "planner/play/saves/wordings.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>
#include <string>
#include <vector>

namespace agley::play {
namespace {

// A save ignores the case of A to Z, and a name must not.
std::string escaped_name(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    const bool is_plain = (letter < 'A' || letter > 'Z') && letter != '%' && letter != '\t';
    escaped += is_plain ? std::string(1, letter) : fmt::format("%{:02x}", static_cast<int>(letter));
  }
  return escaped;
}

// Only ASCII is ever escaped, so the result is UTF-8 if the text is, whatever an imported save holds.
std::string unescaped_name(std::string_view escaped) {
  constexpr std::size_t kEscapeSize = 3;
  std::string name;
  while (!escaped.empty()) {
    signed char letter = 0;
    const bool is_escape = escaped.size() >= kEscapeSize && escaped[0] == '%' &&
                           std::from_chars(&escaped[1], &escaped[1] + 2, letter, 16).ptr == &escaped[1] + 2 &&
                           letter > 0;
    name += is_escape ? static_cast<char>(letter) : escaped[0];
    escaped.remove_prefix(is_escape ? kEscapeSize : 1);
  }
  return name;
}

// The fields are the name, the pronoun and the number, each empty if it was not given.
std::string note_of(const pddl::Wording& wording) {
  const char* number = wording.plural.value_or(false) ? "plural" : "singular";
  return fmt::format("{}\t{}\t{}", escaped_name(wording.name.value_or("")), wording.pronoun.value_or(""),
                     wording.plural ? number : "");
}

pddl::Wording wording_in(const std::string& note) {
  std::vector<std::string> fields = split_note(note);
  fields.resize(3);
  pddl::Wording wording;
  if (!fields[0].empty()) wording.name = unescaped_name(fields[0]);
  if (!fields[1].empty()) wording.pronoun = fields[1];
  if (!fields[2].empty()) wording.plural = fields[2] == "plural";
  return wording;
}

}  // namespace

void keep_wordings(const pddl::Description& description, Notes& notes) {
  const std::string prefix(kWordingNotes);
  for (const world::ObjectId object : description.objects.hidden())
    notes.erase(prefix + description.objects[object].name);
  for (const pddl::Object& object : description.objects) {
    if (object.wording) notes.set(prefix + object.name, note_of(*object.wording));
  }
}

void restore_wordings(const pddl::Description& worlds_own, const Notes& notes, world::StateEdit& saved) {
  for (const auto& [name, note] : notes.with_prefix(std::string(kWordingNotes))) {
    saved.wordings.emplace(name, wording_in(note));
    if (const auto own = worlds_own.objects.find(name)) {
      saved.objects.emplace_back(name, worlds_own.types[worlds_own.objects[*own].type].name);
    }
  }
}

}  // namespace agley::play
