#include "server/lsp/documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <utility>

#include "planner/pddl/characters.hpp"
#include "server/lsp/uri.hpp"

namespace agley::lsp {
namespace {

Position position_in(const Json& params, const std::string& pointer) {
  return {count_param(params, pointer + "/line"), count_param(params, pointer + "/character")};
}

JsonObject position_json(Position position) { return {{"line", position.line}, {"character", position.character}}; }

void apply_change(const Json& change, std::string& text) {
  const std::string_view replacement = string_param(change, "/text");
  if (param(change, "/range").is_null()) {
    text = replacement;
    return;
  }
  const LineTable lines(text);
  const std::size_t start = lines.offset_of(position_in(change, "/range/start"));
  const std::size_t end = lines.offset_of(position_in(change, "/range/end"));
  text.replace(start, std::max(start, end) - start, replacement);
}

// A folder that nobody else has made, even where the temporary folder is shared.
Path make_private_folder() {
  std::random_device chance;
  Path folder;
  do {
    folder = std::filesystem::temp_directory_path() / fmt::format("agley-library-{:08x}", chance());
  } while (!std::filesystem::create_directory(folder));
  return folder;
}

}  // namespace

Path document_path(const Json& params) { return path_of_uri(string_param(params, "/textDocument/uri")); }

Path Documents::open(const Json& params) {
  Path path = document_path(params);
  const std::string_view text = string_param(params, "/textDocument/text");
  open_[path] = {std::string(string_param(params, "/textDocument/uri")), param(params, "/textDocument/version")};
  store(path, std::string(text));
  return path;
}

Path Documents::change(const Json& params) {
  Path path = document_path(params);
  const JsonArray* changes = param(params, "/contentChanges").if_array();
  if (!open_.contains(path)) throw RpcError(RpcCode::InvalidParams, "this document is not open");
  if (changes == nullptr) throw RpcError(RpcCode::InvalidParams, "/contentChanges must be a list");
  std::string text = std::string(open_[path].has_mark ? pddl::kByteOrderMark : "") + texts_[path]->text;
  for (const Json& each : *changes) apply_change(each, text);
  open_[path].version = param(params, "/textDocument/version");
  store(path, std::move(text));
  return path;
}

Path Documents::close(const Json& params) {
  Path path = document_path(params);
  open_.erase(path);
  texts_.erase(path);
  return path;
}

void Documents::store(const Path& path, std::string text) {
  open_[path].has_mark = text.starts_with(pddl::kByteOrderMark);
  if (open_[path].has_mark) text.erase(0, pddl::kByteOrderMark.size());
  texts_[path] = std::make_shared<const pddl::Source>(pddl::Source{path.string(), std::move(text)});
}

const Document* Documents::find(const Path& path) const {
  const auto found = open_.find(path);
  return found == open_.end() ? nullptr : &found->second;
}

std::string Documents::uri_of(const Path& path) const {
  const Document* document = find(path);
  return document == nullptr ? uri_of_path(path) : document->uri;
}

std::shared_ptr<const pddl::Source> Documents::source_of(const Path& path) const {
  const pddl::UnsavedFiles unsaved(texts_);
  return pddl::read_source(path);
}

pddl::Place Documents::cursor_of(const Json& params) const {
  const Path path = document_path(params);
  const Position position = position_in(params, "/position");
  const auto source = source_of(path);
  const Document* document = find(path);
  const LineTable lines(source->text, document != nullptr && document->has_mark);
  return {source, static_cast<std::uint32_t>(lines.offset_of(position))};
}

Path Documents::path_of(const pddl::Source& source) {
  Path path(source.name);
  if (path.is_absolute()) return path.lexically_normal();
  if (copies_.empty()) copies_ = make_private_folder();
  Path copy = copies_ / path.filename();
  if (!std::filesystem::exists(copy)) {
    std::ofstream(copy, std::ios::binary) << source.text;
    std::filesystem::permissions(copy, std::filesystem::perms::owner_read);
  }
  return copy;
}

void Documents::remove_copies() {
  std::error_code ignored;
  if (copies_.empty()) return;
  for (const auto& copy : std::filesystem::directory_iterator(copies_, ignored)) {
    std::filesystem::permissions(copy, std::filesystem::perms::owner_all, ignored);  // or Windows would keep it
  }
  std::filesystem::remove_all(std::exchange(copies_, {}), ignored);
}

JsonObject PlaceWriter::range(const pddl::Place& place) {
  auto table = tables_.find(place.source);
  if (table == tables_.end()) {
    const Document* document = documents_.find(Path(place.source->name).lexically_normal());
    table = tables_.try_emplace(place.source, place.source->text, document != nullptr && document->has_mark).first;
  }
  const Position start = table->second.position_of(place.offset);
  const Position end = table->second.position_of(place.offset + place.length);
  return {{"start", position_json(start)}, {"end", position_json(end)}};
}

JsonObject PlaceWriter::location(const pddl::Place& place) {
  return {{"uri", uri(*place.source)}, {"range", range(place)}};
}

}  // namespace agley::lsp
