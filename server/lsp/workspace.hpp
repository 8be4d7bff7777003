// The projects that have a file open, each with its latest reading. A change only marks a project, which is read again
// when it is next needed, so a burst of keystrokes costs one reading.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/lsp/reading.hpp"
#include "server/lsp/slow_checks.hpp"

namespace agley::lsp {

struct ProjectState {
  std::shared_ptr<const Reading> latest;
  std::shared_ptr<const Reading> named;  // the last that had names
  std::shared_ptr<const Reading> sound;  // the last without errors, which may be null
  // From the slow checks of an earlier text, moved along with the edits until there are new ones.
  std::vector<analysis::Warning> slow_findings;
  bool is_stale = true;
};

class Workspace {
 public:
  Workspace(const Documents& documents, SlowChecks& slow_checks) : documents_(documents), slow_checks_(slow_checks) {}

  void note_edit(const Path& file);
  // After a file was opened, closed, saved or changed by another program, which may move files between projects.
  void note_files_changed();
  void accept(SlowResult result);

  // Up to date. The file need not be open.
  const ProjectState& state_of(const Path& file);
  const std::map<Project, ProjectState>& all_states();

 private:
  const Project& project_of(const Path& file);
  void refresh(const Project& project, ProjectState& state);

  const Documents& documents_;
  SlowChecks& slow_checks_;
  std::map<Path, Project> projects_;
  std::map<Project, ProjectState> states_;
};

}  // namespace agley::lsp
