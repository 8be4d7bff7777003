// The part of a Grounding that builds its task's Beliefs, and the believed states that it starts with.
#include <algorithm>
#include <map>

#include "planner/pddl/formula_builder.hpp"
#include "planner/task/compiler.hpp"
#include "planner/task/grounding.hpp"
#include "planner/task/stepper.hpp"
#include "planner/world/belief_update.hpp"

namespace agley::task {

using world::view;

std::uint32_t Grounding::first_unused_index() const {
  return std::max(situation_.description().predicates.size(), situation_.description().functions.size());
}

world::Arguments Grounding::believers_of(FactId fact) const {
  const bool is_belief = world::index_of(head(fact)) == first_unused_index();
  return is_belief ? atoms_.arguments(tuples_[fact]).subspan(1) : world::Arguments();
}

world::TupleId Grounding::subject_of(FactId fact) const {
  return believers_of(fact).empty() ? tuples_[fact] : world::TupleId(atoms_.arguments(tuples_[fact])[0]);
}

// It is known by the subject's number and the believers, under a head that no predicate or function has.
world::Atom Grounding::belief_atom(world::TupleId subject, const world::Believers& believers) const {
  const std::uint32_t unused = first_unused_index();
  world::Atom atom{
      world::is_function(atoms_.head(subject)) ? world::function_head(unused) : world::predicate_head(unused),
      {subject}};
  for (const ObjectId believer : believers) atom.arguments.push_back(believer);
  return atom;
}

// A character acts on the intentions that they believe they have.
void Grounding::add_held_intentions() {
  const auto among = atoms_.candidates(world::predicate_head(pddl::kIntends), {});
  for (world::TupleId tuple = among.first; tuple != world::kNoTuple; tuple = atoms_.next(tuple, among)) {
    const world::Value holder = atoms_.arguments(tuple)[0];
    if (std::ranges::binary_search(belief_facts_.characters, holder)) belief_facts_.entries[{tuple, {holder}}];
  }
}

// Returns whether any was new.
bool Grounding::add_belief_atoms() {
  bool any = false;
  for (const auto& [key, entry] : belief_facts_.entries) {
    const world::Atom atom = belief_atom(key.first, key.second);
    any |= atoms_.insert(atom.head, view(atom.arguments)).second;
  }
  return any;
}

void Grounding::number_belief_facts() {
  for (auto& [key, entry] : belief_facts_.entries) {
    const world::Atom atom = belief_atom(key.first, key.second);
    entry.fact = facts_[atoms_.find(atom.head, view(atom.arguments))];
  }
}

// Many actions share one: all of an actor's, or all that have the same arguments where `:observers` mentions them.
void Grounding::add_sights(Compiler& compiler) {
  Beliefs& beliefs = *task_.beliefs;
  const std::optional<pddl::Formula>& witness = situation_.description().witness;
  std::map<std::pair<const pddl::Formula*, world::Values>, std::uint32_t> numbers;
  const auto sight_for = [&](const pddl::Formula& sees, const pddl::Variable& who, world::Values bindings) {
    bindings.resize(std::max<std::size_t>(bindings.size(), who.slot + 1), world::kUnbound);
    for (std::uint32_t slot = 0; slot < bindings.size(); ++slot) {
      if (!pddl::mentions_slot(sees, slot)) bindings[slot] = world::kUnbound;
    }
    const auto [entry, added] = numbers.try_emplace({&sees, bindings}, beliefs.sights.size());
    if (!added) return entry->second;
    Sight& sight = beliefs.sights.emplace_back(Sight{.also_after = witness && &sees == &*witness});
    for (const ObjectId character : beliefs.characters) {
      bindings[who.slot] = character;
      sight.by_mind.push_back(symbols().is_of_type(character, who.type) ? compiler.condition(sees, view(bindings))
                                                                        : Condition::never());
    }
    return entry->second;
  };
  for (const world::Action& action : actions_) {
    world::InlineVector<std::uint32_t, 2> sights;
    if (const std::optional<pddl::Observers>& written = symbols().schema(action).observers) {
      sights.push_back(sight_for(written->condition, written->who, action.arguments));
    } else if (witness) {
      for (const ObjectId actor : symbols().agents(action))
        sights.push_back(sight_for(*witness, {}, {world::kUnbound, actor}));
    }
    beliefs.sights_of.push_back(sights);
  }
  const auto reads_beliefs = [](const world::LiftedRule& rule) {
    return std::ranges::any_of(rule.reads, [](const auto& read) { return read.is_believed && read.in_effect; });
  };
  beliefs.sight_needs_settling = symbols().rules().beliefs().witness_needs_settling ||
                                 std::ranges::any_of(symbols().rules().rules(), reads_beliefs);
}

std::vector<FactId> Grounding::exclusive_with(FactId fact) const {
  std::vector<FactId> rivals;
  std::vector<world::Atom> patterns;
  if (!task_.beliefs->follows_sabre) {
    patterns = symbols().exclusive_with(atom(fact));
  } else if (symbols().is_functional(head(fact))) {
    patterns = {world::any_value(atom(fact))};
  }
  for (const world::Atom& pattern : patterns) {
    const auto among = atoms_.candidates(pattern.head, view(pattern.arguments));
    for (world::TupleId tuple = among.first; tuple != world::kNoTuple; tuple = atoms_.next(tuple, among)) {
      if (facts_[tuple] != fact && world::fits(view(pattern.arguments), atoms_.arguments(tuple)))
        rivals.push_back(facts_[tuple]);
    }
  }
  return rivals;
}

void Grounding::finish_beliefs(const GroundingScope& scope) {
  Beliefs& beliefs = *task_.beliefs;
  for (const auto& [key, entry] : belief_facts_.entries) {
    BeliefFact& belief = beliefs.facts.emplace_back(BeliefFact{*entry.fact, facts_[key.first], {}, entry.use});
    for (const ObjectId believer : key.second) belief.believers.push_back(beliefs.mind_of(believer));
    // A search reads it, whatever the rules do.
    if (belief.use == BeliefFact::Use::Perception && atoms_.head(key.first) == world::predicate_head(pddl::kIntends))
      belief.use = BeliefFact::Use::Read;
  }
  for (FactId fact = 0; fact < task_.fact_count; ++fact) {
    beliefs.exclusive.push_back(believers_of(fact).empty() && !task_.is_movement(fact) ? exclusive_with(fact)
                                                                                       : std::vector<FactId>());
    const bool is_intention = head(fact) == world::predicate_head(pddl::kIntends);
    beliefs.intenders.push_back(is_intention ? beliefs.mind_of(atoms_.arguments(tuples_[fact])[0]) : kNoMind);
  }
  beliefs.index(task_);
  if (!beliefs.follows_sabre) {
    const auto& [owner, depth] = situation_.viewpoint;
    beliefs.set_viewpoint(start_, owner ? beliefs.mind_of(*owner) : kNoMind,
                          situation_.description().belief_depth - depth);
    add_minds(&situation_.state, start_, nullptr);
    return;
  }
  // Sabre's beliefs have no end, so these go as deep as any step can read them.
  std::size_t deepest_read = 0;
  for (const BeliefFact& belief : beliefs.facts) {
    if (belief.use == BeliefFact::Use::Read)
      deepest_read = std::max<std::size_t>(deepest_read, belief.believers.size());
  }
  beliefs.set_viewpoint(start_, kNoMind, scope.stepping_depth + static_cast<std::uint32_t>(deepest_read));
  try {
    Stepper settler(task_);
    add_minds(&situation_.state, start_, &settler);
  } catch (const UnsettledAxioms& error) {
    const world::UnsettledAxioms lifted = never_settles(std::vector(error.axioms.begin(), error.axioms.end()), {});
    throw pddl::InputError(lifted.place, lifted.what());
  }
}

// `lifted` is null for a state in which everyone is right. There is a `settler` if the axioms have yet to fire.
void Grounding::add_minds(const world::State* lifted, State& state, Stepper* settler) {
  Beliefs& beliefs = *task_.beliefs;
  const State plain = state;
  std::optional<BelievedStateId> as_it_is;  // without owners, all who are right have the same
  for (MindId mind = 0; mind < beliefs.characters.size(); ++mind) {
    if (!beliefs.has_own_state(plain, mind)) continue;
    const world::State* own = lifted != nullptr ? lifted->believed_by(beliefs.characters[mind]) : nullptr;
    if (own == nullptr && as_it_is) {
      beliefs.set_id(state, mind, *as_it_is);
      continue;
    }
    State believed = plain;
    if (own != nullptr) {
      for (const auto& [atom, content] : lifted->changes_to(*own)) {
        const FactId fact = facts_[atoms_.find(atom.head, view(atom.arguments))];
        task_.set_value(fact, content.value_or(unset_value(fact)), believed);
      }
    }
    beliefs.set_viewpoint(believed, beliefs.follows_sabre ? kNoMind : mind, beliefs.depth_left(plain) - 1);
    add_minds(own, believed, settler);
    beliefs.set_id(state, mind, beliefs.states.intern(believed));
    if (own == nullptr && beliefs.follows_sabre) as_it_is = beliefs.id(state, mind);
  }
  task_.copy_beliefs_to_facts(state);
  if (settler != nullptr) settler->settle(state);
}

world::Situation Grounding::situation_at(StateView state) const {
  world::Situation situation = situation_;
  situation.state = situation.state.without_minds();
  State listed(state);
  for (FactId fact = 0; fact < task_.fact_count; ++fact) {
    if (believers_of(fact).empty())
      task_.set_value(fact, situation.state.get(atom(fact)).value_or(unset_value(fact)), listed);
  }
  situation = follow(std::move(situation), listed, state);
  lift_minds(state, situation);
  return situation;
}

void Grounding::lift_minds(StateView state, world::Situation& situation) const {
  if (!task_.beliefs || !situation.keeps_beliefs()) return;
  const Beliefs& beliefs = *task_.beliefs;
  std::vector<world::State::Mind> minds;
  for (MindId mind = 0; mind < beliefs.characters.size(); ++mind) {
    if (!beliefs.has_own_state(state, mind) || beliefs.characters[mind] == situation.viewpoint.owner) continue;
    const StateView own = beliefs.believed(state, mind);
    world::Situation believed = follow(situation.believed_by(beliefs.characters[mind]), state, own);
    lift_minds(own, believed);
    minds.push_back({beliefs.characters[mind], std::make_shared<const world::State>(std::move(believed.state))});
  }
  situation.state.set_minds(std::move(minds));
  world::merge_minds(situation);
}

}  // namespace agley::task
