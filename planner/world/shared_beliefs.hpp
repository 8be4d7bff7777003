// Beliefs as saves keep them. Most mistakes are shared by everyone who missed the same step, so one text names all who
// share one: `(believes maid (believes cook;guard (not (thief hero))))`. No name can hold the semicolon.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/world/belief.hpp"
#include "planner/world/canonical_text.hpp"
#include "planner/world/situation.hpp"

namespace agley::world {

inline constexpr char kBetweenBelievers = ';';

// Views into such a text, which a single belief's is too.
struct SharedBelief {
  // Nothing for any other fact.
  static std::optional<SharedBelief> of(std::string_view text);

  std::vector<std::string_view> names() const;
  std::string text_for(std::string_view name) const;

  std::string_view before;
  std::string_view believers;  // the innermost
  std::string_view after;
  std::uint32_t depth = 0;
};

// Those that `list_beliefs` gives.
std::vector<std::string> list_shared_beliefs(const Situation& situation);

// These beliefs in as few texts as can be.
std::vector<std::string> shared_texts(const Symbols& symbols, std::span<const Belief> beliefs);

// Throws InputError. With the world's `spelling` it is quicker.
std::vector<Belief> read_shared_beliefs(const Symbols& symbols, std::span<const std::string> texts,
                                        const CanonicalText* spelling = nullptr);

}  // namespace agley::world
