// triggers.json: an author's rules of the form "when this holds, that action is taken". Conditions are PDDL,
// evaluated like any other. Immutable, and valid for every situation of its world.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::json {
class Value;
}

namespace agley::play {

struct Trigger {
  std::string name;
  std::vector<pddl::Variable> variables;  // those that the action has
  pddl::Formula condition;                // of those: the trigger's `when`, and the action's precondition
  pddl::SchemaId action = 0;
  std::vector<pddl::Formula> arguments;  // objects, variables and ground literals
  std::size_t scope = 0;                 // how many slots its declared variables take
  bool always = false;                   // it also runs beside the planner
};

inline constexpr std::uint32_t kMaxTriggers = 1000;  // and as many terms
inline constexpr std::uint32_t kMostFiringsInARow = 100;
inline constexpr std::uint32_t kDefaultFiringsInARow = 10;

struct Script {
  std::vector<Trigger> triggers;  // the first that can fire does
  std::uint32_t max_in_a_row = kDefaultFiringsInARow;
  std::optional<pddl::FunctionId> foreseen_turns;  // if any trigger runs beside the planner; see foresight.hpp
};

// Reports errors through `file`. An absent file gives a script without triggers.
Script read_script(const pddl::Description& description, pddl::ObjectId player, const json::Value& file);

}  // namespace agley::play
