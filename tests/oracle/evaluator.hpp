// What terms mean in one state: whether a condition holds and on which literals, and what an effect would do.
#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <cstdint>
#include <utility>

#include "tests/oracle/terms.hpp"

namespace agley::oracle {

using Facts = boost::container::flat_set<TermId>;
using Literals = boost::container::flat_set<Literal>;

struct State {
  Facts facts;
  boost::container::flat_map<TermId, std::int32_t> integers;  // only those that differ from their unset value

  bool operator==(const State&) const = default;
};

// One step, one firing of an axiom, or one change of a derived fact.
struct Event {
  Literals needs;
  Literals gives;
  Literals cuts;  // the literals whose earlier causal links end here
};

// Clamps the value to the integer's bounds.
void set_integer(const Terms& terms, State& state, TermId fluent, std::int64_t value);

class Evaluator {
 public:
  Evaluator(const Terms& terms, const State& state) : terms_(terms), state_(state) {}

  bool holds(TermId condition) const;
  std::int64_t value(TermId expression) const;

  // Adds the literals that give the condition the truth value that it has.
  void add_support(TermId condition, Literals& support) const;

  // The event of a rule whose condition holds, and the state straight after it.
  std::pair<Event, State> fire(TermId condition, TermId effect) const;

 private:
  struct Changes;

  void add_movements(TermId expression, int direction, Literals& support) const;
  void add_comparison(const Term& comparison, bool truth, Literals& support) const;
  void add_weight(const Term& weight, int direction, Literals& support) const;
  void add_deciders(TermId condition, Literals& support) const;
  int direction_through(const Term& product, std::size_t part, int direction) const;
  bool gather(TermId effect, bool truth, Changes& changes) const;

  const Terms& terms_;
  const State& state_;
};

}  // namespace agley::oracle
