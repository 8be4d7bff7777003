// Which actions could serve a goal, found by regressing it through the schemas with its constants bound, as magic sets
// do for Datalog (Bancilhon and others, 1986). The answer is patterns such as (attack bandit ANY ANY), so it costs what
// the domain costs, however many objects there are.
//
// A rule is taken if it writes a wanted literal, and then all that it reads is wanted, whatever branch or effect reads
// it. A variable that the goal does not bind stands for every object of its type. So the patterns cover every action
// from which a chain of causal links can lead to the goal, in any state.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/world/join.hpp"

namespace agley::task {

// A rule's or a literal's arguments, of which some are wildcards.
using Pattern = world::Values;

// A wildcard has this bit and a type. kUnbound is the wildcard of no particular type.
inline constexpr world::Value kWildcardBit = world::kExpressionBit >> 1U;

inline bool is_wildcard(world::Value value) { return (value & (world::kExpressionBit | kWildcardBit)) == kWildcardBit; }

// Whether everything that fits `narrow` fits `wide`. Plain arguments are a pattern too.
bool covers(const world::Symbols& symbols, world::Arguments wide, world::Arguments narrow);

// A schema's patterns that allow everything, or whatever has that agent.
std::vector<Pattern> open_patterns(const world::Symbols& symbols, const pddl::Schema& schema,
                                   std::optional<world::ObjectId> agent);

class Regression {
 public:
  enum class Purpose : std::uint8_t {
    Reasons,     // chains through the actor's own actions, and through its orders to others
    Plans,       // also whatever could keep an axiom or a conditional effect from doing harm
    Candidates,  // as Reasons, with happenings, and with narrower patterns too where the state suggests them
  };

  struct Demand {
    pddl::SchemaId schema = 0;
    Pattern pattern;
    bool for_any = false;  // whether the literal that it serves has a wildcard, so that any object would do
  };

  // Without an actor, anybody's actions serve.
  Regression(const world::Situation& situation, std::optional<world::ObjectId> actor, Purpose purpose,
             world::JoinBudget& effort);

  // For Candidates. If only a few keys open any door, it is those keys that are wanted, and not merely some things.
  void bind_static_conditions(std::uint32_t most_matches) { static_matches_ = most_matches; }

  // Unless this is null, the patterns hold in every mind, given the atoms that anyone is mistaken about. A belief can
  // then also come of a step that merely relies on its subject, since that may surprise an observer.
  void cover_minds(const world::TupleIndex* mistaken) { mistaken_ = mistaken; }

  // Returns the action patterns that are new.
  std::vector<Demand> want(const pddl::Formula& goal);

  bool serves(const world::Action& action) const;

 private:
  struct Wanted {
    world::Head head = 0;
    bool truth = true;
    Pattern pattern;
    bool is_believed = false;
    std::ptrdiff_t wildcards = 0;
  };

  void want(const world::Occurrence& read, const Pattern& bindings, bool both_ways, bool in_a_mind = false);
  void want(Wanted literal);
  void want_orders(const pddl::Formula& goal);
  void regress(const Wanted& literal);
  void regress_belief(const Wanted& literal);
  std::optional<Pattern> bind(const world::Occurrence& write, const Pattern& literal) const;
  void take(const world::LiftedRule& rule, const Pattern& bindings, bool for_any);
  void add(const world::LiftedRule& rule, const Pattern& pattern, bool for_any);
  void want_static_matches(const world::LiftedRule& rule, const Pattern& pattern);
  bool passes_static_tests(const pddl::Formula& condition, const Pattern& pattern) const;
  bool may_act(const pddl::Schema& action) const;
  std::vector<Pattern>& known_like(const Wanted& literal);
  bool includes(const std::vector<Pattern>& known, const Pattern& pattern) const;
  bool is_known(std::vector<Pattern>& known, const Pattern& pattern) const;
  Pattern sharpen(const world::LiftedRule& rule, Pattern bindings) const;

  const world::Situation& situation_;
  const world::Symbols& symbols_;
  std::optional<world::ObjectId> actor_;
  Purpose purpose_;
  world::JoinBudget& effort_;
  std::uint32_t static_matches_ = 0;
  const world::TupleIndex* mistaken_ = nullptr;
  std::vector<std::vector<Pattern>> literals_;  // by four times the head, plus two if believed, plus one if denied
  std::vector<std::vector<Pattern>> rules_;
  std::vector<Wanted> open_;
  std::vector<Demand> found_;
};

}  // namespace agley::task
