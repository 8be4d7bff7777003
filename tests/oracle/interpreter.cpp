#include "tests/oracle/interpreter.hpp"

#include <boost/container_hash/hash.hpp>
#include <cmath>

#include "planner/pddl/reader.hpp"

namespace agley::oracle {
namespace {

constexpr int kMostRounds = 1000;

// Puts a derived fact's change after the changes that it relies on, as far as they form no circle. A circle is
// entered at its first change.
void append_causes_first(std::vector<Event> changes, std::vector<Event>& events) {
  while (!changes.empty()) {
    auto next = std::ranges::find_if(changes, [&](const Event& change) {
      return std::ranges::none_of(changes, [&](const Event& other) {
        return &other != &change && change.needs.contains(*other.gives.begin());
      });
    });
    if (next == changes.end()) next = changes.begin();
    events.push_back(std::move(*next));
    changes.erase(next);
  }
}

// The least stratum from which the formula may be read. A condition inside a number counts as negated.
std::uint32_t least_stratum(const pddl::Formula& formula, const std::map<pddl::PredicateId, std::uint32_t>& strata,
                            bool negated = false, bool in_number = false) {
  if (formula.kind == pddl::Kind::Atom) {
    return strata.contains(formula.index) ? strata.at(formula.index) + (negated || in_number ? 1 : 0) : 0;
  }
  std::uint32_t least = 0;
  for (std::size_t part = 0; part < formula.parts.size(); ++part) {
    const bool flips = formula.kind == pddl::Kind::Not || (formula.kind == pddl::Kind::Imply && part == 0);
    least = std::max(least, least_stratum(formula.parts[part], strata, negated != flips,
                                          in_number || formula.kind == pddl::Kind::Weighted));
  }
  return least;
}

// By derived predicate. It ends because the reader refuses a predicate that depends on its own negation.
std::map<pddl::PredicateId, std::uint32_t> strata_of(const pddl::Description& description) {
  std::map<pddl::PredicateId, std::uint32_t> strata;
  while (true) {
    const auto before = strata;
    for (const pddl::Schema& definition : description.definitions) {
      std::uint32_t& stratum = strata[definition.effect.index];
      stratum = std::max(stratum, least_stratum(definition.condition, strata));
    }
    if (strata == before) return strata;
  }
}

}  // namespace

std::size_t Interpreter::StateHash::operator()(const State& state) const {
  std::size_t hash = boost::hash_range(state.facts.begin(), state.facts.end());
  boost::hash_range(hash, state.values.begin(), state.values.end());
  boost::hash_range(hash, state.minds.begin(), state.minds.end());
  boost::hash_combine(hash, state.owner.value_or(0));
  return hash;
}

Interpreter::Interpreter(const pddl::Description& description, Rivalry rivalry)
    : terms(description), rivalry_(std::move(rivalry)) {
  for (const pddl::Schema& axiom : description.axioms) {
    for (const Bindings& each : terms.assignments(axiom.parameters)) {
      axioms_.push_back({terms.ground(axiom.condition, each), terms.ground(axiom.effect, each)});
    }
  }
  const auto strata = strata_of(description);
  for (const pddl::Schema& definition : description.definitions) {
    for (const Bindings& each : terms.assignments(definition.parameters)) {
      const TermId fact = terms.ground(definition.effect, each);
      strata_[strata.at(definition.effect.index)][fact].push_back(terms.ground(definition.condition, each));
      definitions_[fact] = strata_[strata.at(definition.effect.index)][fact];
    }
  }
}

void Interpreter::add_fact(TermId fact, State& state) const {
  const Term& term = terms[fact];
  if (term.kind == pddl::Kind::Atom) {
    if (terms.description().predicates[term.index].is_functional) {
      const auto old =
          std::ranges::find_if(state.facts, [&](TermId other) { return are_rival_values(terms, fact, other); });
      if (old != state.facts.end()) state.facts.erase(old);
    }
    state.facts.insert(fact);
  } else if (term.kind == pddl::Kind::Not) {
    state.facts.erase(term.parts[0]);
  } else {
    set_value(terms, state, term.parts.at(0), terms[term.parts.at(1)].number);
  }
}

const State* Interpreter::initial_state() {
  std::vector<TermId> facts;
  for (const pddl::Formula& fact : terms.description().initial) facts.push_back(terms.ground(fact));
  return starting_state(facts);
}

const State* Interpreter::read_state(std::span<const std::string> facts) {
  std::vector<TermId> read;
  for (const std::string& fact : facts) read.push_back(terms.read(fact));
  return starting_state(read);
}

const State* Interpreter::settled(State state) {
  std::vector<Event> unused;
  return settle(std::move(state), unused);
}

void Interpreter::derive(const Stratum& stratum, State& state, std::vector<Event>& events) const {
  const Facts before = state.facts;
  const Evaluator now(terms, state);
  for (const auto& entry : stratum) state.facts.erase(entry.first);
  std::map<TermId, std::size_t> derived_at;
  for (bool grew = true; grew;) {
    grew = false;
    for (const auto& [fact, definitions] : stratum) {
      if (std::ranges::any_of(definitions, [&](TermId definition) { return now.holds(definition); })) {
        derived_at.emplace(fact, derived_at.size() + 1);
        grew = state.facts.insert(fact).second || grew;
      }
    }
  }

  std::vector<Event> changes;
  for (const auto& [fact, definitions] : stratum) {
    const Literal literal{fact, state.facts.contains(fact)};
    if (literal.truth == before.contains(fact)) continue;
    Event& change = changes.emplace_back(Event{.gives = {literal}, .cuts = {!literal}});
    for (const TermId definition : definitions) {
      if (now.holds(definition) == literal.truth) now.add_support(definition, change.written);
    }
    change.needs = now.resolved(change.written);
  }
  std::ranges::stable_sort(changes, {}, [&](const Event& change) { return derived_at[change.gives.begin()->fact]; });
  append_causes_first(std::move(changes), events);
}

void Interpreter::derive_all(State& state, std::vector<Event>& events) const {
  for (const auto& entry : strata_) derive(entry.second, state, events);
}

const State* Interpreter::settle(State state, std::vector<Event>& events) {
  const Evaluator now(terms, state);
  derive_all(state, events);
  for (int round = 0; round < kMostRounds; ++round) {
    const std::size_t earlier = events.size();
    for (const Axiom& axiom : axioms_) {
      if (!now.holds(axiom.context) || !now.is_defined(axiom.effect)) continue;
      Firing firing = now.fire(axiom.context, axiom.effect);
      State next = edited(std::move(firing.state), firing.beliefs);
      if (next == state) continue;
      add_changes_of_mind(state, next, firing.event);
      events.push_back(std::move(firing.event));
      state = std::move(next);
      derive_all(state, events);
    }
    if (events.size() == earlier) return intern(std::move(state));
  }
  throw Invalid("the axioms never settle");
}

const Action* Interpreter::instantiate(const pddl::Schema& schema, const Bindings& arguments) {
  std::string text = "(" + pddl::lower_case(schema.name);
  for (const TermId argument : arguments) text.append(" ").append(terms[argument].text);
  text += ')';
  const auto [entry, added] = actions_.try_emplace(text);
  Action& action = entry->second;
  if (!added) return &action;

  action = {text, terms.ground(schema.condition, arguments), terms.ground(schema.effect, arguments)};
  if (schema.cost) action.cost = terms.ground(*schema.cost, arguments);
  for (const pddl::Formula& term : schema.agents) {
    const TermId agent = terms.ground(term, arguments);
    if (!action.involves(agent)) action.agents.emplace_back(agent);
  }
  if (const auto& observers = schema.observers) {
    action.observers.emplace();
    for (const Bindings& each : terms.assignments({&observers->who, 1}, arguments)) {
      action.observers->emplace(each[observers->who.slot], terms.ground(observers->condition, each));
    }
  }
  return &action;
}

const Action* Interpreter::read_action(std::string_view text) {
  const pddl::Call call = pddl::read_call(terms.description(), text);
  Bindings arguments;
  for (const pddl::Formula& argument : call.arguments) arguments.push_back(terms.ground(argument));
  return instantiate(terms.description().actions[call.schema], arguments);
}

const std::vector<const Action*>& Interpreter::all_actions() {
  if (!all_actions_.empty()) return all_actions_;
  std::vector<TermId> literals;
  for (pddl::PredicateId predicate = 0; predicate < terms.description().predicates.size(); ++predicate) {
    for (const TermId atom : terms.atoms_of(predicate))
      literals.insert(literals.end(), {atom, terms.negation_of(atom)});
  }
  for (const pddl::Schema& schema : terms.description().actions) {
    for (const Bindings& arguments : terms.assignments(schema.parameters, {}, literals)) {
      all_actions_.push_back(instantiate(schema, arguments));
    }
  }
  return all_actions_;
}

bool Interpreter::can_run(const Action* action, const State* state) const {
  const Evaluator now(terms, *state);
  return now.holds(action->condition) && now.is_defined(action->effect) &&
         !(action->cost && std::isnan(now.value(*action->cost)));
}

const Transition* Interpreter::step(const Action* action, const State* state) {
  return can_run(action, state) ? &happen(action, state) : nullptr;
}

const Transition& Interpreter::happen(const Action* action, const State* state) {
  if (const auto known = transitions_.find({state, action}); known != transitions_.end()) return known->second;
  Firing firing = Evaluator(terms, *state).fire(action->condition, action->effect, Firer::Action);
  for (auto& [character, mind] : firing.state.minds) {
    if (observes(character, action, state)) mind = happen(action, before_seeing(action, state, mind)).after;
  }
  State next = edited(std::move(firing.state), firing.beliefs);
  add_changes_of_mind(*state, next, firing.event);
  Transition transition{.action = action, .before = state};
  transition.events.push_back(std::move(firing.event));
  transition.after = settle(std::move(next), transition.events);
  return transitions_.emplace(std::pair(state, action), std::move(transition)).first->second;
}

double Interpreter::cost(const Transition& step) const {
  if (step.action->cost) return Evaluator(terms, *step.before).value(*step.action->cost);
  return terms.description().has_costs ? 0 : 1;
}

std::vector<std::string> Interpreter::facts_of(const State* state) const {
  std::vector<std::string> texts;
  for (const TermId fact : state->facts) texts.push_back(terms[fact].text);
  for (const auto& [fluent, value] : state->values) texts.push_back(terms.text(fluent, value));
  std::vector<std::pair<TermId, double>> beliefs;
  add_beliefs(*state, beliefs);
  for (const auto& [place, content] : beliefs) {
    const bool is_number = terms[terms.subject_of(place)].kind == pddl::Kind::Fluent;
    texts.push_back(is_number ? terms.text(place, content) : terms.text({place, content != 0}));
  }
  std::ranges::sort(texts);
  return texts;
}

}  // namespace agley::oracle
