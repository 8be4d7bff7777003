#include "server/lsp/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "planner/pddl/reader.hpp"

namespace agley::lsp {
namespace {

bool has_errors(const pddl::Diagnostics& diagnostics) {
  return std::ranges::count(diagnostics, pddl::Severity::Error, &pddl::Diagnostic::severity) > 0;
}

// A file that is alone is read beside a made-up one. A fragment is included by it, and its problem is left empty,
// which makes the reader keep quiet about names.
void read_bare_files(Reading& reading) {
  const Project& project = reading.project;
  const std::string stand_in = (project.path.parent_path() / "(stand-in)").string();
  const auto made_up = [&](std::string text) {
    return std::make_shared<const pddl::Source>(pddl::Source{stand_in, std::move(text)});
  };
  pddl::Diagnostics& found = reading.draft.diagnostics;
  try {
    auto domain = pddl::read_source(project.path);
    auto problem = project.kind == Project::Kind::Pair ? pddl::read_source(project.problem)
                                                       : made_up("(define (problem any) (:goal ()))");
    if (project.kind == Project::Kind::Fragment) {
      domain = made_up(fmt::format(R"((define (domain any) (:include "{}")))", project.path.filename().string()));
      problem = made_up("");
    }
    pddl::read_description_into(reading.draft.description, domain, problem, found, pddl::Strictness::Lenient);
  } catch (const pddl::InputError& error) {
    found = error.diagnostics();
  }
  reading.is_sound = !has_errors(found);
  std::erase_if(found, [&](const pddl::Diagnostic& each) { return each.place.source->name == stand_in; });
}

bool touches(const pddl::Place& place, const pddl::Place& cursor) {
  return place.offset <= cursor.offset && cursor.offset <= place.offset + place.length && same_file(place, cursor);
}

bool is_unchanged(const pddl::Source& source) try {
  return pddl::read_source(source.name)->text == source.text;
} catch (const pddl::InputError&) {
  return false;
}

}  // namespace

bool same_file(const pddl::Place& one, const pddl::Place& other) {
  return one.source && other.source && (one.source == other.source || one.source->name == other.source->name);
}

const pddl::Mention* Reading::mention_at(const pddl::Place& cursor) const {
  const pddl::Mention* found = nullptr;
  for (const pddl::Mention& mention : index.mentions) {
    // Between `?a` and `?b` in `?a?b`, the cursor is on the second.
    if (touches(mention.place, cursor) && (found == nullptr || mention.place.offset > found->place.offset)) {
      found = &mention;
    }
  }
  return found;
}

const pddl::Passage* Reading::passage_at(const pddl::Place& cursor) const {
  const pddl::Passage* found = nullptr;
  for (const pddl::Passage& passage : index.passages) {
    if (touches(passage.place, cursor) && (found == nullptr || found->role == pddl::TextRole::Other)) found = &passage;
  }
  return found;
}

std::vector<pddl::Mention> Reading::mentions_like(const pddl::Mention& mention) const {
  const std::string key = pddl::name_key(mention.name);
  const auto is_alike = [&](const pddl::Mention& other) {
    if (other.kind != mention.kind) return false;
    if (mention.binder.source)
      return other.binder.offset == mention.binder.offset && same_file(other.binder, mention.binder);
    return !other.binder.source && pddl::name_key(other.name) == key;
  };
  std::vector<pddl::Mention> alike;
  std::ranges::copy_if(index.mentions, std::back_inserter(alike), is_alike);
  const auto where = [](const pddl::Mention& each) { return std::tie(each.place.source->name, each.place.offset); };
  std::ranges::stable_sort(alike, {}, where);
  alike.erase(std::ranges::unique(alike, {}, where).begin(), alike.end());
  return alike;
}

std::shared_ptr<Reading> read_project(const Project& project, const Texts& texts) {
  auto reading = std::make_shared<Reading>();
  reading->project = project;
  reading->texts = texts;
  const pddl::UnsavedFiles unsaved(texts);
  const pddl::NameIndex::Recording recording(reading->index);
  if (project.kind == Project::Kind::World) {
    reading->draft = play::read_world(project.path);
    reading->is_sound = !has_errors(reading->draft.diagnostics);
  } else if (project.kind != Project::Kind::None) {
    read_bare_files(*reading);
  }
  return reading;
}

void keep_unread_mentions(Reading& reading, const Reading& earlier) {
  const pddl::UnsavedFiles unsaved(reading.texts);
  std::map<std::string_view, bool> is_kept;
  for (const pddl::Mention& mention : reading.index.mentions) is_kept.try_emplace(mention.place.source->name, false);
  for (const pddl::Mention& mention : earlier.index.mentions) {
    const pddl::Source& source = *mention.place.source;
    // A variable is known by the offset of its declaration, which may have moved.
    if (mention.kind == pddl::SymbolKind::Variable || source.name.ends_with(".pddl")) continue;
    const auto [entry, is_new] = is_kept.try_emplace(source.name);
    if (is_new) entry->second = is_unchanged(source);
    if (entry->second) reading.index.mentions.push_back(mention);
  }
}

}  // namespace agley::lsp
