#include "planner/story/pursuit.hpp"

#include <algorithm>

#include "planner/story/goal_pattern.hpp"

namespace agley::story {

using world::ActionId;
using world::IntentionId;
using world::Literal;

Pursuer::Pursuer(Stage& stage)
    : stage_(stage), no_detours_(stage.brief().believability.no_detours), guarded_(stage.task().intentions.size()) {
  if (!stage.brief().believability.priorities.empty()) rank_intentions();
}

void Pursuer::rank_intentions() {
  const std::vector<world::Intention>& intentions = stage_.task().intentions;
  const std::vector<GoalPattern>& priorities = stage_.brief().believability.priorities;
  const auto goal = [&](IntentionId id) -> const pddl::Formula& {
    return stage_.grounding().goal_formula(stage_.original_intention(id));
  };
  std::vector<std::size_t> ranks(intentions.size());
  for (IntentionId id = 0; id < intentions.size(); ++id) {
    ranks[id] = first_match(priorities, stage_.grounding(), stage_.original_intention(id));
  }
  for (IntentionId high = 0; high < intentions.size(); ++high) {
    if (ranks[high] == priorities.size()) continue;
    Guarded guarded{.intention = high};
    std::vector<IntentionId> lower;
    for (IntentionId other = 0; other < intentions.size(); ++other) {
      if (intentions[other].character != intentions[high].character) continue;
      if (are_opposed(goal(high), goal(other))) guarded.opposed.push_back(other);
      if (ranks[other] > ranks[high]) lower.push_back(other);
    }
    for (const IntentionId low : lower) guarded_[low].push_back(guarded);
  }
}

Pursuit Pursuer::begin(VertexId origin, ActionId action, IntentionId intention, Repeats repeats) {
  Pursuit pursuit{intention, origin, stage_.step(origin, action, &trace_), origin,
                  Chains(stage_.task().intentions[intention].character, repeats)};
  pursuit.chains.begin(trace_[0]);
  follow_axioms(pursuit);
  pursuit.progress = judge(pursuit, origin);
  return pursuit;
}

void Pursuer::advance(Pursuit& pursuit, ActionId action) {
  if (no_detours_ && runs_without(pursuit, action)) pursuit.without = stage_.step(pursuit.without, action);
  const VertexId before = pursuit.vertex;
  pursuit.vertex = stage_.step(before, action, &trace_);
  const bool consents = stage_.task().rules[action].involves(stage_.task().intentions[pursuit.intention].character);
  pursuit.chains.follow(stage_.task(), stage_.relaxed(), trace_[0], consents);
  follow_axioms(pursuit);
  pursuit.progress = judge(pursuit, before);
}

void Pursuer::follow_axioms(Pursuit& pursuit) {
  for (std::size_t event = 1; event < trace_.size(); ++event) {
    pursuit.chains.follow(stage_.task(), stage_.relaxed(), trace_[event], true);
  }
}

Progress Pursuer::judge(Pursuit& pursuit, VertexId before) {
  const world::Intention& intention = stage_.task().intentions[pursuit.intention];
  const bool is_detour =
      no_detours_ && (pursuit.without == pursuit.vertex || holds(intention.goal, stage_.state(pursuit.without)));
  if (is_detour || costs_too_much(pursuit, before)) return Progress::Lost;
  const world::StateView state = stage_.state(pursuit.vertex);
  if (holds(intention.goal, state)) return goal_is_linked(pursuit) ? Progress::Achieved : Progress::Lost;
  pursuit.chains.keep_only([&](Literal end) {
    return search::contains(stage_.prospects().of_link(pursuit.intention, end), stage_.position(pursuit.vertex));
  });
  return state.holds(intention.held) && !pursuit.chains.all().empty() ? Progress::Going : Progress::Lost;
}

bool Pursuer::goal_is_linked(const Pursuit& pursuit) {
  support_.clear();
  add_support(stage_.task().intentions[pursuit.intention].goal, stage_.state(pursuit.vertex), support_);
  return pursuit.chains.reach(stage_.relaxed(), support_) ||
         std::ranges::any_of(stage_.task().delegations, [&](const world::Delegation& delegation) {
           return std::ranges::count(delegation.intentions, pursuit.intention) > 0 &&
                  pursuit.chains.ends_in(delegation.fact);
         });
}

bool Pursuer::costs_too_much(const Pursuit& pursuit, VertexId before) const {
  const std::vector<world::Intention>& intentions = stage_.task().intentions;
  const world::StateView then = stage_.state(before);
  const world::StateView now = stage_.state(pursuit.vertex);
  return std::ranges::any_of(guarded_[pursuit.intention], [&](const Guarded& guarded) {
    const world::Intention& higher = intentions[guarded.intention];
    if (!stage_.state(pursuit.origin).holds(higher.held)) return false;
    return (holds(higher.goal, then) && !holds(higher.goal, now)) ||
           std::ranges::any_of(guarded.opposed, [&](IntentionId opposed) {
             return now.holds(intentions[opposed].held) && !then.holds(intentions[opposed].held);
           });
  });
}

// Without the first step, someone else may have no wish to go on: an order is no detour.
bool Pursuer::runs_without(const Pursuit& pursuit, ActionId action) const {
  const world::Rule& rule = stage_.task().rules[action];
  const world::StateView without = stage_.state(pursuit.without);
  if (!holds(rule.condition, without)) return false;
  if (stage_.is_players(action)) return stage_.position(pursuit.without) == stage_.position(pursuit.vertex);
  const world::ObjectId character = stage_.task().intentions[pursuit.intention].character;
  if (rule.agents.size() == 1 && rule.agents[0] == character) return true;
  return std::ranges::none_of(stage_.task().intentions, [&](const world::Intention& other) {
    return other.character != character && rule.involves(other.character) &&
           stage_.state(pursuit.vertex).holds(other.held) && !without.holds(other.held);
  });
}

}  // namespace agley::story
