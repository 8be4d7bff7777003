#include "server/lsp/edits.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace agley::lsp {

Texts with_edits(Texts texts, Edits edits) {
  // From the end, so that each leaves the offsets of the rest.
  std::ranges::sort(edits, std::ranges::greater(), [](const Edit& edit) { return edit.place.offset; });
  std::map<std::string, pddl::Source> edited;
  for (const auto& [place, text] : edits) {
    edited.try_emplace(place.source->name, *place.source).first->second.text.replace(place.offset, place.length, text);
  }
  for (auto& [name, source] : edited) texts[name] = std::make_shared<const pddl::Source>(std::move(source));
  return texts;
}

JsonObject workspace_edit(const Edits& edits, PlaceWriter& writer) {
  JsonObject changes;
  for (const auto& [place, text] : edits) {
    Json& of_file = changes[writer.uri(*place.source)];
    if (of_file.is_null()) of_file.emplace_array();
    of_file.get_array().emplace_back(JsonObject{{"range", writer.range(place)}, {"newText", text}});
  }
  JsonObject edit;
  edit["changes"] = std::move(changes);
  return edit;
}

}  // namespace agley::lsp
