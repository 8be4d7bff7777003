// The part of a Subtask that narrows a task's Beliefs to the characters who are left.
#include <algorithm>

#include "planner/search/subtask.hpp"

namespace agley::search {

using task::BeliefFact;
using task::FactId;
using task::MindId;

// Those who act, and those whose beliefs some rule mentions.
void Subtask::choose_minds() {
  const task::Beliefs& whole = *whole_.beliefs;
  std::vector<bool> matters(whole.characters.size(), false);
  for (const task::RuleId rule : originals_) {
    for (const world::ObjectId agent : whole_.rules[rule].agents) {
      if (whole.mind_of(agent) != task::kNoMind) matters[whole.mind_of(agent)] = true;
    }
  }
  for (const BeliefFact& belief : whole.facts) {
    if (belief.use == BeliefFact::Use::Motive) continue;
    for (const MindId mind : belief.believers) matters[mind] = true;
  }
  task_.beliefs = std::make_shared<task::Beliefs>();
  for (MindId mind = 0; mind < matters.size(); ++mind) {
    if (!matters[mind]) continue;
    minds_.push_back(mind);
    task_.beliefs->characters.push_back(whole.characters[mind]);
  }
}

MindId Subtask::translate_mind(MindId mind) const {
  return mind == task::kNoMind ? mind : task_.beliefs->mind_of(whole_.beliefs->characters[mind]);
}

// A fact that anyone is mistaken about stays, and a belief stays with its subject.
void Subtask::choose_beliefs(const RelaxedReachability& reach, std::vector<std::uint8_t>& kept) const {
  for (FactId fact = 0; fact < whole_.fact_count; ++fact) {
    if (reach.reached(task::Literal(fact, true)) && reach.reached(task::Literal(fact, false))) kept[fact] = 1;
  }
  for (const BeliefFact& belief : whole_.beliefs->facts) kept[belief.subject] |= kept[belief.fact];
  for (const BeliefFact& belief : whole_.beliefs->facts) {
    const bool has_minds =
        std::ranges::none_of(belief.believers, [&](MindId mind) { return translate_mind(mind) == task::kNoMind; });
    kept[belief.fact] = has_minds ? kept[belief.subject] : 0;
  }
}

void Subtask::add_sights() {
  const task::Beliefs& whole = *whole_.beliefs;
  task::Beliefs& beliefs = *task_.beliefs;
  beliefs.sight_needs_settling = whole.sight_needs_settling;
  constexpr std::uint32_t kUnused = ~0U;
  std::vector<std::uint32_t> numbers(whole.sights.size(), kUnused);
  for (task::ActionId action = 0; action < task_.first_axiom; ++action) {
    world::InlineVector<std::uint32_t, 2> sights;
    for (const std::uint32_t original : whole.sights_of[originals_[action]]) {
      if (numbers[original] == kUnused) {
        numbers[original] = static_cast<std::uint32_t>(beliefs.sights.size());
        task::Sight& sight = beliefs.sights.emplace_back(task::Sight{.also_after = whole.sights[original].also_after});
        for (const MindId mind : minds_) sight.by_mind.push_back(translate(whole.sights[original].by_mind[mind]));
      }
      sights.push_back(numbers[original]);
    }
    beliefs.sights_of.push_back(sights);
  }
}

void Subtask::add_beliefs() {
  const task::Beliefs& whole = *whole_.beliefs;
  task::Beliefs& beliefs = *task_.beliefs;
  const auto local = [&](FactId fact) { return translate_fact({fact, true}); };
  for (const BeliefFact& source : whole.facts) {
    if (!local(source.fact)) continue;
    BeliefFact& belief = beliefs.facts.emplace_back(
        BeliefFact{local(source.fact).value().fact(), local(source.subject).value().fact(), {}, source.use});
    for (const MindId mind : source.believers) belief.believers.push_back(translate_mind(mind));
  }
  std::vector<FactId> rivals;
  for (const FactId fact : facts_) {
    rivals.clear();
    for (const FactId rival : whole.exclusive[fact]) {
      if (const std::optional<task::Literal> kept = local(rival)) rivals.push_back(kept->fact());
    }
    beliefs.exclusive.push_back(rivals);
    beliefs.intenders.push_back(translate_mind(whole.intenders[fact]));
  }
  if (whole.searched_mind) beliefs.searched_mind = translate_mind(*whole.searched_mind);
  add_sights();
  beliefs.index(task_);
}

task::State Subtask::translate_state(task::StateView source) const {
  task::State state = task_.empty_state();
  for (FactId fact = 0; fact < task_.fact_count; ++fact)
    task_.set_value(fact, whole_.value(facts_[fact], source), state);
  if (!task_.beliefs) return state;
  const task::Beliefs& whole = *whole_.beliefs;
  task::Beliefs& beliefs = *task_.beliefs;
  beliefs.set_viewpoint(state, translate_mind(whole.owner(source)), whole.depth_left(source));
  for (MindId mind = 0; mind < minds_.size(); ++mind) {
    if (whole.has_own_state(source, minds_[mind]))
      beliefs.set_id(state, mind, beliefs.states.intern(translate_state(whole.believed(source, minds_[mind]))));
  }
  return state;
}

}  // namespace agley::search
