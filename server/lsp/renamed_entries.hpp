// Adds to `renamed` in world.json, so that older saves still open. The rest of the file stays as its author wrote it.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "server/lsp/edits.hpp"

namespace agley::lsp {

struct NameChange {
  std::string from;
  std::string to;
};

// The file must be a JSON object with a key. A thing that gets an earlier name of its own back loses that entry, since
// no old name may be in use.
Edits record_name_changes(const std::shared_ptr<const pddl::Source>& settings, std::span<const NameChange> changes);

}  // namespace agley::lsp
