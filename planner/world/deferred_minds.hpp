// The minds of a state, each worked out from the state before it when it is first read. A story is about a few
// characters, so a step in it costs what the facts cost, however large the town. This is lazy evaluation with a memo.
//
// A mind changes by what it observes, by what it is told, and by its perceptions: the axioms that tell one character
// something, such as who is in plain sight or what the time is. None of these reads another mind after the step. So the
// result is the same as if all had settled together, provided that the other axioms neither change what a perception
// reads, nor read or write a belief that one changes. BeliefUsage::minds_can_wait and Progression::settle_facts see to
// that.
#pragma once

#include <boost/container/flat_map.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "planner/world/belief_update.hpp"

namespace agley::world {

// Safe to share between threads once it has ended.
class DeferredMinds final : public State::Minds {
 public:
  struct Input {
    std::shared_ptr<const Occasion> occasion;  // null if there is nothing to observe
    std::vector<Belief> told;
  };

  DeferredMinds(Situation before, Input input);

  // Perceptions fire in these facts: everyone's, or else only those of a mind that has changed.
  void look_at(const State& facts, bool everyone);

  // Whoever believes just these facts has no state of their own.
  void end_in(const State& facts) { work_->end = facts.without_minds(); }

  std::shared_ptr<const State> of(ObjectId character) const override;
  std::span<const State::Mind> all() const override;
  std::size_t steps_behind() const override;

 private:
  using SharedState = std::shared_ptr<const State>;

  struct Known {
    SharedState state;
    std::optional<bool> is_right;
  };

  // What is needed until every mind is known.
  struct Work {
    Situation before;
    Input input;
    std::size_t steps_behind = 0;
    std::optional<std::vector<ObjectId>> observers;
    std::optional<State> in_view;
    bool everyone_looks = false;
    std::optional<State> end;
    SharedState as_it_was;  // for all who were right
    boost::container::flat_map<ObjectId, Known> known;
    boost::container::flat_map<const State*, SharedState> after_observing;  // where it is the same for any owner
  };

  SharedState find(ObjectId character) const;
  SharedState work_out(ObjectId character) const;
  SharedState observe(ObjectId character, const SharedState& believed, JoinBudget& budget) const;

  mutable std::mutex mutex_;
  mutable std::unique_ptr<Work> work_;
  mutable std::vector<State::Mind> all_;  // once there is no work
};

}  // namespace agley::world
