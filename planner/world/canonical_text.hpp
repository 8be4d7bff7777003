// Reads back the plainest facts and steps exactly as Symbols writes them, by looking each word up. A session holds
// thousands of those and is read for every request, and the PDDL reader takes several times as long. Any other text
// gives nothing, and is left to that reader.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <span>
#include <string_view>

#include "planner/world/symbols.hpp"

namespace agley::world {

class CanonicalText {
 public:
  CanonicalText() = default;
  // The description must outlive this. Only its own objects are known.
  explicit CanonicalText(const pddl::Description& description);

  // Of objects, or an intention whose goal is such a fact.
  std::optional<Atom> fact(const Symbols& symbols, std::string_view text) const;
  std::optional<Action> step(const Symbols& symbols, std::string_view text) const;

 private:
  using Indices = boost::unordered_flat_map<std::string_view, std::uint32_t>;

  // "(name object ...)", as the name's index and the objects.
  std::optional<Atom> call(std::string_view text, const Indices& names) const;
  std::optional<Atom> plain_fact(const Symbols& symbols, std::string_view text) const;

  Indices predicates_;
  Indices actions_;
  Indices objects_;
};

}  // namespace agley::world
