// The part of a task that a world with beliefs adds. A state then also has its owner, how much deeper beliefs go, and
// for each character who matters, the id of the state that they believe in. So a character who misses a step costs it
// nothing.
//
// A belief that some rule reads or writes is a fact of the task as well, which the Stepper keeps equal to the believed
// state's. So conditions, causal links and relaxations treat it like any other.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "planner/task/believed_states.hpp"
#include "planner/task/condition.hpp"

namespace agley::task {

struct Task;

// A character's place among those whose beliefs a task keeps.
using MindId = pddl::Id<struct MindTag>;
using MindPath = world::InlineVector<MindId, 2>;  // the outermost first

inline constexpr MindId kNoMind = ~0U;

struct BeliefFact {
  // In rising order of how much depends on it.
  enum class Use : std::uint8_t {
    Motive,      // that a character holds an intention, which no rule mentions
    Perception,  // written, or read only by axioms that change nothing but beliefs
    Read,
  };

  FactId fact = 0;
  FactId subject = 0;  // what is believed; a movement, for a number
  MindPath believers;
  Use use = Use::Read;
};

// Who observes some steps.
struct Sight {
  std::vector<Condition> by_mind;
  bool also_after = false;  // whether it is enough for the condition to hold just after the step
};

struct Beliefs {
  std::vector<ObjectId> characters;  // by MindId, in rising order
  std::vector<BeliefFact> facts;
  std::vector<Sight> sights;
  Lists<std::uint32_t> sights_of;  // by action. One with none is observed by everyone, and any by its agents
  bool sight_needs_settling = false;
  Lists<FactId> exclusive;        // by fact: those that cannot be true together with it
  std::vector<MindId> intenders;  // by fact: whose intention it is, or kNoMind

  // Sabre's rules differ in four ways. No state has an owner, so what a character believes of their own beliefs is kept
  // like anyone's. An agent observes a step only as others do. A surprise teaches less; see surprise.hpp. And after
  // each axiom, the first that can fire is the next.
  bool follows_sabre = false;
  // The owner of every state that a search starts from, or kNoMind for the truth, unless it looks into several minds.
  std::optional<MindId> searched_mind;

  // Filled by `index`.
  std::uint32_t first_word = 0;
  Lists<std::uint32_t> by_believer;  // the belief facts that may depend on that mind
  Lists<std::uint32_t> by_subject;
  std::vector<std::uint32_t> places;  // by fact: its place in `facts`, if it has one
  std::vector<RuleId> definitions;    // by fact: its rule if it is derived, or else 0
  // By rule: the beliefs that may change through it although it does not assert them, because someone observes it, is
  // surprised by it or draws a conclusion. And the facts themselves, for the owner of a state has no beliefs but those.
  Lists<Literal> side_effects;

  BelievedStates states;

  void index(const Task& task);

  std::uint32_t word_count() const { return 1 + static_cast<std::uint32_t>((characters.size() + 1) / 2); }

  MindId mind_of(ObjectId character) const {
    const auto found = std::ranges::lower_bound(characters, character);
    return found != characters.end() && *found == character ? MindId(found - characters.begin()) : kNoMind;
  }

  const BeliefFact* find(FactId fact) const { return places[fact] < facts.size() ? &facts[places[fact]] : nullptr; }
  Literal subject_of(Literal literal) const {
    const BeliefFact* belief = find(literal.fact());
    return belief != nullptr ? Literal(belief->subject, literal.positive()) : literal;
  }

  MindId owner(StateView state) const { return static_cast<std::uint32_t>(state.words()[first_word]); }
  std::uint32_t depth_left(StateView state) const {
    return static_cast<std::uint32_t>(state.words()[first_word] >> kHalf);
  }
  void set_viewpoint(State& state, MindId owner, std::uint32_t depth_left) const {
    state.set_word(first_word, (Word{depth_left} << kHalf) | owner);
  }

  // False for the owner, and for everyone in the deepest states: they believe the state itself.
  bool has_own_state(StateView state, MindId mind) const { return depth_left(state) > 0 && mind != owner(state); }

  BelievedStateId id(StateView state, MindId mind) const {
    return static_cast<std::uint32_t>(state.words()[first_word + 1 + (mind / 2)] >> (mind % 2 * kHalf));
  }
  void set_id(State& state, MindId mind, BelievedStateId believed) const {
    const std::uint32_t word = first_word + 1 + (mind / 2);
    state.set_word(word, StateView(state).words()[word] ^ (Word{id(state, mind) ^ believed} << (mind % 2 * kHalf)));
  }

  StateView believed(StateView state, MindId mind) const {
    return has_own_state(state, mind) ? states[id(state, mind)] : state;
  }
  StateView believed(StateView state, const MindPath& path) const {
    for (const MindId mind : path) state = believed(state, mind);
    return state;
  }

  // Calls `visit` with the state and each that is believed in it, at any depth.
  template <typename Visit>
  void for_each_state(StateView state, const Visit& visit) const {
    visit(state);
    for (MindId mind = 0; mind < characters.size(); ++mind) {
      if (has_own_state(state, mind)) for_each_state(believed(state, mind), visit);
    }
  }

 private:
  static constexpr std::uint32_t kHalf = 32;
};

}  // namespace agley::task
