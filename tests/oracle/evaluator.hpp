// What terms mean in one state: whether a condition holds and on which literals, and what an effect would do.
#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "tests/oracle/terms.hpp"

namespace agley::oracle {

using Facts = boost::container::flat_set<TermId>;
using Literals = boost::container::flat_set<Literal>;

struct State {
  Facts facts;
  boost::container::flat_map<TermId, double> values;  // only those that differ from their unset value

  // Whose beliefs these are, and the whole state that each other character believes in. There are no minds in a world
  // without beliefs, or at the greatest depth.
  std::optional<pddl::ObjectId> owner;
  boost::container::flat_map<pddl::ObjectId, const State*> minds;

  const State* believed_by(pddl::ObjectId character) const {
    const auto mind = minds.find(character);
    return mind == minds.end() ? this : mind->second;
  }
  bool has_beliefs() const { return owner || !minds.empty(); }

  bool operator==(const State&) const = default;
};

// New values for facts (1 or 0) and integers, each perhaps inside some `believes`.
using Edits = std::map<TermId, double>;

// One step, one firing of an axiom, or one change of a derived fact.
struct Event {
  Literals needs;
  Literals gives;
  Literals cuts;     // the literals whose earlier causal links end here
  Literals written;  // the needs as the rule names them
};

struct Firing {
  Event event;
  State state;    // straight after it, with the minds as they were
  Edits beliefs;  // what it puts into those
};

enum class Firer : std::uint8_t { Action, Other };

// Clamps the value to the function's bounds.
void set_value(const Terms& terms, State& state, TermId fluent, double value);

class Evaluator {
 public:
  Evaluator(const Terms& terms, const State& state) : terms_(terms), state_(state) {}

  bool holds(TermId condition) const;
  double value(TermId expression) const;  // NaN if it reads what is not set, or divides by zero

  // Whether the effect can be computed.
  bool is_defined(TermId effect) const;

  // Adds the literals that give the condition the truth value that it has, as it names them.
  void add_support(TermId condition, Literals& support) const;

  // The same literals without each `believes` that leads back to the state that it is in.
  Literals resolved(const Literals& written) const;

  // For a rule whose condition holds.
  Firing fire(TermId condition, TermId effect, Firer firer = Firer::Other) const;

  // A fact or an integer as an Edit names it, without the `believes` of a state's own owner. Nothing if it is in a
  // mind that is too deep to be kept.
  std::optional<TermId> place_of(TermId term) const;
  double content_of(TermId place) const;

  // In the state that the character of a `believes` believes in.
  Evaluator inside(const Term& belief) const;

 private:
  struct Changes;

  // For what is under a negation. An undefined comparison counts against the whole condition.
  Evaluator opposite() const { return with_undefined_as(!undefined_holds_); }
  Evaluator with_undefined_as(bool truth) const;
  bool compare(const Term& comparison) const;

  TermId resolved(TermId term) const;
  void add_believed(const Term& belief, const Literals& believed, Literals& support) const;
  void add_movements(TermId expression, int direction, Literals& support) const;
  void add_comparison(const Term& comparison, bool truth, Literals& support) const;
  void add_weight(const Term& weight, int direction, Literals& support) const;
  void add_deciders(TermId condition, Literals& support) const;
  int direction_through(const Term& product, std::size_t part, int direction) const;
  bool gather(TermId effect, bool truth, Changes& changes) const;
  bool gather_belief(const Term& belief, bool truth, Changes& changes) const;
  bool gather_update(const Term& update, Changes& changes) const;

  const Terms& terms_;
  const State& state_;
  bool undefined_holds_ = false;
};

}  // namespace agley::oracle
