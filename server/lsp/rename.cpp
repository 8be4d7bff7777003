#include "server/lsp/rename.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "planner/pddl/library.hpp"
#include "planner/pddl/spelling.hpp"
#include "planner/pddl/syntax.hpp"
#include "planner/text/template.hpp"
#include "server/lsp/locale_edits.hpp"
#include "server/lsp/renamed_entries.hpp"
#include "server/lsp/signature.hpp"

namespace agley::lsp {
namespace {

[[noreturn]] void refuse_rename(const std::string& reason) { throw RpcError(RpcCode::RequestFailed, reason); }

const pddl::Diagnostic* first_error_in(const Reading& reading) {
  const pddl::Diagnostics& found = reading.draft.diagnostics;
  const auto error = std::ranges::find(found, pddl::Severity::Error, &pddl::Diagnostic::severity);
  return error == found.end() ? nullptr : &*error;
}

std::string with_place(const pddl::Diagnostic& error) {
  return error.place.source ? fmt::format("{}: {}", pddl::brief(error.place), error.message) : error.message;
}

bool is_built_in(const pddl::Description& description, const pddl::Mention& mention,
                 const std::vector<pddl::Mention>& alike) {
  if (mention.kind != pddl::SymbolKind::Type) return std::ranges::none_of(alike, &pddl::Mention::declares);
  return description.types.find(mention.name).value_or(pddl::kExpressionType) <= pddl::kExpressionType;
}

std::vector<pddl::Mention> mentions_to_rename(const Reading& reading, const pddl::Mention& mention) {
  if (const pddl::Diagnostic* error = first_error_in(reading)) {
    refuse_rename(fmt::format("mend the errors first, or a use of the name could be missed: {}", with_place(*error)));
  }
  if (!reading.is_sound) refuse_rename("this file is not part of a world, so the other uses of its names are unknown");
  if (mention.kind == pddl::SymbolKind::File) refuse_rename("rename the file itself, and then change this path");
  std::vector<pddl::Mention> alike = reading.mentions_like(mention);
  if (std::ranges::any_of(alike, pddl::is_from_library, &pddl::Mention::place)) {
    refuse_rename(fmt::format(R"("{}" is a name in the library, which cannot be changed)", mention.name));
  }
  if (is_built_in(reading.draft.description, mention, alike)) {
    refuse_rename(fmt::format(R"("{}" is built in, so it cannot be renamed)", mention.name));
  }
  return alike;
}

// A variable's is given without its question mark.
std::string_view checked_name(const Reading& reading, const pddl::Mention& mention, std::string_view name) {
  const pddl::SymbolKind kind = mention.kind;
  if (kind == pddl::SymbolKind::Variable) name = text::bare_name(name);
  std::string_view rest = name;
  if (name.empty() || pddl::take_token(rest) != name || name.find_first_of("()?") == 0) {
    refuse_rename(R"(a name is one word, without ";" or parentheses, and only a variable starts with "?")");
  }
  const bool is_rule =
      kind == pddl::SymbolKind::Predicate || kind == pddl::SymbolKind::Function || kind == pddl::SymbolKind::Action;
  pddl::DiagnosticSink sink(name);
  pddl::check_spelling(name, sink);
  pddl::check_new_name(name, is_rule ? pddl::NameOf::Rule : pddl::NameOf::Thing, sink);
  const bool is_taken = !signature_of(reading.draft.description, kind, name).empty();
  if (is_taken && pddl::name_key(name) != pddl::name_key(mention.name)) {
    refuse_rename(fmt::format(R"(the world has "{}" already)", name));
  }
  return name;
}

// For each mention in the order of reading: its kind, and the number of the thing that it means.
std::vector<std::pair<pddl::SymbolKind, std::size_t>> meanings_in(const Reading& reading) {
  std::map<std::tuple<pddl::SymbolKind, std::string, std::uint32_t>, std::size_t> numbers;
  std::vector<std::pair<pddl::SymbolKind, std::size_t>> meanings;
  for (const pddl::Mention& each : reading.index.mentions) {
    const std::string name = each.binder.source ? each.binder.source->name : pddl::name_key(each.name);
    meanings.emplace_back(each.kind,
                          numbers.try_emplace({each.kind, name, each.binder.offset}, numbers.size()).first->second);
  }
  return meanings;
}

void for_each_table(const Reading& before, const Reading& after, const auto& visit) {
  const pddl::Description& old_names = before.draft.description;
  const pddl::Description& new_names = after.draft.description;
  visit(old_names.types, new_names.types);
  visit(old_names.objects, new_names.objects);
  visit(old_names.predicates, new_names.predicates);
  visit(old_names.functions, new_names.functions);
  visit(old_names.actions, new_names.actions);
}

// A name that agley makes from the renamed one changes with it, such as the `last-dawn` of a timed event.
std::vector<NameChange> changed_names(const Reading& before, const Reading& after) {
  std::vector<NameChange> changes;
  for_each_table(before, after, [&](const auto& old_table, const auto& new_table) {
    for (std::uint32_t index = 0; index < std::min(old_table.size(), new_table.size()); ++index) {
      const std::string& from = old_table[index].name;
      const std::string& to = new_table[index].name;
      const bool is_one_word = from.find_first_of("( ") == std::string::npos;  // as an `either` is not
      if (is_one_word && pddl::name_key(from) != pddl::name_key(to)) changes.push_back({from, to});
    }
  });
  return changes;
}

void require_same_meaning(const Reading& before, const Reading& after) {
  if (const pddl::Diagnostic* error = first_error_in(after)) {
    refuse_rename(fmt::format("with that name there would be an error: {}", with_place(*error)));
  }
  for_each_table(before, after, [](const auto& old_table, const auto& new_table) {
    if (old_table.size() != new_table.size()) refuse_rename("one of the two names has a meaning of its own to agley");
  });
  if (meanings_in(after) != meanings_in(before))
    refuse_rename("that name would be taken for another, or another for it");
}

std::string caution_for(const pddl::Mention& mention) {
  const bool tells_of_death = pddl::same_name(mention.name, "alive") || pddl::same_name(mention.name, "dead");
  if (mention.kind != pddl::SymbolKind::Predicate || !tells_of_death) return {};
  return fmt::format(R"(agley knew who is alive from the name "{}". Unless quests.json has "living", give it one.)",
                     mention.name);
}

}  // namespace

Json prepare_rename(const Reading& reading, const pddl::Place& cursor, PlaceWriter& writer) {
  const pddl::Mention* mention = reading.mention_at(cursor);
  if (mention == nullptr) return nullptr;
  mentions_to_rename(reading, *mention);
  return JsonObject{{"range", writer.range(mention->place)}, {"placeholder", mention->name}};
}

Renaming plan_rename(const Reading& reading, const pddl::Place& cursor, std::string_view new_name) {
  const pddl::Mention* mention = reading.mention_at(cursor);
  if (mention == nullptr) refuse_rename("there is no name here that the world declares");
  const std::vector<pddl::Mention> alike = mentions_to_rename(reading, *mention);
  const std::string_view name = checked_name(reading, *mention, new_name);
  Edits edits;
  for (const pddl::Mention& each : alike) {
    edits.push_back({each.place, fmt::format("{}{}", each.name.starts_with('?') ? "?" : "", name)});
  }
  const auto read_edited = [&] { return read_project(reading.project, with_edits(reading.texts, edits)); };
  if (reading.project.kind != Project::Kind::World) {
    require_same_meaning(reading, *read_edited());
    return {std::move(edits)};
  }
  const pddl::UnsavedFiles unsaved(reading.texts);
  const std::vector<NameChange> changes = changed_names(reading, *read_edited());
  std::ranges::move(record_name_changes(pddl::read_source(reading.project.anchor()), changes),
                    std::back_inserter(edits));
  const auto edited = read_edited();
  require_same_meaning(reading, *edited);
  std::ranges::move(locale_edits(reading, *edited), std::back_inserter(edits));
  return {std::move(edits), caution_for(*mention)};
}

}  // namespace agley::lsp
