#include "server/lsp/outline.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "planner/pddl/syntax.hpp"
#include "server/lsp/extent.hpp"
#include "server/lsp/signature.hpp"

namespace agley::lsp {
namespace {

// The protocol's SymbolKind.
enum class Icon : std::uint8_t { Namespace = 3, Class = 5, Method = 6, Property = 7, Function = 12, Constant = 14 };

struct OutlineEntry {
  std::string name;
  std::string detail;
  Icon icon = Icon::Namespace;
  pddl::Place whole;
  pddl::Place title;
  std::vector<OutlineEntry> children;
};

using Entries = std::vector<OutlineEntry>;

Icon icon_of(pddl::SymbolKind kind) {
  if (kind == pddl::SymbolKind::Type) return Icon::Class;
  if (kind == pddl::SymbolKind::Object) return Icon::Constant;
  if (kind == pddl::SymbolKind::Action) return Icon::Method;
  return kind == pddl::SymbolKind::Predicate ? Icon::Property : Icon::Function;
}

// By offset.
std::map<std::uint32_t, OutlineEntry> declarations_in(const Reading& reading, const pddl::Place& file) {
  std::map<std::uint32_t, OutlineEntry> found;
  for (const pddl::Mention& each : reading.index.mentions) {
    if (!each.declares || each.kind == pddl::SymbolKind::Variable || !same_file(each.place, file)) continue;
    const std::string signature = signature_of(reading.draft.description, each.kind, each.name);
    found[each.place.offset] = {each.name, signature.substr(0, signature.find('\n')), icon_of(each.kind), each.place,
                                each.place};
  }
  return found;
}

Entries sections_of(const std::shared_ptr<const pddl::Source>& source) try {
  pddl::DiagnosticSink sink({source}, pddl::Strictness::Lenient);
  const pddl::Node root = pddl::parse_included_file(source->text, sink).value_or(pddl::Node{});
  Entries sections;
  for (const pddl::Node& section : root.items) {
    if (!section.has_head() || !section.items[0].is_key()) continue;
    const bool is_named_axiom = section.starts(":axiom") && !section.rest().empty() && !section.items[1].is_key();
    const std::string_view title = section.items[is_named_axiom ? 1 : 0].text;
    sections.push_back({.name = std::string(title), .whole = sink.place(section.text), .title = sink.place(title)});
  }
  // One that is not closed yet ends where the next begins.
  std::string_view text = source->text;
  for (OutlineEntry& section : std::views::reverse(sections)) {
    section.whole.length = static_cast<std::uint32_t>(list_size(text.substr(section.whole.offset)));
    text = text.substr(0, section.whole.offset);
  }
  return sections;
} catch (const pddl::InputError&) {
  return {};
}

Entries entries_of(const Reading& reading, const std::shared_ptr<const pddl::Source>& source) {
  auto declared = declarations_in(reading, {source});
  Entries entries = is_pddl(source->name) ? sections_of(source) : Entries();
  for (OutlineEntry& section : entries) {
    const auto end = declared.lower_bound(section.whole.offset + section.whole.length);
    for (auto each = declared.lower_bound(section.whole.offset); each != end; each = declared.erase(each)) {
      section.children.push_back(std::move(each->second));
    }
    if (section.children.empty() ||
        !(pddl::same_name(section.name, ":action") || pddl::same_name(section.name, ":derived")))
      continue;
    OutlineEntry rule = std::move(section.children.front());
    rule.whole = section.whole;
    section = std::move(rule);
  }
  for (auto& [offset, entry] : declared) entries.push_back(std::move(entry));
  return entries;
}

JsonArray as_document_symbols(const Entries& entries, PlaceWriter& writer) {
  JsonArray symbols;
  for (const OutlineEntry& entry : entries) {
    JsonObject symbol{{"name", entry.name}, {"detail", entry.detail}, {"kind", static_cast<int>(entry.icon)}};
    const JsonObject title = writer.range(entry.title);
    symbol["selectionRange"] = title;
    symbol["range"] = entry.whole.offset == entry.title.offset ? title : writer.range(entry.whole);
    symbol["children"] = as_document_symbols(entry.children, writer);
    symbols.emplace_back(std::move(symbol));
  }
  return symbols;
}

void add_flat_symbols(const Entries& entries, std::string_view container, PlaceWriter& writer, JsonArray& symbols) {
  for (const OutlineEntry& entry : entries) {
    symbols.emplace_back(JsonObject{{"name", entry.name},
                                    {"kind", static_cast<int>(entry.icon)},
                                    {"location", writer.location(entry.whole)},
                                    {"containerName", container}});
    add_flat_symbols(entry.children, entry.name, writer, symbols);
  }
}

}  // namespace

JsonArray outline(const Reading& reading, const std::shared_ptr<const pddl::Source>& source, bool as_tree,
                  PlaceWriter& writer) {
  const Entries entries = entries_of(reading, source);
  if (as_tree) return as_document_symbols(entries, writer);
  JsonArray symbols;
  add_flat_symbols(entries, "", writer, symbols);
  return symbols;
}

}  // namespace agley::lsp
