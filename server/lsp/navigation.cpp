#include "server/lsp/navigation.hpp"

namespace agley::lsp {

JsonArray find_definitions(const Reading& reading, const pddl::Place& cursor, PlaceWriter& writer) {
  JsonArray found;
  const pddl::Mention* mention = reading.mention_at(cursor);
  if (mention == nullptr) return found;
  if (mention->kind == pddl::SymbolKind::File) {
    for (const auto& source : reading.draft.description.included) {
      if (source->name == mention->name) found.emplace_back(writer.location({source}));
    }
    return found;
  }
  const std::vector<pddl::Mention> alike = reading.mentions_like(*mention);
  for (const pddl::Mention& each : alike) {
    if (each.declares) found.emplace_back(writer.location(each.place));
  }
  // A parent type needs no declaration.
  const auto type = reading.draft.description.types.find(mention->name);
  if (found.empty() && mention->kind == pddl::SymbolKind::Type && type && *type > pddl::kExpressionType) {
    found.emplace_back(writer.location(alike.front().place));
  }
  return found;
}

JsonArray find_references(const Reading& reading, const pddl::Place& cursor, bool with_declarations,
                          PlaceWriter& writer) {
  JsonArray found;
  const pddl::Mention* mention = reading.mention_at(cursor);
  if (mention == nullptr) return found;
  for (const pddl::Mention& each : reading.mentions_like(*mention)) {
    if (with_declarations || !each.declares) found.emplace_back(writer.location(each.place));
  }
  return found;
}

}  // namespace agley::lsp
