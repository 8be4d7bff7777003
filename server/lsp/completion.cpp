#include "server/lsp/completion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "planner/text/template.hpp"
#include "server/lsp/candidates.hpp"
#include "server/lsp/json_string.hpp"
#include "server/lsp/signature.hpp"

namespace agley::lsp {
namespace {

// Where the word that the text ends in starts. In JSON, an escaped line break or tab parts words too.
std::size_t word_start(std::string_view text, bool is_json = false) {
  std::size_t start = text.find_last_of(" \t\r\n(){}\"") + 1;
  for (const char* escape : {"\\n", "\\t", "\\r"}) {
    const std::size_t found = text.substr(start).rfind(escape);
    if (is_json && found != std::string_view::npos) start += found + 2;
  }
  return start;
}

bool ends_in_comment(std::string_view text) {
  return text.find(';', text.find_last_of("\r\n") + 1) != std::string_view::npos;
}

Candidates candidates_in_pddl(std::string_view before, const pddl::Description& description, Part whole,
                              std::span<const pddl::Variable> scope = {}) {
  if (ends_in_comment(before)) return {};
  const std::size_t start = word_start(before);
  Expectation expectation = expectation_after(before.substr(0, start), description, whole, scope);
  // The section before may not be closed yet.
  if (whole == Part::Section && expectation.is_head && before.substr(start).starts_with(':')) expectation.part = whole;
  return candidates_for(expectation, description);
}

Candidates candidates_in_template(std::string_view before, const pddl::Description& description,
                                  std::span<const pddl::Variable> scope) {
  const std::size_t brace = before.find_last_of("{}");
  if (brace == std::string_view::npos || before[brace] != '{') return {};
  const std::string_view inside = before.substr(brace + 1);
  if (inside.starts_with('(')) return candidates_in_pddl(inside, description, Part::Quantity, scope);
  Candidates found;
  for (const pddl::Variable& each : scope) {
    found.push_back({std::string(text::bare_name(each.name)), pddl::SymbolKind::Variable,
                     typed_name(description, each.name, each.type)});
  }
  return found;
}

Candidates candidates_in_passage(const pddl::Passage& passage, std::string_view before,
                                 const pddl::Description& description) {
  const auto as = [&](Part whole) { return candidates_in_pddl(before, description, whole, passage.scope); };
  switch (passage.role) {
    case pddl::TextRole::Name:
      return candidates_of(passage.kinds, description);
    case pddl::TextRole::Template:
      return candidates_in_template(before, description, passage.scope);
    case pddl::TextRole::Condition:
      return as(Part::Condition);
    case pddl::TextRole::Effect:
      return as(Part::Effect);
    case pddl::TextRole::Fact:
      return as(Part::Fact);
    case pddl::TextRole::Call:
      return as(Part::Call);
    case pddl::TextRole::Quantity:
      return as(Part::Quantity);
    default:
      return as(Part::Variables);
  }
}

// A file that is not JSON yet is read again as if it ended, properly, at the cursor.
std::shared_ptr<const Reading> read_up_to(const pddl::Place& cursor, const OpenString& string, const Reading& reading) {
  Texts texts = reading.texts;
  const pddl::Source& source = *cursor.source;
  texts[source.name] =
      std::make_shared<pddl::Source>(pddl::Source{source.name, source.text.substr(0, cursor.offset) + string.closers});
  return read_project(reading.project, texts);
}

Candidates candidates_in_json(const ProjectState& state, const pddl::Place& cursor) {
  const auto string = string_at_end(std::string_view(cursor.source->text).substr(0, cursor.offset));
  if (!string) return {};
  std::shared_ptr<const Reading> reading = state.latest;
  if (reading->passage_at(cursor) == nullptr && !reading->is_sound) reading = read_up_to(cursor, *string, *reading);
  if (const pddl::Passage* passage = reading->passage_at(cursor)) {
    return candidates_in_passage(*passage, string->content, reading->draft.description);
  }
  if (reading->is_sound) return {};
  // With errors in the PDDL no string is read, and most are conditions.
  return candidates_in_pddl(string->content, state.named->draft.description, Part::Condition);
}

Candidates candidates_at(const ProjectState& state, const pddl::Place& cursor) {
  const Path file(cursor.source->name);
  if (file.extension() == ".json") return candidates_in_json(state, cursor);
  const pddl::Description& description = state.named->draft.description;
  const std::string_view before = std::string_view(cursor.source->text).substr(0, cursor.offset);
  if (is_pddl(file)) return candidates_in_pddl(before, description, Part::Section);
  const pddl::Passage* passage = state.latest->passage_at(cursor);
  return passage == nullptr ? Candidates() : candidates_of(passage->kinds, description);
}

// The protocol's CompletionItemKind.
int item_kind(std::optional<pddl::SymbolKind> kind) {
  constexpr int kKeyword = 14;
  // In the order of SymbolKind: class, constant, property, function, method, variable and module.
  constexpr std::array kKinds{7, 21, 10, 3, 2, 6, 9};
  return kind ? kKinds.at(static_cast<std::size_t>(*kind)) : kKeyword;
}

}  // namespace

JsonObject complete(const ProjectState& state, const pddl::Place& cursor, PlaceWriter& writer) {
  Candidates candidates = candidates_at(state, cursor);
  const std::string_view before = std::string_view(cursor.source->text).substr(0, cursor.offset);
  const auto start = static_cast<std::uint32_t>(word_start(before, cursor.source->name.ends_with(".json")));
  const bool is_incomplete = candidates.size() > kMostCompletions;
  if (is_incomplete) {
    const std::string typed = pddl::lower_case(before.substr(start));
    const auto match_at = [&](const Candidate& each) { return pddl::lower_case(each.label).find(typed); };
    std::erase_if(candidates, [&](const Candidate& each) { return match_at(each) == std::string::npos; });
    std::ranges::stable_partition(candidates, [&](const Candidate& each) { return match_at(each) == 0; });
    candidates.resize(std::min(candidates.size(), kMostCompletions));
  }
  // Editors end a word at "?" or "-", so each item says what it replaces.
  const JsonObject range = writer.range({cursor.source, start, cursor.offset - start});
  std::set<std::string_view> seen;
  JsonArray items;
  for (const auto& [label, kind, detail] : candidates) {
    if (!seen.insert(label).second) continue;
    JsonObject item{{"label", label}, {"kind", item_kind(kind)}, {"sortText", fmt::format("{:04}", items.size())}};
    item["detail"] = kind && detail.empty() ? signature_of(state.named->draft.description, *kind, label) : detail;
    item["textEdit"] = JsonObject{{"range", range}, {"newText", label}};
    items.emplace_back(std::move(item));
  }
  JsonObject list;
  list["isIncomplete"] = is_incomplete;
  list["items"] = std::move(items);
  return list;
}

}  // namespace agley::lsp
