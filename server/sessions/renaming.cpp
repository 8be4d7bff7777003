#include "server/sessions/renaming.hpp"

#include <algorithm>
#include <array>

#include "protocol/extension.hpp"
#include "protocol/json/text.hpp"

namespace agley::sessions {
namespace {

// Names of objects stand alone in these fields. In any other, only PDDL has names.
bool holds_object_names(std::string_view field) {
  constexpr auto kFields = std::to_array<std::string_view>({"agents", "by", "character", "objects", "thwarted"});
  const auto has_it = [&](const protocol::Extension& each) { return std::ranges::count(each.name_fields, field) > 0; };
  return std::ranges::count(kFields, field) > 0 ||
         std::ranges::any_of(Registration<protocol::Extension>::all(), has_it);
}

bool holds_steps(std::string_view field) {
  return field == "action" || field == "steps" || field == "plan" || field == "predicted" || field == "actions" ||
         field == "applied";
}

// Works on the JSON's own text, so that all else stays byte for byte. No name has a character that is escaped.
std::string renamed_json(const play::Renames& renames, std::string_view field, std::string_view json) {
  if (json.starts_with('"') && json.find('\\') == std::string_view::npos) {
    const std::string_view text = json.substr(1, json.size() - 2);
    if (holds_steps(field)) return '"' + renames.step(text) + '"';
    if (holds_object_names(field) || (text.starts_with('(') && field != "text")) {
      return '"' + renames.formula(text) + '"';
    }
  }
  if (!json.starts_with('{') && !json.starts_with('[')) return std::string(json);
  std::string renamed(1, json.front());
  for (const std::string_view part : protocol::outer_parts(json)) {
    if (renamed.size() > 1) renamed += ',';
    const std::size_t key_end = json.starts_with('{') ? part.find("\":") : std::string_view::npos;
    if (key_end == std::string_view::npos) {
      renamed += renamed_json(renames, field, part);
    } else {
      renamed += part.substr(0, key_end + 2);
      renamed += renamed_json(renames, part.substr(1, key_end - 1), part.substr(key_end + 2));
    }
  }
  return renamed + json.back();
}

}  // namespace

std::string renamed_event(const play::Renames& renames, std::string_view event) {
  return renames.renames_nothing() ? std::string(event) : renamed_json(renames, {}, event);
}

}  // namespace agley::sessions
