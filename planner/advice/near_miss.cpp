#include "planner/advice/near_miss.hpp"

#include <algorithm>

#include "planner/advice/hearing.hpp"
#include "planner/advice/route.hpp"
#include "planner/story/goal_pattern.hpp"

namespace agley::advice {
namespace {

using world::ActionId;
using world::IntentionId;

constexpr Share kShareOfOneGuess{3};

// Whether a step loses the goal, or gives its owner an intention that is opposed to it.
bool endangers(const Moment& before, const Moment& after, IntentionId goal) {
  const world::Grounding& grounding = before.grounding();
  const std::vector<world::Intention>& intentions = grounding.task().intentions;
  const world::State& then = before.situation.state;
  const world::State& now = after.situation.state;
  if (holds(intentions[goal].goal, then) && !holds(intentions[goal].goal, now)) return true;
  for (IntentionId other = 0; other < intentions.size(); ++other) {
    const bool is_new = now.holds(intentions[other].held) && !then.holds(intentions[other].held);
    if (!is_new || intentions[other].character != intentions[goal].character) continue;
    if (story::are_opposed(grounding.goal_formula(goal), grounding.goal_formula(other))) return true;
  }
  return false;
}

std::optional<IntentionId> dearer_goal_at_stake(const Moment& moment, const Purpose& purpose) {
  const std::vector<world::Intention>& intentions = moment.grounding().task().intentions;
  const auto rank = [&](IntentionId id) {
    return story::first_match(moment.settings.believability.priorities, moment.grounding(), id);
  };
  for (IntentionId id = 0; id < intentions.size(); ++id) {
    const bool is_own = intentions[id].character == intentions[purpose.intention].character;
    if (!is_own || !moment.situation.state.holds(intentions[id].held) || rank(id) >= rank(purpose.intention)) continue;
    Moment now = moment;
    for (const ActionId step : purpose.steps) {
      const Moment before = now;
      now.take(step);
      if (endangers(before, now, id)) return id;
    }
  }
  return std::nullopt;
}

// The last such step, since those before it may be unexplained only because they count on it too.
std::optional<ActionId> unexplained_later_step(const Moment& moment, const Purpose& purpose, Allowance& allowance) {
  std::vector<Moment> moments{moment};
  for (const ActionId step : purpose.steps) {
    moments.push_back(moments.back());
    moments.back().take(step);
  }
  for (std::size_t index = purpose.steps.size(); index-- > 1;) {
    const ActionId step = purpose.steps[index];
    if (moment.is_players(step) || moment.rule(step).agents.empty()) continue;
    const Ruling ruling =
        allowance.share(kShareOfOneGuess, [&](search::Budget& budget) { return hear(moments[index], step, budget); });
    if (ruling.verdict == story::Verdict::Refuted) return step;
  }
  return std::nullopt;
}

// A plan that the paper's rules allow, which the world's own must therefore forbid.
std::optional<NearMiss> forbidden_by_settings(const Moment& moment, ActionId action, Allowance& allowance) {
  const story::Believability& rules = moment.settings.believability;
  if (!rules.no_detours && rules.priorities.empty()) return std::nullopt;
  // With detours allowed, the first plan found may be a pointless one, so they are allowed last.
  std::vector<story::Believability> laxer;
  if (!rules.priorities.empty() && rules.no_detours) laxer.push_back({.no_detours = true});
  laxer.emplace_back();

  Moment lax = moment;
  for (const story::Believability& relaxed : laxer) {
    lax.settings.believability = relaxed;
    const Ruling ruling =
        allowance.share(kShareOfOneGuess, [&](search::Budget& budget) { return hear(lax, action, budget); });
    if (ruling.purposes.empty()) continue;
    const Purpose& purpose = ruling.purposes.front();
    const auto is_refused_by = [&](story::Believability stricter) {
      lax.settings.believability = std::move(stricter);
      return allowance.share(
          {}, [&](search::Budget& budget) { return !would_explain(lax, purpose, budget) && !budget.ended(); });
    };
    // A detour is the fault of the step itself, so it comes before a priority that only the rest of the plan offends.
    if (rules.no_detours && is_refused_by({.no_detours = true})) return NearMiss{Missing::Directness, purpose};
    if (const auto dearer = dearer_goal_at_stake(moment, purpose)) return NearMiss{Missing::Priority, purpose, *dearer};
    if (!rules.priorities.empty() && is_refused_by(rules)) return NearMiss{Missing::Directness, purpose};
    if (const auto step = unexplained_later_step(moment, purpose, allowance)) {
      return NearMiss{.missing = Missing::Help, .purpose = purpose, .counted_on = *step};
    }
  }
  return std::nullopt;
}

}  // namespace

NearMiss find_near_miss(const Moment& moment, ActionId action, std::span<const IntentionId> candidates,
                        Allowance& allowance) {
  if (std::optional<NearMiss> miss = forbidden_by_settings(moment, action, allowance)) return std::move(*miss);

  Moment after = moment;
  after.take(action);
  const std::vector<search::PricedAction> prices = Possibilities(after).priced_by_motive();
  bool all_out_of_reach = true;
  for (const IntentionId intention : candidates) {
    const search::Plan route = allowance.share(kShareOfOneGuess, [&](search::Budget& budget) {
      return find_route(after, moment.grounding().task().intentions[intention].goal, prices, budget);
    });
    all_out_of_reach &= route.outcome == search::Outcome::Impossible;
    if (route.outcome != search::Outcome::Solved) continue;
    Purpose purpose{intention, {action}};
    purpose.steps.insert(purpose.steps.end(), route.steps.begin(), route.steps.end());
    if (chain_of(moment, purpose).empty()) continue;
    if (const auto step = unexplained_later_step(moment, purpose, allowance)) {
      return {.missing = Missing::Help, .purpose = std::move(purpose), .counted_on = *step};
    }
  }
  return {all_out_of_reach ? Missing::Way : Missing::Link};
}

}  // namespace agley::advice
