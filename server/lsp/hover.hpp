// What a name is: its signature, the comment beside its declaration, and the words that a player would be told.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/lsp/workspace.hpp"

namespace agley::lsp {

class Hover {
 public:
  // Null if the cursor is on no name.
  Json describe(const ProjectState& state, const pddl::Place& cursor, bool as_markdown, PlaceWriter& writer);

 private:
  std::string example_for(const ProjectState& state, const pddl::Mention& mention);

  // Text needs a state, which is worked out for a reading when it is first wanted.
  std::shared_ptr<const Reading> reading_;
  std::optional<world::Situation> start_;
};

}  // namespace agley::lsp
