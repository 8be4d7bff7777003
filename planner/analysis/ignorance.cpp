#include "planner/analysis/ignorance.hpp"

#include <algorithm>
#include <utility>

#include "planner/analysis/step_verdict.hpp"
#include "planner/world/belief_list.hpp"
#include "planner/world/belief_update.hpp"
#include "planner/world/limits.hpp"

namespace agley::analysis {
namespace {

// Each is a change to the agent's own state.
using Corrections = std::vector<world::Belief>;

constexpr BudgetShare kShareOfOneCorrection{3, 2000};

// In the order in which they are taken back. An intention is rather the result of some knowledge than a piece of it,
// and where someone is says more than where they are not.
enum class Correction : std::uint8_t { Intention, Belief, Denial, Fact };

Correction kind_of(const world::Belief& correction) {
  if (correction.assignment.atom.head == world::predicate_head(pddl::kIntends)) return Correction::Intention;
  if (!correction.believers.empty()) return Correction::Belief;
  return correction.assignment.content ? Correction::Fact : Correction::Denial;
}

void add_corrections(const world::Situation& truth, const world::Situation& believed, const world::Believers& believers,
                     Corrections& corrections) {
  for (const world::Assignment& change : believed.state.changes_to(truth.state)) {
    const world::Content content = truth.content_of(change.atom);
    if (truth.symbols->is_derived(change.atom.head) || content == believed.content_of(change.atom)) continue;
    if (content || !world::is_function(change.atom.head)) corrections.push_back({believers, {change.atom, content}});
  }
}

class IgnoranceFinder {
 public:
  IgnoranceFinder(const StoryState& state, const world::Action& action, world::ObjectId agent, BudgetPool& pool)
      : state_(state), action_(action), agent_(agent), believed_(state.situation.believed_by(agent)), pool_(pool) {}

  std::optional<Ignorance> find() {
    const Corrections all = all_corrections();
    if (all.empty() || !explains(all)) return std::nullopt;
    // Replaying the plan is far cheaper than a search, and is enough unless the plan counts on others.
    Corrections needed = fewest(all, &IgnoranceFinder::lets_plan_run);
    if (!explains(needed)) needed = fewest(all, &IgnoranceFinder::explains);
    if (needed.empty()) return std::nullopt;
    Ignorance ignorance{.informed = informed(needed), .intended = intended_};
    for (const world::Belief& each : needed) ignorance.unknown.push_back(world::belief_formula(state_.symbols(), each));
    return ignorance;
  }

 private:
  using Test = bool (IgnoranceFinder::*)(const Corrections&);

  Corrections all_corrections() const {
    Corrections all;
    add_corrections(state_.situation, believed_, {}, all);
    for (const world::ObjectId other : state_.symbols().characters()) {
      if (other == agent_ || !believed_.keeps_beliefs()) continue;
      add_corrections(state_.situation.believed_by(other), believed_.believed_by(other), {other}, all);
    }
    std::ranges::stable_sort(all, {}, kind_of);
    return all;
  }

  // Whoever learns where something is no longer believes it to be elsewhere.
  StoryState informed(const Corrections& corrections) const {
    world::Effects changes;
    for (const world::Belief& correction : corrections) {
      changes.add(correction);
      if (kind_of(correction) != Correction::Fact) continue;
      for (const world::Atom& pattern : state_.symbols().exclusive_with(correction.assignment.atom)) {
        for (world::Atom& rival : believed_.state.matching(pattern.head, world::view(pattern.arguments))) {
          if (!state_.situation.state.get(rival)) changes.facts.push_back({std::move(rival), std::nullopt});
        }
      }
    }
    world::Situation situation = state_.situation;
    world::JoinBudget budget(situation.description(), world::kMaxJoinSteps);
    world::persuade(situation, agent_, std::move(changes), budget);
    return state_.moved_to(situation);
  }

  bool explains(const Corrections& corrections) {
    const StoryState state = informed(corrections);
    StepVerdict judgement =
        pool_.share(kShareOfOneCorrection, [&](search::Budget& budget) { return judge_step(state, action_, budget); });
    if (judgement.verdict != story::Verdict::Explained) return false;
    intended_ = std::move(judgement.explanations.front());
    return true;
  }

  bool lets_plan_run(const Corrections& corrections) {
    world::Situation now = informed(corrections).situation.believed_by(agent_);
    for (const world::Action& step : intended_.steps) {
      if (!now.is_held(intended_.intention) || now.is_met(intended_.intention) || !now.can_run(step)) return false;
      now.apply(step);
    }
    return now.is_met(intended_.intention);
  }

  // Within each kind it tries to drop them all, then each half, and so on, since few of many are needed.
  Corrections fewest(Corrections kept, Test is_enough) {
    for (const Correction kind : {Correction::Intention, Correction::Belief, Correction::Denial, Correction::Fact}) {
      const auto of_kind = std::ranges::equal_range(kept, kind, {}, kind_of);
      drop_needless(kept, of_kind.begin() - kept.begin(), std::ssize(of_kind), is_enough);
    }
    return kept;
  }

  void drop_needless(Corrections& kept, std::ptrdiff_t first, std::ptrdiff_t count, Test is_enough) {
    if (count == 0 || !pool_.in_time()) return;
    Corrections fewer = kept;
    fewer.erase(fewer.begin() + first, fewer.begin() + first + count);
    if ((this->*is_enough)(fewer)) {
      kept = std::move(fewer);
    } else if (count > 1) {
      drop_needless(kept, first + (count / 2), count - (count / 2), is_enough);
      drop_needless(kept, first, count / 2, is_enough);
    }
  }

  const StoryState& state_;
  const world::Action& action_;
  world::ObjectId agent_;
  world::Situation believed_;
  BudgetPool& pool_;
  IntentionalPlan intended_;  // with the last corrections that were enough
};

}  // namespace

std::optional<Ignorance> find_ignorance(const StoryState& state, const world::Action& action, world::ObjectId agent,
                                        BudgetPool& pool) {
  if (!state.situation.may_be_mistaken()) return std::nullopt;
  try {
    return IgnoranceFinder(state, action, agent, pool).find();
  } catch (const world::UnsettledAxioms&) {
    return std::nullopt;  // half of the truth can be a state that no story would reach
  }
}

}  // namespace agley::analysis
