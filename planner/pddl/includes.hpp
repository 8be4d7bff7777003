// `(:include "rules/night.pddl" movement)`: the files that a domain or a problem takes in, and the library's rules.
// Each is taken once, however often it is named, and its sections come before those of the file that first names it.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "planner/pddl/sections.hpp"

namespace agley::pddl {

class IncludeReader {
 public:
  // The sink has `roots` already, and is given each further file. `sections` point into this reader.
  IncludeReader(const std::vector<std::shared_ptr<const Source>>& roots, Sections& sections, DiagnosticSink& sink);

  // Adds the sections of one of the roots, after those that it includes. No path may leave the root's own folder.
  void gather(const std::shared_ptr<const Source>& source, const Node& root);

  // In the order of their sections.
  const std::vector<std::shared_ptr<const Source>>& included() const { return included_; }
  // Whether a file or a declaration may not have been read, so that names may be missing.
  bool has_gaps() const { return has_gaps_; }

 private:
  void gather_file(const std::shared_ptr<const Source>& source, const Node& root);
  void include_all(const Node& section);
  void include(std::string_view written);
  std::shared_ptr<const Source> find_in_library(std::string_view name);
  std::shared_ptr<const Source> find_in_folder(std::string_view quoted);
  void check_no_cycle(const Source& source, std::string_view written);
  std::nullptr_t refuse(std::string_view at, std::string message);

  Sections& sections_;
  DiagnosticSink& sink_;
  std::filesystem::path folder_;
  std::map<std::filesystem::path, std::shared_ptr<const Source>> by_real_path_;
  std::vector<const Source*> seen_;
  std::vector<const Source*> open_;  // the file being read, after those that include it
  std::vector<std::shared_ptr<const Source>> included_;
  std::deque<Node> roots_;
  std::size_t bytes_ = 0;
  bool has_gaps_ = false;
};

}  // namespace agley::pddl
