#include "planner/world/balance_check.hpp"

#include <algorithm>
#include <map>

namespace agley::world {
namespace {

std::vector<FlatRule::Term> key_in(const Invariant::Member& member, const FlatRule::Literal& fact) {
  std::vector<FlatRule::Term> key;
  key.reserve(member.key.size());
  for (const std::size_t position : member.key) key.push_back(fact.terms[position]);
  return key;
}

// Terms that are assumed to be equal.
class TermUnifier {
 public:
  using Term = FlatRule::Term;
  using Terms = std::span<const Term>;

  Term find(Term term) const {
    for (auto next = equal_to_.find(term); next != equal_to_.end(); next = equal_to_.find(term)) term = next->second;
    return term;
  }

  bool same(Terms one, Terms other) const {
    return std::ranges::equal(one, other, [&](Term a, Term b) { return find(a) == find(b); });
  }

  // Returns whether they can be equal.
  bool unify(Terms one, Terms other) {
    for (std::size_t index = 0; index < one.size(); ++index) {
      const Term a = std::min(find(one[index]), find(other[index]));
      const Term b = std::max(find(one[index]), find(other[index]));
      if (a == b) continue;
      if (!b.is_variable) return false;
      equal_to_[b] = a;
    }
    return true;
  }

  bool refutes(std::span<const FlatRule::Literal> literals) const {
    return std::ranges::any_of(literals, [&](const FlatRule::Literal& one) {
      if (one.opaque != nullptr || one.truth) return false;
      if (one.kind == pddl::Kind::Same) return find(one.terms[0]) == find(one.terms[1]);
      return std::ranges::any_of(literals, [&](const FlatRule::Literal& other) {
        return other.is_atom(true) && other.predicate == one.predicate && same(one.terms, other.terms);
      });
    });
  }

 private:
  std::map<Term, Term> equal_to_;
};

bool may_share_objects(const pddl::Description& description, const FlatRule& rule, FlatRule::Term a, FlatRule::Term b) {
  const auto type = [&](FlatRule::Term term) {
    return description.types[term.is_variable ? rule.types[term.index] : description.objects[term.index].type].covers;
  };
  return (type(a) & type(b)).any();
}

}  // namespace

BalanceCheck::BalanceCheck(const pddl::Description& description, std::span<const Invariant::Member> members,
                           const FlatRule& rule, const Effect& added)
    : description_(description),
      members_(members),
      rule_(rule),
      added_(added),
      key_(key_in(*member_of(added.fact), added.fact)),
      known_(rule.precondition) {
  known_.insert(known_.end(), added.guard.begin(), added.guard.end());
}

const Invariant::Member* BalanceCheck::member_of(const Literal& fact) const {
  if (fact.opaque != nullptr || fact.kind != pddl::Kind::Atom) return nullptr;
  const auto found = std::ranges::find(members_, fact.predicate, &Invariant::Member::predicate);
  return found != members_.end() && found->arity == fact.terms.size() ? &*found : nullptr;
}

bool BalanceCheck::shares_key(const Literal& fact) const {
  const Invariant::Member* member = member_of(fact);
  return member != nullptr && key_in(*member, fact) == key_;
}

std::optional<FlatRule::Term> BalanceCheck::counted(const Literal& fact) const {
  for (std::size_t position = 0; position < fact.terms.size(); ++position) {
    if (std::ranges::count(member_of(fact)->key, position) == 0) return fact.terms[position];
  }
  return std::nullopt;
}

bool BalanceCheck::is_known(const Literal& literal) const { return std::ranges::count(known_, literal) > 0; }

bool BalanceCheck::is_bound(Term term) const {
  return !term.is_variable || term.index < rule_.parameters || std::ranges::count(added_.variables, term.index) > 0;
}

// Whether the fact stands for all of that member's facts with the key.
bool BalanceCheck::covers(const Invariant::Member& member, const Literal& fact) const {
  if (member_of(fact) != &member || !shares_key(fact)) return false;
  const std::optional<Term> term = counted(fact);
  if (!term) return true;
  if (is_bound(*term)) return false;
  const auto position = std::ranges::find(fact.terms, *term) - fact.terms.begin();
  return std::ranges::all_of(description_.predicates[member.predicate].signatures, [&](const auto& signature) {
    return signature.size() != member.arity || description_.is_a(signature[position].type, rule_.types[term->index]);
  });
}

// Whether its fact ends up false whenever ours is added, unless it is ours.
bool BalanceCheck::is_sure(const Effect& deleted) const {
  const std::optional<Term> theirs = counted(deleted.fact);
  const std::optional<Term> ours = counted(added_.fact);
  const auto spares_ours = [&](const Literal& literal) {
    return literal.kind == pddl::Kind::Same && !literal.truth && deleted.fact.predicate == added_.fact.predicate &&
           theirs && std::ranges::is_permutation(literal.terms, std::vector{*theirs, *ours});
  };
  const auto is_settled = [&](std::uint32_t variable) {
    return is_bound({true, variable}) || theirs == Term{true, variable};
  };
  return std::ranges::all_of(deleted.variables, is_settled) &&
         std::ranges::all_of(deleted.guard, [&](const Literal& literal) {
           return literal == deleted.fact || is_known(literal) || spares_ours(literal);
         });
}

bool BalanceCheck::clears(const Invariant::Member& member) const {
  if (member_of(added_.fact) == &member && !member.is_counted()) return true;
  return std::ranges::any_of(known_, [&](const Literal& each) { return !each.truth && covers(member, each); }) ||
         std::ranges::any_of(rule_.deletes,
                             [&](const Effect& each) { return covers(member, each.fact) && is_sure(each); });
}

bool BalanceCheck::is_balanced() const {
  const auto takes_the_true_one = [&](const Effect& deleted) {
    return shares_key(deleted.fact) && is_known(deleted.fact) && is_sure(deleted);
  };
  return is_known(added_.fact) || std::ranges::any_of(rule_.deletes, takes_the_true_one) ||
         std::ranges::all_of(members_, [&](const Invariant::Member& member) { return clears(member); });
}

// Supposes that both effects apply with one key, and draws what follows, since the group held before the step.
bool BalanceCheck::may_join(const Effect& other) const {
  const std::vector<Term> their_key = key_in(*member_of(other.fact), other.fact);
  const auto may_be_equal = [&](Term a, Term b) { return may_share_objects(description_, rule_, a, b); };
  if (!std::ranges::equal(key_, their_key, may_be_equal)) return false;

  // Its `forall`s may be at other objects than ours.
  const auto apart = [&](Literal literal) {
    for (Term& term : literal.terms) {
      if (term.is_variable && term.index >= rule_.parameters) {
        term.index += static_cast<std::uint32_t>(rule_.types.size());
      }
    }
    return literal;
  };
  const Literal theirs = apart(other.fact);
  std::vector<Literal> known = known_;
  for (const Literal& literal : other.guard) known.push_back(apart(literal));

  TermUnifier unifier;
  if (!unifier.unify(key_, key_in(*member_of(theirs), theirs))) return false;
  const Literal* was_true = nullptr;
  for (const Literal& literal : known) {
    const Invariant::Member* member = member_of(literal);
    if (member == nullptr || !literal.truth || !unifier.same(key_in(*member, literal), key_)) continue;
    if (was_true == nullptr) was_true = &literal;
    if (was_true->predicate != literal.predicate || !unifier.unify(was_true->terms, literal.terms)) return false;
  }
  if (theirs.predicate == added_.fact.predicate && unifier.same(theirs.terms, added_.fact.terms)) return false;
  return !unifier.refutes(known);
}

bool BalanceCheck::is_too_heavy() const {
  return std::ranges::any_of(rule_.adds,
                             [&](const Effect& other) { return member_of(other.fact) != nullptr && may_join(other); });
}

bool BalanceCheck::is_exchange() const {
  const bool counts = std::ranges::any_of(members_, &Invariant::Member::is_counted);
  return std::ranges::any_of(rule_.deletes, [&](const Effect& deleted) {
    return shares_key(deleted.fact) && deleted.fact != added_.fact &&
           (!counts || counted(deleted.fact) != counted(added_.fact));
  });
}

}  // namespace agley::world
