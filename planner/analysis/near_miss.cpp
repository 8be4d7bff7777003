#include "planner/analysis/near_miss.hpp"

#include <algorithm>

#include "planner/analysis/physical_planner.hpp"
#include "planner/analysis/step_verdict.hpp"
#include "planner/story/foresight.hpp"
#include "planner/story/goal_pattern.hpp"

namespace agley::analysis {
namespace {

using world::Action;
using world::Intention;

constexpr BudgetShare kShareOfOneGuess{3};

std::optional<Intention> dearer_goal_at_stake(const StoryState& state, const IntentionalPlan& intended) {
  StoryState now = state;
  for (const Action& step : intended.steps) {
    const world::Situation before = now.situation;
    now.take(step);
    const std::optional<Intention> dearer =
        story::goal_given_up(state.settings.believability.priorities, before, now.situation, intended.intention);
    if (dearer && state.situation.is_held(*dearer)) return dearer;
  }
  return std::nullopt;
}

std::optional<NearMiss> first_deterred_step(const StoryState& state, const IntentionalPlan& intended) {
  const story::Foresight foresight(state.settings.believability,
                                   state.has_player ? state.settings.party() : world::Party());
  StoryState now = state;
  for (const Action& step : intended.steps) {
    const world::Situation before = now.situation;
    now.take(step);
    if (state.is_players(step) || !state.symbols().involves(step, intended.intention.character)) continue;
    if (const auto deterrent = foresight.deterrent(before, now.situation, intended.intention)) {
      return NearMiss{.missing = Missing::Foresight,
                      .intended = intended,
                      .dearer = deterrent->at_stake,
                      .risked = step,
                      .answer = deterrent->answer};
    }
  }
  return std::nullopt;
}

// The last such step, since those before it may be unexplained only because they count on it too.
std::optional<Action> unexplained_later_step(const StoryState& state, const IntentionalPlan& intended,
                                             BudgetPool& pool) {
  std::vector<StoryState> states{state};
  for (const Action& step : intended.steps) {
    states.push_back(states.back());
    states.back().take(step);
  }
  for (std::size_t index = intended.steps.size(); index-- > 1;) {
    const Action& step = intended.steps[index];
    if (state.is_players(step) || state.symbols().agents(step).empty()) continue;
    const StepVerdict judgement =
        pool.share(kShareOfOneGuess, [&](search::Budget& budget) { return judge_step(states[index], step, budget); });
    if (judgement.verdict == story::Verdict::Refuted) return step;
  }
  return std::nullopt;
}

// A plan that the paper's rules allow, which the world's own must therefore forbid.
std::optional<NearMiss> forbidden_by_settings(const StoryState& state, const Action& action, BudgetPool& pool) {
  const story::Believability& rules = state.settings.believability;
  if (!rules.no_detours && rules.priorities.empty()) return std::nullopt;
  // With detours allowed, the first plan found may be a pointless one, so they are allowed last.
  std::vector<story::Believability> laxer;
  if (rules.foresight && !rules.priorities.empty()) laxer.emplace_back(rules).foresight = false;
  if (!rules.priorities.empty() && rules.no_detours) laxer.push_back({.no_detours = true});
  laxer.emplace_back();

  StoryState lax = state;
  for (const story::Believability& relaxed : laxer) {
    lax.settings.believability = relaxed;
    const StepVerdict judgement =
        pool.share(kShareOfOneGuess, [&](search::Budget& budget) { return judge_step(lax, action, budget); });
    if (judgement.explanations.empty()) continue;
    const IntentionalPlan& intended = judgement.explanations.front();
    const auto is_refused_by = [&](story::Believability stricter) {
      lax.settings.believability = std::move(stricter);
      return pool.share({}, [&](search::Budget& budget) { return is_refused(lax, intended, budget); });
    };
    // A detour is the fault of the step itself, so it comes before a priority that only the rest of the plan offends.
    if (rules.no_detours && is_refused_by({.no_detours = true})) return NearMiss{Missing::Directness, intended};
    if (const auto dearer = dearer_goal_at_stake(state, intended))
      return NearMiss{Missing::Priority, intended, *dearer};
    if (auto deterred = first_deterred_step(state, intended)) return deterred;
    if (!rules.priorities.empty() && is_refused_by(rules)) return NearMiss{Missing::Directness, intended};
    if (const auto step = unexplained_later_step(state, intended, pool)) {
      return NearMiss{.missing = Missing::Help, .intended = intended, .counted_on = *step};
    }
  }
  return std::nullopt;
}

bool is_detour(StoryState state, const IntentionalPlan& intended, BudgetPool& pool) {
  const auto is_refused_if = [&](bool no_detours) {
    state.settings.believability = {.no_detours = no_detours};
    return pool.share({}, [&](search::Budget& budget) { return is_refused(state, intended, budget); });
  };
  return state.settings.believability.no_detours && is_refused_if(true) && !is_refused_if(false);
}

}  // namespace

std::optional<NearMiss> deterred_outright(const StoryState& state, const Action& action,
                                          std::span<const Intention> candidates) {
  const auto deterred = [&](Intention intention) { return first_deterred_step(state, {intention, {action}}); };
  const auto is_deterred = [&](Intention intention) { return deterred(intention).has_value(); };
  return std::ranges::all_of(candidates, is_deterred) ? deterred(candidates.front()) : std::nullopt;
}

NearMiss find_near_miss(const StoryState& state, const Action& action, const ReachabilityAnalysis& after,
                        std::span<const Intention> candidates, BudgetPool& pool) {
  if (std::optional<NearMiss> miss = forbidden_by_settings(state, action, pool)) return std::move(*miss);

  PhysicalPlanner planner(after);
  bool all_out_of_reach = true;
  for (const Intention intention : candidates) {
    const search::Plan plan = pool.share(kShareOfOneGuess, [&](search::Budget& budget) {
      return planner.find(state.symbols().expression(intention.goal), budget);
    });
    all_out_of_reach &= plan.outcome == search::Outcome::Impossible;
    if (plan.outcome != search::Outcome::Solved) continue;
    IntentionalPlan intended{intention, {action}};
    intended.steps.insert(intended.steps.end(), plan.steps.begin(), plan.steps.end());
    if (causal_chain(state, intended).empty()) continue;
    // In a large world the explainer may have been given none of the actions that lead back from a detour.
    if (after.is_large() && is_detour(state, intended, pool)) return {Missing::Directness, std::move(intended)};
    if (const auto step = unexplained_later_step(state, intended, pool)) {
      return {.missing = Missing::Help, .intended = std::move(intended), .counted_on = *step};
    }
  }
  return {all_out_of_reach ? Missing::Way : Missing::Link};
}

}  // namespace agley::analysis
