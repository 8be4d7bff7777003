// One reading of a project's files by the loader of `agley check`, with where each name is declared and used.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "planner/pddl/name_index.hpp"
#include "planner/play/world_folder.hpp"
#include "server/lsp/project.hpp"

namespace agley::lsp {

struct Reading {
  Project project;
  Texts texts;  // the editor's, at the time
  play::WorldDraft draft;
  pddl::NameIndex index;
  bool is_sound = false;  // everything was read, without an error

  // Whether it got as far as the declarations.
  bool has_names() const { return draft.description.predicates.size() > 0; }

  // Null if the cursor touches no name.
  const pddl::Mention* mention_at(const pddl::Place& cursor) const;
  // The most that is known of the string or word that the cursor is in, or null.
  const pddl::Passage* passage_at(const pddl::Place& cursor) const;
  // Of the same thing, once for each place, in the order of the files and of the text.
  std::vector<pddl::Mention> mentions_like(const pddl::Mention& mention) const;
};

// It takes time in proportion to the text, so it can follow every keystroke.
std::shared_ptr<Reading> read_project(const Project& project, const Texts& texts);

// An error in one file keeps others from being read. This takes the names in those from an earlier reading, if their
// text is still the same.
void keep_unread_mentions(Reading& reading, const Reading& earlier);

// Sources are told apart by name, since each reading reads a saved file anew.
bool same_file(const pddl::Place& one, const pddl::Place& other);

}  // namespace agley::lsp
