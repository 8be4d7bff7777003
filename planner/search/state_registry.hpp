// The states that the searches for one answer have met, each stored once, and the steps between them. A vertex is a
// state with its position in the player's plan. Actions are filed under their rarest precondition, so that finding the
// applicable ones looks at few others.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/task/stepper.hpp"

namespace agley::search {

// A state together with a position in the player's plan.
using VertexId = pddl::Id<struct VertexTag>;

class StateRegistry {
 public:
  explicit StateRegistry(const task::Task& task);

  VertexId add(task::StateView state, std::uint32_t position);

  // Valid until the next vertex is added.
  task::StateView state(VertexId vertex) const {
    return task::StateView({words_.data() + std::size_t{vertex} * width_, width_});
  }
  std::uint32_t position(VertexId vertex) const { return positions_[vertex]; }

  // The action's condition must hold.
  VertexId step(VertexId from, task::ActionId action, bool advances, task::Trace* trace = nullptr);

  // Replaces `actions` with those of the offered ones whose condition holds.
  void applicable(task::StateView now, std::vector<task::ActionId>& actions) const;
  void applicable(VertexId vertex, std::vector<task::ActionId>& actions) const { applicable(state(vertex), actions); }
  void offer(std::span<const task::ActionId> actions);

  std::size_t bytes() const;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    VertexId vertex = kEmpty;
  };

  static constexpr VertexId kEmpty = ~0U;

  void grow_table();

  const task::Task& task_;
  task::Stepper stepper_;
  task::State scratch_;
  std::size_t width_;
  std::vector<task::Word> words_;
  std::vector<std::uint32_t> positions_;
  std::vector<Slot> table_;  // open addressing, since the keys live in `words_`

  // Each action is filed under one of its literals, so only those under true literals are tested.
  world::Lists<task::ActionId> by_literal_;
  std::vector<task::Word> filed_;
  std::vector<task::ActionId> unfiled_;
};

}  // namespace agley::search
