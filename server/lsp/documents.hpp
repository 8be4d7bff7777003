// The files that the editor has open, and how a place in any file is told to it.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "planner/pddl/unsaved_files.hpp"
#include "server/lsp/line_table.hpp"
#include "server/lsp/rpc.hpp"

namespace agley::lsp {

using Path = std::filesystem::path;
using Texts = pddl::UnsavedFiles::Texts;

struct Document {
  std::string uri;  // as the editor spells it
  Json version;
  bool has_mark = false;  // of byte order, which its source lacks
};

class Documents {
 public:
  // These take the parameters of didOpen, didChange and didClose, and give the file's path. They throw RpcError.
  Path open(const Json& params);
  Path change(const Json& params);
  Path close(const Json& params);

  const Texts& texts() const { return texts_; }
  const Document* find(const Path& path) const;  // or null
  std::string uri_of(const Path& path) const;

  // The buffer, or else the file. Throws InputError.
  std::shared_ptr<const pddl::Source> source_of(const Path& path) const;
  // Of a request with a `textDocument` and a `position`. Throws RpcError or InputError.
  pddl::Place cursor_of(const Json& params) const;

  // The library's rules are in no file, so an editor is shown a copy, which lasts until `remove_copies`.
  Path path_of(const pddl::Source& source);
  void remove_copies();

 private:
  void store(const Path& path, std::string text);

  std::map<Path, Document> open_;
  Texts texts_;
  Path copies_;
};

Path document_path(const Json& params);

// Writes the places of one message, going through each file once.
class PlaceWriter {
 public:
  explicit PlaceWriter(Documents& documents) : documents_(documents) {}

  JsonObject range(const pddl::Place& place);
  JsonObject location(const pddl::Place& place);
  std::string uri(const pddl::Source& source) { return documents_.uri_of(documents_.path_of(source)); }

 private:
  Documents& documents_;
  std::map<std::shared_ptr<const pddl::Source>, LineTable> tables_;
};

}  // namespace agley::lsp
