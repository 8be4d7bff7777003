#include "planner/task/stepper.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "planner/world/arithmetic.hpp"
#include "planner/world/unsettled_axioms.hpp"

namespace agley::task {

Trace::Event Trace::operator[](std::size_t index) const {
  const Ends from = index == 0 ? Ends{} : ends_[index - 1];
  const Ends to = ends_[index];
  return {{needs_.data() + from.needs, needs_.data() + to.needs},
          {gives_.data() + from.gives, gives_.data() + to.gives},
          {cuts_.data() + from.cuts, cuts_.data() + to.cuts}};
}

void Trace::clear() {
  needs_.clear();
  gives_.clear();
  cuts_.clear();
  ends_.clear();
}

void Trace::end_event() {
  ends_.push_back({static_cast<std::uint32_t>(needs_.size()), static_cast<std::uint32_t>(gives_.size()),
                   static_cast<std::uint32_t>(cuts_.size())});
}

Stepper::Stepper(const Task& task)
    : task_(task),
      beliefs_(task.beliefs.get()),
      awake_((task.first_derived - task.first_axiom + kWordBits - 1) / kWordBits, 0) {}

void Stepper::apply(ActionId action, State& state, Trace* trace) {
  if (beliefs_ != nullptr) {
    apply_with_beliefs(action, state, trace);
    return;
  }
  const Rule& rule = task_.rules[action];
  gather(rule, state);
  if (trace != nullptr) {
    trace->clear();
    record(rule, state, *trace);
    trace->end_event();
  }
  commit(state);
  run_axioms(action, state, trace);
}

std::vector<ActionId> Stepper::apply_without(std::span<const ActionId> steps, std::size_t index, State& state) {
  std::vector<ActionId> kept;
  for (std::size_t next = 0; next < steps.size(); ++next) {
    if (next != index && holds(task_.rules[steps[next]].condition, state)) apply(kept.emplace_back(steps[next]), state);
  }
  return kept;
}

void Stepper::gather(const Rule& rule, StateView state) {
  fired_.clear();
  asserted_.clear();
  changes_.clear();
  for (const Effect& effect : rule.effects) {
    if (!holds(effect.when, state)) continue;
    fired_.push_back(&effect);
    for (const Literal literal : effect.literals) asserted_.push_back(literal);
    for (const Update& update : effect.updates) {
      changes_.push_back({update.fluent, update.relative, evaluate(update.amount, state), update.order});
    }
  }
  if (fired_.size() > 1) {  // one effect never contradicts itself
    std::ranges::sort(changes_, {}, &Change::order);
    let_additions_win();
  }
  if (beliefs_ != nullptr) separate_beliefs(state);
}

void Stepper::let_additions_win() {
  for (Literal& literal : asserted_) {
    if (!literal.positive() && std::ranges::find(asserted_, !literal) != asserted_.end()) literal = !literal;
  }
}

double Stepper::value_after(FluentId fluent, StateView state) const {
  world::arithmetic::Update update(state.value(fluent), task_.fluents[fluent].is_integer);
  for (const Change& change : changes_) {
    if (change.fluent == fluent) update.apply(change.relative, change.amount);
  }
  return update.within(task_.fluents[fluent].minimum, task_.fluents[fluent].maximum);
}

bool Stepper::would_change(StateView state) const {
  return std::ranges::any_of(asserted_, [&](Literal literal) { return !state.holds(literal); }) ||
         std::ranges::any_of(changes_, [&](const Change& change) {
           return value_after(change.fluent, state) != state.value(change.fluent);
         });
}

void Stepper::record(const Rule& rule, StateView state, Trace& trace) const {
  add_support(rule.condition, state, trace.needs_);
  for (const Effect* effect : fired_) {
    add_support(effect->when, state, trace.needs_);
    for (const Update& update : effect->updates) add_support(update.amount, state, trace.needs_);
  }
  for (const Literal literal : asserted_) trace.add_assertion(literal);
  for (const Literal literal : stated_) trace.add_assertion(literal);
  for (const Change& change : changes_) {
    const FactId movement = task_.fluents[change.fluent].movement;
    const double before = state.value(change.fluent);
    const double after = value_after(change.fluent, state);
    if (after != before) trace.gives_.emplace_back(movement, after > before);
    if (!change.relative) trace.cuts_.insert(trace.cuts_.end(), {Literal(movement, true), Literal(movement, false)});
  }
}

void Stepper::commit(State& state) {
  for (const Literal literal : asserted_) {
    if (state.holds(literal)) continue;
    state.set(literal);
    wake(literal, state);
  }
  if (changes_.empty()) return;
  const State before = state;
  for (const Change& change : changes_) {
    const double after = value_after(change.fluent, before);
    if (after == before.value(change.fluent)) continue;
    state.set(change.fluent, after);
    wake(Literal(task_.fluents[change.fluent].movement, after > before.value(change.fluent)), state);
  }
}

void Stepper::wake(Literal literal, StateView state) {
  for (const Waking& waking : task_.woken[literal.index()]) {
    if (waking.rule >= task_.first_derived) {
      derived_stale_ = true;
      return;
    }
    if (waking.guard == literal || state.holds(waking.guard)) wake(waking.rule);
  }
}

void Stepper::wake(RuleId axiom) {
  const RuleId index = axiom - task_.first_axiom;
  awake_[index / kWordBits] |= Word{1} << (index % kWordBits);
  first_awake_ = std::min(first_awake_, index / kWordBits);
  last_awake_ = std::max(last_awake_, index / kWordBits);
}

// Returns the stratum's rules with the true ones last, in the order that they were derived, so that causal links
// between them point forwards.
std::vector<RuleId> Stepper::derive(const Stratum& stratum, State& state) const {
  std::vector<RuleId> order;
  for (RuleId rule = stratum.first; rule < stratum.last; ++rule) {
    state.set(task_.rules[rule].effects[1].literals[0]);
    order.push_back(rule);
  }
  auto derived = order.end();
  for (bool grew = true; grew;) {
    const auto before = derived;
    for (auto rule = order.begin(); rule != derived;) {
      const Effect& definition = task_.rules[*rule].effects[0];
      if (holds(definition.when, state)) {
        state.set(definition.literals[0]);
        std::iter_swap(rule, --derived);
      } else {
        ++rule;
      }
    }
    grew = stratum.recursive && derived != before;
  }
  std::reverse(derived, order.end());
  return order;
}

void Stepper::derive(State& state, Trace* trace) {
  if (task_.strata.empty()) return;
  const State before = state;
  for (const Stratum& stratum : task_.strata) {
    for (const RuleId rule : derive(stratum, state)) {
      for (const Effect& effect : task_.rules[rule].effects) {
        const Literal literal = effect.literals[0];
        if (!state.holds(literal) || before.holds(literal)) continue;
        wake(literal, state);
        if (beliefs_ != nullptr) follow_subject(literal.fact(), state, trace);
        if (trace == nullptr) continue;
        add_support(effect.when, state, trace->needs_);
        trace->add_assertion(literal);
        trace->end_event();
      }
    }
  }
  derived_stale_ = false;
}

void Stepper::settle(State& state) {
  for (RuleId axiom = task_.first_axiom; axiom < task_.first_derived; ++axiom) wake(axiom);
  run_axioms(0, state, nullptr);
}

// An axiom that wakes behind the one firing waits for the next round. By Sabre's rules that round begins at once.
void Stepper::run_round(int round, std::set<RuleId>& restless, State& state, Trace* trace) {
  const bool turns_back = beliefs_ != nullptr && beliefs_->follows_sabre;
  for (std::uint32_t word = std::exchange(first_awake_, kNoneAwake); word <= last_awake_; ++word) {
    for (Word ahead = ~Word{0}; (awake_[word] & ahead) != 0;) {
      const int bit = std::countr_zero(awake_[word] & ahead);
      awake_[word] &= ~(Word{1} << bit);
      ahead = (~Word{1}) << bit;
      const RuleId axiom = task_.first_axiom + word * kWordBits + bit;
      if (!fire(task_.rules[axiom], state, trace)) continue;
      if (round >= world::kRestlessAxiomRounds) restless.insert(axiom);
      if (round >= world::kMaxAxiomRounds || (turns_back && (first_awake_ < word || (awake_[word] & ~ahead) != 0))) {
        first_awake_ = std::min(first_awake_, word);
        return;
      }
    }
  }
}

void Stepper::run_axioms(ActionId step, State& state, Trace* trace) {
  std::set<RuleId> restless;
  if (derived_stale_) derive(state, trace);
  // Where a round may be one firing, each axiom is allowed one more.
  const bool turns_back = beliefs_ != nullptr && beliefs_->follows_sabre;
  for (int round = turns_back ? -static_cast<int>(task_.first_derived - task_.first_axiom) : 0;
       first_awake_ != kNoneAwake; ++round) {
    run_round(round, restless, state, trace);
    if (round >= world::kMaxAxiomRounds && first_awake_ != kNoneAwake) throw UnsettledAxioms(std::move(restless), step);
  }
  last_awake_ = 0;
}

bool Stepper::fire(const Rule& axiom, State& state, Trace* trace) {
  if (!holds(axiom.condition, state)) return false;
  gather(axiom, state);
  if (!would_change(state) && (believed_.empty() || !would_change_a_mind(state))) return false;
  if (trace != nullptr) record(axiom, state, *trace);
  beliefs_ != nullptr ? commit_with_beliefs(state, trace) : commit(state);
  if (trace != nullptr) trace->end_event();
  if (derived_stale_) derive(state, trace);
  return true;
}

}  // namespace agley::task
