#include "planner/world/invariants.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "planner/world/balance_check.hpp"
#include "planner/world/rule_index.hpp"

namespace agley::world {
namespace {

constexpr std::int64_t kMaxSynthesisSteps = 2'000'000;  // each compares about two literals

// All the positions but the counted one, which may be past the end.
std::vector<std::size_t> positions_without(std::size_t arity, std::size_t counted) {
  std::vector<std::size_t> positions(arity);
  std::iota(positions.begin(), positions.end(), 0);
  std::erase(positions, counted);
  return positions;
}

class InvariantFinder {
 public:
  InvariantFinder(const pddl::Description& description, const RuleIndex& index)
      : description_(description),
        index_(index),
        adders_(description.predicates.size()),
        initial_(description.predicates.size()) {
    for (const pddl::Schema& action : description.actions) rules_.emplace_back(action);
    for (const pddl::Schema& axiom : description.axioms) rules_.emplace_back(axiom);
    for (const FlatRule& rule : rules_) {
      for (const FlatRule::Effect& added : rule.adds) adders_[added.fact.predicate].emplace_back(&rule, &added);
    }
    for (const pddl::Formula& fact : description.initial) {
      if (fact.kind == pddl::Kind::Atom) initial_[fact.index].push_back(&fact);
    }
  }

  std::vector<Invariant> find() && {
    for (pddl::PredicateId predicate = 0; predicate < description_.predicates.size(); ++predicate) seed(predicate);
    if (std::ranges::any_of(rules_, &FlatRule::adds_anything)) return std::move(found_);
    for (; !queue_.empty() && steps_ < kMaxSynthesisSteps; queue_.pop_front()) examine(*queue_.front());
    return std::move(found_);
  }

 private:
  using Members = std::vector<Invariant::Member>;
  using Ranges = std::vector<Invariant::Range>;

  bool may_be_member(pddl::PredicateId id) const {
    const pddl::Predicate& predicate = description_.predicates[id];
    const auto takes_goal = [](const std::vector<pddl::Variable>& signature) {
      return std::ranges::count(signature, pddl::kExpressionType, &pddl::Variable::type) > 0;
    };
    return id > pddl::kDelegated && !predicate.derived && std::ranges::none_of(predicate.signatures, takes_goal);
  }

  void seed(pddl::PredicateId predicate) {
    for (const std::vector<pddl::Variable>& signature : description_.predicates[predicate].signatures) {
      const std::size_t arity = signature.size();
      if (description_.predicates[predicate].is_functional) {
        found_.push_back({.members = {{predicate, arity, positions_without(arity, arity - 1)}}});
      }
      if (!may_be_member(predicate) || adders_[predicate].empty()) continue;
      for (std::size_t counted = 0; counted <= arity; ++counted) {
        propose({{predicate, arity, positions_without(arity, counted)}});
      }
    }
  }

  // The key's parts are put in the first member's order, so that a group has one spelling.
  void propose(Members members) {
    std::ranges::sort(members);
    std::vector<std::size_t> order = positions_without(members[0].key.size(), members[0].key.size());
    std::ranges::sort(order, {}, [&](std::size_t part) { return members[0].key[part]; });
    for (Invariant::Member& member : members) {
      const std::vector<std::size_t> key = member.key;
      std::ranges::transform(order, member.key.begin(), [&](std::size_t part) { return key[part]; });
    }
    steps_ += std::ssize(members) * std::ssize(members);
    if (const auto [stored, is_new] = seen_.insert(std::move(members)); is_new) queue_.push_back(&*stored);
  }

  void propose_with(Members members, std::span<const FlatRule::Term> key, const FlatRule::Literal& deleted) {
    if (!may_be_member(deleted.predicate) || deleted.terms.size() > key.size() + 1) return;
    if (std::ranges::count(members, deleted.predicate, &Invariant::Member::predicate) > 0) return;
    Invariant::Member member{deleted.predicate, deleted.terms.size()};
    for (const FlatRule::Term term : key) {
      const auto position = static_cast<std::size_t>(std::ranges::find(deleted.terms, term) - deleted.terms.begin());
      if (position == member.arity || std::ranges::count(member.key, position) > 0) return;
      member.key.push_back(position);
    }
    members.push_back(std::move(member));
    propose(std::move(members));
  }

  // A fact that no effect changes narrows a variable to the objects that the start has there.
  Invariant::Range range_of(const FlatRule& rule, FlatRule::Term term, std::span<const FlatRule::Literal> known) {
    if (!term.is_variable) return {description_.objects[term.index].type, std::vector<ObjectId>{term.index}};
    Invariant::Range range{rule.types[term.index]};
    for (const FlatRule::Literal& literal : known) {
      const auto place = std::ranges::find(literal.terms, term);
      if (!literal.is_atom(true) || place == literal.terms.end()) continue;
      if (!may_be_member(literal.predicate) || !index_.is_static(predicate_head(literal.predicate))) continue;
      const std::vector<ObjectId>& objects = column(literal.predicate, place - literal.terms.begin());
      if (!range.objects || objects.size() < range.objects->size()) range.objects = objects;
    }
    // A list of everyone says nothing, and would leave out the objects that a game adds.
    if (range.objects && lists_all(range)) range.objects.reset();
    return range;
  }

  const std::vector<ObjectId>& column(pddl::PredicateId predicate, std::size_t position) {
    const auto [entry, is_new] = columns_.try_emplace({predicate, position});
    if (!is_new) return entry->second;
    std::set<ObjectId> objects;
    for (const pddl::Formula* fact : initial_[predicate]) {
      if (position < fact->parts.size()) objects.insert(fact->parts[position].index);
    }
    return entry->second = {objects.begin(), objects.end()};
  }

  bool lists_all(const Invariant::Range& range) const {
    for (ObjectId object = 0; object < description_.objects.size(); ++object) {
      if (description_.is_a(description_.objects[object].type, range.type) &&
          !std::ranges::binary_search(*range.objects, object)) {
        return false;
      }
    }
    return true;
  }

  Ranges ranges_of(const FlatRule& rule, const BalanceCheck& check) {
    Ranges ranges;
    for (const FlatRule::Term term : check.key()) ranges.push_back(range_of(rule, term, check.known()));
    return ranges;
  }

  bool is_within(const Invariant::Range& narrow, const Invariant::Range& wide) const {
    return description_.is_a(narrow.type, wide.type) &&
           (!wide.objects || (narrow.objects && std::ranges::includes(*wide.objects, *narrow.objects)));
  }

  bool is_excepted(const Invariant& group, const Ranges& keys) const {
    return std::ranges::any_of(group.exceptions, [&](const Ranges& exception) {
      return std::ranges::equal(keys, exception, [&](const auto& a, const auto& b) { return is_within(a, b); });
    });
  }

  void except(Invariant& group, Ranges keys) const {
    if (!is_excepted(group, keys)) group.exceptions.push_back(std::move(keys));
  }

  // If one person starts with two things, then it is no rule of this world that a person has only one.
  void check_start(Invariant& group) const {
    std::map<std::vector<ObjectId>, const pddl::Formula*> first;
    for (const Invariant::Member& member : group.members) {
      for (const pddl::Formula* fact : initial_[member.predicate]) {
        if (fact->parts.size() != member.arity) continue;
        std::vector<ObjectId> key;
        key.reserve(member.key.size());
        for (const std::size_t position : member.key) key.emplace_back(fact->parts[position].index);
        const pddl::Formula* other = first.try_emplace(key, fact).first->second;
        const auto object = &pddl::Formula::index;
        if (other->index == fact->index && std::ranges::equal(other->parts, fact->parts, {}, object, object)) continue;
        Ranges alike;
        for (const ObjectId part : key) alike.push_back({description_.objects[part].type});
        except(group, std::move(alike));
      }
    }
  }

  void examine(const Members& members) {
    Invariant group{members};
    std::vector<Ranges> exchanged;
    for (const Invariant::Member& member : members) {
      for (const auto& [rule, added] : adders_[member.predicate]) {
        if (added->fact.terms.size() != member.arity) continue;
        steps_ += (std::ssize(rule->adds) + std::ssize(rule->deletes)) * (1 + std::ssize(rule->precondition));
        if (steps_ >= kMaxSynthesisSteps) return;
        const BalanceCheck check(description_, members, *rule, *added);
        const bool is_balanced = check.is_balanced();
        if (!is_balanced || check.is_too_heavy()) {
          except(group, ranges_of(*rule, check));
        } else if (check.is_exchange()) {
          exchanged.push_back(ranges_of(*rule, check));
        }
        if (is_balanced && (members.size() > 1 || member.is_counted())) continue;  // one fact alone always passes
        for (const FlatRule::Effect& deleted : rule->deletes) propose_with(members, check.key(), deleted.fact);
      }
    }
    const auto is_idle = [&] {
      return std::ranges::all_of(exchanged, [&](const Ranges& keys) { return is_excepted(group, keys); });
    };
    if (is_idle()) return;
    check_start(group);
    if (!is_idle()) found_.push_back(std::move(group));
  }

  const pddl::Description& description_;
  const RuleIndex& index_;
  std::vector<FlatRule> rules_;
  std::vector<std::vector<std::pair<const FlatRule*, const FlatRule::Effect*>>> adders_;  // by predicate
  std::vector<std::vector<const pddl::Formula*>> initial_;                                // by predicate
  std::map<std::pair<pddl::PredicateId, std::size_t>, std::vector<ObjectId>> columns_;
  std::set<Members> seen_;
  std::deque<const Members*> queue_;
  std::vector<Invariant> found_;
  std::int64_t steps_ = 0;
};

}  // namespace

void Invariant::add_rivals(const pddl::Description& description, const Atom& fact, std::vector<Atom>& patterns) const {
  const auto own = std::ranges::find_if(members, [&](const Member& member) {
    return predicate_head(member.predicate) == fact.head && member.arity == fact.arguments.size();
  });
  if (own == members.end()) return;
  const auto is_in = [&](std::size_t position, const Range& range) {
    const Value value = fact.arguments[position];
    if (value == kUnbound) return false;
    return is_expression(value) || (description.is_a(description.objects[value].type, range.type) &&
                                    (!range.objects || std::ranges::binary_search(*range.objects, ObjectId(value))));
  };
  if (std::ranges::any_of(exceptions, [&](const auto& keys) { return std::ranges::equal(own->key, keys, is_in); })) {
    return;
  }
  for (const Member& member : members) {
    if (&member == &*own && !member.is_counted()) continue;
    Atom pattern{predicate_head(member.predicate), Values(member.arity, kUnbound)};
    for (std::size_t part = 0; part < member.key.size(); ++part) {
      pattern.arguments[member.key[part]] = fact.arguments[own->key[part]];
    }
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(std::move(pattern));
  }
}

std::vector<Invariant> find_invariants(const pddl::Description& description, const RuleIndex& rules) {
  return InvariantFinder(description, rules).find();
}

}  // namespace agley::world
