// An editor's buffers, which stand in for the files that they will be saved to.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "planner/pddl/diagnostics.hpp"

namespace agley::pddl {

// While one lives, `read_source` and `source_exists` on its thread see its texts, and so does every reader of a world.
class UnsavedFiles {
 public:
  // By absolute path in normal form. Each source is named as its path, and has no byte-order mark.
  using Texts = std::map<std::filesystem::path, std::shared_ptr<const Source>>;

  explicit UnsavedFiles(const Texts& texts);
  UnsavedFiles(const UnsavedFiles&) = delete;
  UnsavedFiles& operator=(const UnsavedFiles&) = delete;
  ~UnsavedFiles();

  static std::shared_ptr<const Source> find(const std::filesystem::path& path);  // or null

 private:
  const Texts* outer_;
};

}  // namespace agley::pddl
