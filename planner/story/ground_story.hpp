#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "planner/story/story.hpp"
#include "planner/task/grounding.hpp"
#include "planner/task/stepper.hpp"
#include "planner/world/party.hpp"

namespace agley::story {

// What a step and its axioms, taken as one, relied on and asserted.
struct Footprint {
  using Set = world::InlineVector<task::Literal, 12>;

  Set needs;
  Set gives;
  Set cuts;
  Set asserted;  // what it gives, and what an axiom took back

  static bool has(const Set& set, task::Literal literal) { return std::ranges::find(set, literal) != set.end(); }

  explicit Footprint(const task::Trace& trace) {
    for (std::size_t index = 0; index < trace.size(); ++index) {
      const task::Trace::Event event = trace[index];
      for (const task::Literal literal : event.needs) {
        if (!has(gives, literal) && !has(needs, literal)) needs.push_back(literal);
      }
      for (const task::Literal literal : event.cuts) {
        gives.erase(std::ranges::remove(gives, literal).begin(), gives.end());
        cuts.push_back(literal);
      }
      for (Set* set : {&gives, &asserted}) set->insert(set->end(), event.gives.begin(), event.gives.end());
    }
  }
};

// A story's executed steps, as they ran in a grounding.
struct GroundStory {
  const task::Grounding& grounding;
  std::vector<task::ActionId> steps;
  std::vector<task::State> states;  // before each step, and after the last
  std::vector<Footprint> prints;
};

// The executed steps that keep the rest of the player's plan, or of an intended world, from ever being executed.
std::vector<Conflict> find_conflicts(const GroundStory& ground, std::span<const task::ActionId> plan,
                                     const world::Party& party, const Story& story);

// Fills in each step's `depends_on`. In any order that respects it, the steps run and change the same facts.
void add_dependencies(const GroundStory& ground, std::vector<Step>& steps);

}  // namespace agley::story
