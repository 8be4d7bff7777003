// The states that the searches for one story have met, true and believed, and the steps between them.
#pragma once

#include <span>
#include <vector>

#include "planner/search/state_registry.hpp"
#include "planner/task/grounding.hpp"

namespace agley::story {

using search::VertexId;

using Steps = std::span<const task::ActionId>;

class StateSpace {
 public:
  StateSpace() = default;
  StateSpace(const StateSpace&) = delete;
  StateSpace& operator=(const StateSpace&) = delete;
  virtual ~StateSpace() = default;

  // The task may be a part of the grounding's, with ids of its own.
  virtual const task::Grounding& grounding() const = 0;
  virtual const task::Task& task() const = 0;
  virtual const world::Action& lift(task::ActionId action) const = 0;
  virtual task::FactId lift_fact(task::FactId fact) const = 0;

  virtual bool needs_reasons(task::ActionId action) const = 0;

  virtual task::StateView state(VertexId vertex) const = 0;
  virtual VertexId step(VertexId from, task::ActionId action, task::Trace* trace = nullptr) = 0;
  virtual VertexId believed_by(VertexId vertex, world::ObjectId character) = 0;
  virtual std::size_t bytes() const = 0;

  // The vertices before each step, and after the last.
  std::vector<VertexId> walk(VertexId from, Steps steps) {
    std::vector<VertexId> vertices;
    vertices.reserve(steps.size() + 1);
    vertices.push_back(from);
    for (const task::ActionId action : steps) vertices.push_back(step(vertices.back(), action));
    return vertices;
  }
};

}  // namespace agley::story
