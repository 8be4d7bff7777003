// One thing that a character believes, or believes that another believes.
#pragma once

#include <optional>
#include <vector>

#include "planner/world/state.hpp"

namespace agley::world {

// The characters round a fact, the outermost first: {maid, guard} for what the maid believes that the guard believes.
using Believers = InlineVector<ObjectId, 2>;

// Characters know their own beliefs, so one that would follow itself, or the owner of the state, is left out.
inline void add_believer(Believers& believers, ObjectId character, std::optional<ObjectId> owner) {
  if (character != (believers.empty() ? owner : believers.back())) believers.push_back(character);
}

struct Belief {
  Believers believers;
  Assignment assignment;

  bool operator==(const Belief&) const = default;
};

// What an effect comes to in one state.
struct Effects {
  std::vector<Assignment> facts;
  std::vector<Belief> beliefs;

  bool empty() const { return facts.empty() && beliefs.empty(); }

  void add(Belief belief) {
    belief.believers.empty() ? facts.push_back(std::move(belief.assignment)) : beliefs.push_back(std::move(belief));
  }
};

// The beliefs that begin with the character, as they stand in that character's own state.
Effects held_by(std::span<const Belief> beliefs, ObjectId character);

// The outermost believers, in rising order.
std::vector<ObjectId> holders_of(std::span<const Belief> beliefs);

}  // namespace agley::world
