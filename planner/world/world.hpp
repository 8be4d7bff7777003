// A world's rules and its own starting state, and the way from a request's `state` to a grounding that covers it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/world/grounding.hpp"

namespace agley::world {

// A request's `state`. `facts` replaces the world's initial facts; then `remove` and `add` edit them.
struct StateEdit {
  std::optional<std::vector<std::string>> facts;
  std::vector<std::string> remove;
  std::vector<std::string> add;
  std::vector<std::pair<std::string, std::string>> objects;  // name and type
};

// A settled state, with the grounding that gives its bits a meaning.
struct Situation {
  std::shared_ptr<const Grounding> grounding;
  State state;

  // Everything that is true, static facts and integers too, in a form that `StateEdit::facts` takes.
  std::vector<std::string> facts() const;
};

// The net difference between two states, as text. An integer's old value is removed and its new one added.
struct Difference {
  std::vector<std::string> add;
  std::vector<std::string> remove;
};

Difference difference(const Grounding& grounding, StateView before, StateView after);

class FactIndex;
class FactSet;
class GroundingCache;

// Safe to share between threads.
class World {
 public:
  // Throws InputError if the world is too large to ground, or if its axioms never settle.
  explicit World(pddl::Description description, const Deadline& deadline = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  const pddl::Description& description() const { return *description_; }
  const Situation& start() const { return start_; }

  // Throws Refusal. `calls` are the steps that the request names, in case they bring expressions of their own.
  Situation situate(const StateEdit& edit, const Deadline& deadline = {},
                    std::span<const std::string> calls = {}) const;

 private:
  std::shared_ptr<const pddl::Description> description_;
  Situation start_;
  std::unique_ptr<const FactIndex> index_;
  std::unique_ptr<const FactSet> initial_;
  std::unique_ptr<GroundingCache> cache_;
};

}  // namespace agley::world
