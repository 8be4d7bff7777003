#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "planner/world/stepper.hpp"

namespace agley::story {

// What a step and its axioms, taken as one, relied on and asserted.
struct Footprint {
  using Set = boost::container::small_vector<world::Literal, 12>;

  Set needs;
  Set gives;
  Set cuts;
  Set asserted;  // what it gives, and what an axiom took back

  static bool has(const Set& set, world::Literal literal) { return std::ranges::find(set, literal) != set.end(); }

  explicit Footprint(const world::Trace& trace) {
    for (std::size_t index = 0; index < trace.size(); ++index) {
      const world::Trace::Event event = trace[index];
      for (const world::Literal literal : event.needs) {
        if (!has(gives, literal) && !has(needs, literal)) needs.push_back(literal);
      }
      for (const world::Literal literal : event.cuts) {
        gives.erase(std::ranges::remove(gives, literal).begin(), gives.end());
        cuts.push_back(literal);
      }
      for (Set* set : {&gives, &asserted}) set->insert(set->end(), event.gives.begin(), event.gives.end());
    }
  }
};

}  // namespace agley::story
