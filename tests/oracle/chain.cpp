#include "tests/oracle/chain.hpp"

namespace agley::oracle {

bool add_if_new(Chains& chains, const Chain& chain) {
  if (std::ranges::any_of(chains, [&](const Chain& known) { return known.covers(chain); })) return false;
  chains.push_back(chain);
  return true;
}

std::optional<TermId> ChainFollower::delegated_goal(const Chain& chain) const {
  const Term& atom = terms_[chain.tip.fact];
  const bool delegates = chain.tip.truth && atom.kind == pddl::Kind::Atom && atom.index == pddl::kDelegated &&
                         atom.parts.size() > 1 && atom.parts[0] == character_;
  return delegates ? std::optional(atom.parts[1]) : std::nullopt;
}

bool ChainFollower::is_relied_on(const Chain& chain, const Literals& needs) const {
  if (needs.contains(chain.tip)) return !chain.severed;
  const std::optional<TermId> goal = delegated_goal(chain);
  const std::optional<Literal> literal = goal ? terms_.as_literal(*goal) : std::nullopt;
  return literal && needs.contains(*literal);
}

// Each chain either waits for a later event or, if this one relies on it, goes on through any of its assertions.
Chains ChainFollower::pass(const Chains& chains, const Event& event, bool may_join) const {
  Chains next;
  for (const Chain& chain : chains) {
    if (!event.cuts.contains(chain.tip)) {
      add_if_new(next, chain);
    } else if (delegated_goal(chain)) {
      add_if_new(next, {chain.tip, true, chain.used});
    }
    if (!may_join || !is_relied_on(chain, event.needs)) continue;
    for (const Literal given : event.gives) {
      Chain longer{given, false, chain.used};
      if (longer.used.insert(given.fact).second) add_if_new(next, longer);
    }
  }
  return next;
}

Chains ChainFollower::pass_axioms(Chains chains, const Transition& step) const {
  for (std::size_t event = 1; event < step.events.size(); ++event) chains = pass(chains, step.events[event], true);
  return chains;
}

Chains ChainFollower::start(const Transition& step) const {
  Chains chains;
  for (const Literal given : step.events[0].gives) chains.push_back({given, false, {given.fact}});
  return pass_axioms(std::move(chains), step);
}

Chains ChainFollower::follow(const Chain& chain, const Transition& step) const {
  return pass_axioms(pass({chain}, step.events[0], step.action->involves(character_)), step);
}

bool ChainFollower::reaches(const Chain& chain, TermId goal, const State& state) const {
  Literals support;
  const Evaluator now(terms_, state);
  now.add_support(goal, support);
  return is_relied_on(chain, now.resolved(support)) || delegated_goal(chain) == goal;
}

}  // namespace agley::oracle
