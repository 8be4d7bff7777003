// The names and keywords that fit at the cursor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/name_index.hpp"
#include "server/lsp/expectation.hpp"

namespace agley::lsp {

struct Candidate {
  std::string label;
  std::optional<pddl::SymbolKind> kind;  // none for a keyword
  std::string detail;                    // of a variable; the others' is in the description
};

using Candidates = std::vector<Candidate>;

// The likeliest kind first.
Candidates candidates_for(const Expectation& expectation, const pddl::Description& description);

// All the names of these kinds.
Candidates candidates_of(std::span<const pddl::SymbolKind> kinds, const pddl::Description& description);

}  // namespace agley::lsp
