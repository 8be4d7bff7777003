// The part of a Stepper that keeps beliefs: world/belief_update.hpp's rules, on a ground task. Each depth of belief
// has a Stepper of its own, since the one above it is in the middle of its step.
#include <algorithm>
#include <bit>

#include "planner/task/stepper.hpp"
#include "planner/world/random.hpp"

namespace agley::task {
namespace {

constexpr ActionId kNoAction = ~0U;

std::uint64_t digest_of(std::span<const BeliefChange> changes) {
  std::uint64_t digest = 0;
  for (const BeliefChange& change : changes) {
    for (const MindId mind : change.believers) digest = world::scramble(digest + ~std::uint64_t{mind});
    digest = world::scramble(world::scramble(digest + change.subject + 1) + std::bit_cast<Word>(change.value));
  }
  return digest;
}

}  // namespace

Stepper& Stepper::deeper() {
  if (!deeper_) deeper_ = std::make_unique<Stepper>(task_);
  return *deeper_;
}

void Stepper::apply_with_beliefs(ActionId action, State& state, Trace* trace) {
  const Rule& rule = task_.rules[action];
  gather(rule, state);
  const bool has_minds = beliefs_->depth_left(state) > 0;
  // An intention that a step gives counts at once, whether or not its holder saw the step.
  for (const Literal literal : asserted_) {
    const MindId holder = beliefs_->intenders[literal.fact()];
    if (holder == kNoMind || !beliefs_->has_own_state(state, holder)) continue;
    const auto written = std::ranges::find_if(believed_, [&](const BeliefChange& change) {
      return change.subject == literal.fact() && change.believers == MindPath{holder};
    });
    if (written == believed_.end()) {
      believed_.push_back({{holder}, literal.fact(), literal.positive() ? 1.0 : 0.0});
    } else if (literal.positive()) {
      written->value = 1;
    }
  }
  if (trace != nullptr) {
    trace->clear();
    record(rule, state, *trace);
  }
  if (has_minds) show(action, state, trace);
  commit_with_beliefs(state, trace);
  if (trace != nullptr) trace->end_event();
  run_axioms(action, state, trace);
}

// Takes the beliefs out of what was gathered. The owner's are the facts themselves, and those too deep are dropped.
void Stepper::separate_beliefs(StateView state) {
  believed_.clear();
  stated_.clear();
  const auto path_of = [&](const BeliefFact& belief) {
    const bool is_own = belief.believers[0] == beliefs_->owner(state);
    return MindPath(belief.believers.begin() + (is_own ? 1 : 0), belief.believers.end());
  };
  const auto is_belief = [&](Literal literal) { return beliefs_->find(literal.fact()) != nullptr; };
  for (Literal& literal : asserted_) {
    if (is_belief(literal) && path_of(*beliefs_->find(literal.fact())).empty()) literal = beliefs_->subject_of(literal);
  }
  let_additions_win();
  std::erase_if(asserted_, [&](Literal literal) {
    if (!is_belief(literal)) return false;
    const BeliefFact& belief = *beliefs_->find(literal.fact());
    if (MindPath path = path_of(belief); path.size() <= beliefs_->depth_left(state)) {
      believed_.push_back({std::move(path), belief.subject, literal.positive() ? 1.0 : 0.0});
      stated_.push_back(literal);
    }
    return true;
  });
  for (Change& change : changes_) {
    const BeliefFact* belief = beliefs_->find(task_.fluents[change.fluent].movement);
    if (belief == nullptr) continue;
    MindPath path = path_of(*belief);
    if (path.empty()) {
      change.fluent = task_.fluent_of(belief->subject);
    } else if (path.size() <= beliefs_->depth_left(state)) {
      believed_.push_back({std::move(path), belief->subject, value_after(change.fluent, state)});
    }
  }
  std::erase_if(changes_,
                [&](const Change& change) { return is_belief({task_.fluents[change.fluent].movement, true}); });
}

bool Stepper::would_change_a_mind(StateView state) const {
  return std::ranges::any_of(believed_, [&](const BeliefChange& change) {
    return task_.value(change.subject, beliefs_->believed(state, change.believers)) != change.value;
  });
}

// The state that the step would give if nobody were mistaken, as far as a Sight can tell.
StateView Stepper::glance_ahead(ActionId action, StateView state) {
  ahead_.assign(state);
  if (beliefs_->sight_needs_settling) {
    beliefs_->set_viewpoint(ahead_, beliefs_->owner(state), 0);
    task_.copy_beliefs_to_facts(ahead_);
    deeper().apply(action, ahead_);
    return ahead_;
  }
  for (const Literal literal : asserted_) ahead_.set(literal);
  for (const Change& change : changes_) ahead_.set(change.fluent, value_after(change.fluent, state));
  return ahead_;
}

// The step happens in the mind of each observer.
void Stepper::show(ActionId action, State& state, Trace* trace) {
  const Rule& rule = task_.rules[action];
  const std::span<const std::uint32_t> sights = beliefs_->sights_of[action];
  const bool looks_ahead = !sights.empty() && beliefs_->sights[sights[0]].also_after;
  const StateView after = looks_ahead ? glance_ahead(action, state) : StateView(state);
  const auto observes = [&](MindId mind) {
    return sights.empty() || (!beliefs_->follows_sabre && rule.involves(beliefs_->characters[mind])) ||
           std::ranges::any_of(sights, [&](std::uint32_t sight) {
             const Condition& sees = beliefs_->sights[sight].by_mind[mind];
             return holds(sees, state) || (looks_ahead && holds(sees, after));
           });
  };
  observers_.clear();
  for (MindId mind = 0; mind < beliefs_->characters.size(); ++mind) {
    if (mind == beliefs_->owner(state) || !observes(mind)) continue;
    const StateView believed = beliefs_->believed(state, mind);
    std::vector<BeliefChange> news;
    if (!holds(rule.condition, believed)) news = surprise(task_, rule, state, believed);
    observers_.emplace_back(mind, deeper().successor(beliefs_->id(state, mind), action, news));
  }
  for (const auto& [mind, believed] : observers_) change_mind(mind, believed, state, trace);
}

// The news come first. Without an action, the state then settles.
BelievedStateId Stepper::successor(BelievedStateId from, ActionId action, std::span<const BeliefChange> news) {
  return beliefs_->states.successor(from, action, digest_of(news), [&]() -> StateView {
    mind_.assign(beliefs_->states[from]);
    if (!news.empty()) {
      gather(news);
      commit_with_beliefs(mind_, nullptr);
      if (derived_stale_) derive(mind_, nullptr);
    }
    action == kNoAction ? run_axioms(0, mind_, nullptr) : apply_with_beliefs(action, mind_, nullptr);
    return mind_;
  });
}

void Stepper::gather(std::span<const BeliefChange> news) {
  asserted_.clear();
  changes_.clear();
  believed_.clear();
  stated_.clear();
  for (const BeliefChange& change : news) {
    if (!change.believers.empty()) {
      believed_.push_back(change);
    } else if (task_.is_movement(change.subject)) {
      changes_.push_back({.fluent = task_.fluent_of(change.subject), .amount = change.value});
    } else {
      asserted_.emplace_back(change.subject, change.value != 0);
    }
  }
}

void Stepper::commit_with_beliefs(State& state, Trace* trace) {
  while (!believed_.empty()) {
    const MindId mind = believed_.front().believers[0];
    news_.clear();
    std::erase_if(believed_, [&](const BeliefChange& change) {
      if (change.believers[0] != mind) return false;
      if (task_.value(change.subject, beliefs_->believed(state, change.believers)) != change.value)
        news_.push_back({{change.believers.begin() + 1, change.believers.end()}, change.subject, change.value});
      return true;
    });
    if (!news_.empty())
      change_mind(mind, deeper().successor(beliefs_->id(state, mind), kNoAction, news_), state, trace);
  }
  commit(state);
  for (const Literal literal : asserted_) follow_subject(literal.fact(), state, trace);
  for (const Change& change : changes_) follow_subject(task_.fluents[change.fluent].movement, state, trace);
}

void Stepper::change_mind(MindId mind, BelievedStateId believed, State& state, Trace* trace) {
  if (believed == beliefs_->id(state, mind)) return;
  beliefs_->set_id(state, mind, believed);
  const StateView own = beliefs_->states[believed];
  for (const std::uint32_t place : beliefs_->by_believer[mind]) {
    const BeliefFact& belief = beliefs_->facts[place];
    const StateView source = belief.believers.size() == 1 ? own : beliefs_->believed(state, belief.believers);
    set_belief_fact(belief.fact, task_.value(belief.subject, source), state, trace);
  }
}

// For those who believe the state itself. To assert a fact is to assert that they believe it.
void Stepper::follow_subject(FactId subject, State& state, Trace* trace) {
  for (const std::uint32_t place : beliefs_->by_subject[subject]) {
    const BeliefFact& belief = beliefs_->facts[place];
    if (std::ranges::any_of(belief.believers, [&](MindId mind) { return beliefs_->has_own_state(state, mind); }))
      continue;
    const double value = task_.value(subject, state);
    if (trace != nullptr && !task_.is_movement(subject) && value == task_.value(belief.fact, state))
      trace->add_assertion({belief.fact, value != 0});
    set_belief_fact(belief.fact, value, state, trace);
  }
}

void Stepper::set_belief_fact(FactId fact, double value, State& state, Trace* trace) {
  const double before = task_.value(fact, state);
  if (value == before) return;
  task_.set_value(fact, value, state);
  const Literal change(fact, value > before);
  wake(change, state);
  if (trace == nullptr) return;
  task_.is_movement(fact) ? trace->gives_.push_back(change) : trace->add_assertion(change);
}

}  // namespace agley::task
