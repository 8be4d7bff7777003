// Where each predicate and function is read and written by a world's actions, axioms and definitions. A change to a
// fact finds the rules that it can set off here, and a goal finds the rules that can bring it about.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/world/belief_usage.hpp"
#include "planner/world/invariants.hpp"
#include "planner/world/strata.hpp"
#include "planner/world/tuple.hpp"

namespace agley::world {

enum class Polarity : std::uint8_t { Positive, Negative, Both };

constexpr Polarity polarity_of(bool truth) { return truth ? Polarity::Positive : Polarity::Negative; }
constexpr bool overlap(Polarity a, Polarity b) { return a == b || a == Polarity::Both || b == Polarity::Both; }

struct LiftedRule;

// One mention of a fact or an integer.
struct Occurrence {
  const pddl::Formula* formula = nullptr;  // an Atom, a Fluent, or a Variable that stands for any literal
  Polarity polarity = Polarity::Both;      // Both for whatever is part of a number
  bool in_effect = false;                  // a read, by a `when`, an amount or a cost
  boost::container::small_vector<pddl::TypeId, 4> types;  // by argument: its variable's, if it is one
  const LiftedRule* rule = nullptr;
  bool is_believed = false;  // inside a `believes`

  bool is_any_literal() const { return formula->kind == pddl::Kind::Variable; }
};

// What a condition reads. `scope` has its free variables.
std::vector<Occurrence> reads_of(const pddl::Formula& condition, std::span<const pddl::Variable> scope = {});

struct LiftedRule {
  enum class Kind : std::uint8_t { Action, Axiom, Definition };

  Kind kind = Kind::Action;
  std::uint32_t number = 0;  // among all the rules. The actions come first, so an action's is its SchemaId
  const pddl::Schema* schema = nullptr;
  std::vector<Occurrence> reads;
  std::vector<Occurrence> writes;
  bool has_conditional_effects = false;
  bool mentions_beliefs = false;
  // For an axiom that changes only one character's beliefs, and reads nobody else's: that term.
  const pddl::Formula* perceiver = nullptr;
};

class RuleIndex {
 public:
  using Occurrences = std::span<const Occurrence* const>;

  explicit RuleIndex(std::shared_ptr<const pddl::Description> description);
  RuleIndex(const RuleIndex&) = delete;
  RuleIndex& operator=(const RuleIndex&) = delete;

  // The actions, then the axioms in firing order, then the definitions.
  std::span<const LiftedRule> rules() const { return rules_; }

  Occurrences readers(Head head) const { return readers_[head]; }
  Occurrences writers(Head head) const { return writers_[head]; }

  // Whether no effect mentions it, not even a system's.
  bool is_static(Head head) const { return !changes_[head]; }

  // Those that the rules can name are the first so many.
  ObjectId object_count() const { return description_->objects.size(); }

  const std::vector<PredicateGroup>& strata() const { return strata_; }
  const BeliefUsage& beliefs() const { return beliefs_; }

  // They are found when they are first asked for, since most requests need none.
  const std::vector<Invariant>& invariants() const;

 private:
  void add_rule(LiftedRule::Kind kind, const pddl::Schema& schema);
  std::vector<Head> heads_of(const Occurrence& occurrence) const;

  std::shared_ptr<const pddl::Description> description_;
  std::vector<LiftedRule> rules_;
  std::vector<std::vector<const Occurrence*>> readers_;
  std::vector<std::vector<const Occurrence*>> writers_;
  std::vector<bool> changes_;
  std::vector<PredicateGroup> strata_;
  BeliefUsage beliefs_;
  mutable std::once_flag invariants_found_;
  mutable std::vector<Invariant> invariants_;
};

}  // namespace agley::world
