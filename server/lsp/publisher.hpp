// Keeps the editor's diagnostics equal to those of the projects that have a file open.
#pragma once

#include <cstdio>
#include <map>

#include "server/lsp/workspace.hpp"

namespace agley::lsp {

class Publisher {
 public:
  Publisher(Documents& documents, std::FILE* output) : documents_(documents), output_(output) {}

  // Sends those of each file whose diagnostics or version have changed.
  void publish(const std::map<Project, ProjectState>& states);

 private:
  Documents& documents_;
  std::FILE* output_;
  std::map<Path, JsonObject> sent_;
};

}  // namespace agley::lsp
