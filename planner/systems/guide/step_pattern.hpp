// The steps that a norm is about: an action, and perhaps some of its arguments.
//
//   attack
//   attack guard                       one of its arguments is the guard
//   attack any trader                  one that is not an agent is a trader
//   (give ?who any coin guard ?here)   each argument in its place
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/saves/renames.hpp"
#include "planner/world/party.hpp"

namespace agley::guide {

inline constexpr std::string_view kAnyOfType = "any";

struct ArgumentPattern {
  enum class Kind : std::uint8_t { Variable, Object, Type };

  Kind kind = Kind::Variable;
  std::string name;      // as the world spells it. A variable's is in lower case
  std::uint32_t id = 0;  // of the object or the type

  bool operator==(const ArgumentPattern&) const = default;
};

struct StepPattern {
  pddl::SchemaId action = 0;
  std::vector<ArgumentPattern> arguments;
  bool is_in_order = false;  // one for each parameter. Only then are there variables

  // A variable that comes twice matches the same thing twice, and `?player` any of the party.
  bool matches(const world::Symbols& symbols, const world::Party& party, const world::Action& step) const;

  // As a line has it.
  std::string text(const std::string& action_name) const;

  bool operator==(const StepPattern&) const = default;
};

// Such a text, with other names in place of the world's.
std::string map_step_pattern(std::string_view text, const play::NameMap& map);

}  // namespace agley::guide
