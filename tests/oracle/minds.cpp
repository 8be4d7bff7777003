// The interpreter's beliefs: how minds start, who observes a step, and what changes in them.
#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "tests/oracle/interpreter.hpp"

namespace agley::oracle {
namespace {

using SlotTypes = std::map<std::uint32_t, pddl::TypeId>;

SlotTypes widened(SlotTypes scope, std::span<const pddl::Variable> variables) {
  for (const pddl::Variable& variable : variables) scope[variable.slot] = variable.type;
  return scope;
}

void add_candidates(const Terms& terms, const pddl::Formula& term, const SlotTypes& scope,
                    std::set<pddl::ObjectId>& found) {
  const auto& objects = terms.description().objects;
  const pddl::TypeId type = term.kind == pddl::Kind::Object ? objects[term.index].type : scope.at(term.index);
  for (pddl::ObjectId object = 0; object < objects.size(); ++object) {
    if (!objects.is_hidden(object) && terms.is_of_type(object, type)) found.insert(object);
  }
}

void add_believers(const Terms& terms, const pddl::Formula& formula, const SlotTypes& outer,
                   std::set<pddl::ObjectId>& found) {
  const SlotTypes scope = widened(outer, formula.variables);
  if (formula.kind == pddl::Kind::Believes) add_candidates(terms, formula.parts[0], scope, found);
  for (const pddl::Formula& part : formula.parts) add_believers(terms, part, scope, found);
}

// The facts and integers in which two states differ, apart from their minds.
Facts differences(const State& one, const State& other) {
  Facts places;
  std::ranges::set_symmetric_difference(one.facts, other.facts, std::inserter(places, places.end()));
  std::vector<std::pair<TermId, double>> values;
  std::ranges::set_symmetric_difference(one.values, other.values, std::back_inserter(values));
  for (const auto& entry : values) places.insert(entry.first);
  return places;
}

// The same in all their minds, at any depth.
Facts differences_of_mind(const Terms& terms, const State& one, const State& other) {
  Facts places;
  for (const auto& [character, mind] : one.minds) {
    const State* later = other.believed_by(character);
    if (later == mind) continue;
    for (const Facts& found : {differences(*mind, *later), differences_of_mind(terms, *mind, *later)}) {
      for (const TermId place : found) places.insert(terms.belief(character, place));
    }
  }
  return places;
}

}  // namespace

// All of any type that has an agent or a believer.
void Interpreter::find_characters() {
  const pddl::Description& description = terms.description();
  const auto add_from = [&](const pddl::Schema& rule) {
    const SlotTypes scope = widened({}, rule.parameters);
    for (const pddl::Formula& agent : rule.agents) add_candidates(terms, agent, scope, characters_);
    add_believers(terms, rule.condition, scope, characters_);
    add_believers(terms, rule.effect, scope, characters_);
    if (!rule.observers) return;
    add_believers(terms, rule.observers->condition, widened(scope, {&rule.observers->who, 1}), characters_);
  };
  std::ranges::for_each(description.actions, add_from);
  std::ranges::for_each(description.axioms, add_from);
  std::ranges::for_each(description.definitions, add_from);
  for (const pddl::Formula& fact : description.initial) add_believers(terms, fact, {}, characters_);
  add_believers(terms, description.goal, {}, characters_);
}

const State* Interpreter::starting_state(std::span<const TermId> facts) {
  for (TermId fact : facts) {
    for (; terms[fact].kind == pddl::Kind::Believes; fact = terms[fact].parts[1]) {
      characters_.insert(terms[fact].parts[0]);
    }
  }
  if (!characters_.empty() || pddl::uses_beliefs(terms.description())) find_characters();
  return starting_state({}, facts, terms.description().belief_depth);
}

// Each mind begins as a copy of the state that holds it, before any axiom has fired there.
const State* Interpreter::starting_state(State state, std::span<const TermId> facts, std::uint32_t depth) {
  std::map<pddl::ObjectId, std::vector<TermId>> believed;
  std::vector<TermId> said(facts.rbegin(), facts.rend());
  while (!said.empty()) {
    const TermId fact = said.back();
    const Term& term = terms[fact];
    said.pop_back();
    if (term.kind == pddl::Kind::And) {
      said.insert(said.end(), term.parts.rbegin(), term.parts.rend());
    } else if (term.kind == pddl::Kind::Believes) {
      const pddl::ObjectId believer = term.parts[0];
      (state.owner == believer ? said : believed[believer]).push_back(term.parts[1]);
    } else {
      add_fact(fact, state);
    }
  }
  for (const pddl::ObjectId character : characters_) {
    if (depth == 0 || state.owner == character) continue;
    state.minds[character] = starting_state({state.facts, state.values, character}, believed[character], depth - 1);
  }
  return settled(std::move(state));
}

bool Interpreter::observes(pddl::ObjectId character, const Action* action, const State* state) {
  if (action->involves(character)) return true;
  if (action->observers)
    return action->observers->contains(character) && holds(action->observers->at(character), state);
  return !terms.description().witness || action->agents.empty() || witnesses(character, action, state);
}

// The state after the step depends on who sees it, so this asks of the one in which nobody was mistaken.
bool Interpreter::witnesses(pddl::ObjectId character, const Action* action, const State* state) {
  return std::ranges::any_of(action->agents, [&](pddl::ObjectId actor) {
    const auto [entry, added] = witness_.try_emplace({character, actor});
    if (added) entry->second = terms.ground(*terms.description().witness, {character, actor});
    return holds(entry->second, state) ||
           holds(entry->second, happen(action, intern({state->facts, state->values, state->owner})).after);
  });
}

// The state in which an observer takes the step to start. Its axioms have not fired.
const State* Interpreter::before_seeing(const Action* action, const State* state, const State* mind) {
  if (can_run(action, mind)) return mind;
  const Surprise surprise{terms, definitions_, rivalry_};
  State wiser = edited(*mind, surprise.lessons(action->condition, action->effect, *state, *mind));
  std::vector<Event> unused;
  derive_all(wiser, unused);
  return intern(std::move(wiser));
}

// Settles each mind that it edits, but not the state itself.
State Interpreter::edited(State state, const Edits& edits) {
  std::map<pddl::ObjectId, Edits> believed;
  for (const auto& [place, content] : edits) {
    const Term& term = terms[place];
    if (term.kind == pddl::Kind::Believes) {
      believed[term.parts[0]][term.parts[1]] = content;
    } else if (term.kind == pddl::Kind::Fluent) {
      set_value(terms, state, place, content);
    } else if (content != 0) {
      state.facts.insert(place);
    } else {
      state.facts.erase(place);
    }
  }
  for (const auto& [character, own] : believed) {
    const State*& mind = state.minds.at(character);
    State next = edited(*mind, own);
    if (next != *mind) mind = settled(std::move(next));
  }
  return state;
}

void Interpreter::add_changes_of_mind(const State& before, const State& after, Event& event) const {
  for (const TermId place : differences_of_mind(terms, before, after)) {
    const Literal change{place, Evaluator(terms, after).content_of(place) > Evaluator(terms, before).content_of(place)};
    event.gives.insert(change);
    if (terms[terms.subject_of(place)].kind == pddl::Kind::Atom) event.cuts.insert(!change);
  }
}

void Interpreter::add_beliefs(const State& state, std::vector<std::pair<TermId, double>>& beliefs) const {
  for (const auto& [character, mind] : state.minds) {
    std::vector<std::pair<TermId, double>> own;
    for (const TermId place : differences(state, *mind))
      own.emplace_back(place, Evaluator(terms, *mind).content_of(place));
    add_beliefs(*mind, own);
    for (const auto& [place, content] : own) beliefs.emplace_back(terms.belief(character, place), content);
  }
}

}  // namespace agley::oracle
