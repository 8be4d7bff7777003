// Whether one rule keeps at most one fact of a group true, given that at most one was. See invariants.hpp.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/world/flat_rule.hpp"
#include "planner/world/invariants.hpp"

namespace agley::world {

// The check is about one fact of the group that the rule adds.
class BalanceCheck {
 public:
  using Term = FlatRule::Term;
  using Literal = FlatRule::Literal;
  using Effect = FlatRule::Effect;

  BalanceCheck(const pddl::Description& description, std::span<const Invariant::Member> members, const FlatRule& rule,
               const Effect& added);

  const std::vector<Term>& key() const { return key_; }
  const std::vector<Literal>& known() const { return known_; }  // what holds whenever the fact is added

  // Whether no other fact with its key stays true.
  bool is_balanced() const;

  // Whether the rule may add another fact with its key.
  bool is_too_heavy() const;

  // Whether the rule deletes another fact with its key. In a group that counts, it must not be about the same counted
  // object: to unlock a gate is no sign that only one gate can be locked.
  bool is_exchange() const;

 private:
  const Invariant::Member* member_of(const Literal& fact) const;
  bool shares_key(const Literal& fact) const;
  std::optional<Term> counted(const Literal& fact) const;
  bool is_known(const Literal& literal) const;
  bool is_bound(Term term) const;
  bool covers(const Invariant::Member& member, const Literal& fact) const;
  bool is_sure(const Effect& deleted) const;
  bool clears(const Invariant::Member& member) const;
  bool may_join(const Effect& other) const;

  const pddl::Description& description_;
  std::span<const Invariant::Member> members_;
  const FlatRule& rule_;
  const Effect& added_;
  std::vector<Term> key_;
  std::vector<Literal> known_;
};

}  // namespace agley::world
