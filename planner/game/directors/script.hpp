// triggers.json: an author's rules of the form "when this holds, that action is taken". Conditions are PDDL, compiled
// and evaluated like any other. Immutable, and valid for every grounding of its world.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::world::json {
class Value;
}

namespace agley::game {

struct Trigger {
  std::string name;
  std::vector<pddl::Variable> variables;  // in slots 0, 1, ...
  pddl::Formula when;                     // with the script's terms written out
  pddl::SchemaId action = 0;
  std::vector<pddl::Formula> arguments;  // objects and variables
};

inline constexpr std::uint32_t kDefaultFiringsInARow = 10;

struct Script {
  std::vector<Trigger> triggers;  // the first that can fire does
  std::uint32_t max_in_a_row = kDefaultFiringsInARow;
};

// Reports errors through `file`. An absent file gives a script without triggers.
Script read_script(const pddl::Description& description, pddl::ObjectId player, const world::json::Value& file);

}  // namespace agley::game
