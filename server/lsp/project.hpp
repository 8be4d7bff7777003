// The files that are read together with an open one.
#pragma once

#include <compare>
#include <cstdint>

#include "server/lsp/documents.hpp"

namespace agley::lsp {

inline constexpr std::size_t kMostNeighbours = 200;  // PDDL files that are tried as the other half of a pair

struct Project {
  enum class Kind : std::uint8_t {
    None,      // a file that agley would not read
    World,     // `path` is its folder
    Pair,      // `path` is the domain, as in `agley check DOMAIN PROBLEM`
    Domain,    // one without a problem
    Fragment,  // a problem without a domain, or sections that nothing includes. Only its syntax can be checked
  };

  Kind kind = Kind::None;
  Path path;
  Path problem;

  auto operator<=>(const Project&) const = default;

  // Where to show what belongs to no file of the author's.
  Path anchor() const { return kind == Kind::World ? path / "world.json" : path; }
};

// The nearest world or `domain.pddl` and `problem.pddl` that reads the file; or else the file with the neighbour that
// has the same domain's name.
Project find_project(const Path& file, const Texts& texts);

inline bool is_pddl(const Path& file) { return file.extension() == ".pddl"; }

}  // namespace agley::lsp
