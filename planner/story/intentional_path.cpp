#include "planner/story/intentional_path.hpp"

#include <algorithm>

namespace agley::story {

using task::ActionId;
using task::IntentionId;
using task::Literal;

IntentionalPath PathTracker::begin(VertexId origin, ActionId action, IntentionId intention, Repeats repeats) {
  IntentionalPath path{intention, origin, context_.step(origin, action, &trace_), origin,
                       CausalChains(context_.task().intentions[intention].character, repeats)};
  path.chains.begin(trace_[0]);
  follow_axioms(path);
  path.status = judge(path, origin, true);
  return path;
}

void PathTracker::advance(IntentionalPath& path, ActionId action) {
  if (no_detours_ && runs_without(path, action)) path.without = context_.step(path.without, action);
  const VertexId before = path.vertex;
  path.vertex = context_.step(before, action, &trace_);
  const bool consents = context_.task().rules[action].involves(context_.task().intentions[path.intention].character);
  path.chains.follow(context_.task(), context_.relaxed(), trace_[0], consents);
  follow_axioms(path);
  path.status = judge(path, before, consents && !context_.is_players(action));
}

PathKey PathTracker::key(const IntentionalPath& path) const {
  std::uint64_t salt = path.intention;
  for (const Priorities::Guarded& guarded : context_.priorities().above(path.intention)) {
    // Zero scrambles to zero, which would give the first intention the second one's key.
    salt = scramble(~salt) +
           (context_.state(path.origin).holds(context_.task().intentions[guarded.intention].held) ? 1 : 0);
  }
  return {(std::uint64_t{path.vertex} << 32U) | (no_detours_ ? path.without : VertexId(0)), path.chains.digest(salt)};
}

void PathTracker::follow_axioms(IntentionalPath& path) {
  for (std::size_t event = 1; event < trace_.size(); ++event) {
    path.chains.follow(context_.task(), context_.relaxed(), trace_[event], true);
  }
}

// Foresight is the dearest test, so it comes last.
PathStatus PathTracker::judge(IntentionalPath& path, VertexId before, bool is_own_step) {
  const PathStatus status = progress(path, before);
  const bool is_deterred =
      status != PathStatus::Lost && is_own_step && context_.is_deterred(path.intention, before, path.vertex);
  return is_deterred ? PathStatus::Lost : status;
}

PathStatus PathTracker::progress(IntentionalPath& path, VertexId before) {
  const task::Intention& intention = context_.task().intentions[path.intention];
  const bool is_detour =
      no_detours_ && (path.without == path.vertex || holds(intention.goal, context_.state(path.without)));
  const task::StateView state = context_.state(path.vertex);
  if (is_detour ||
      context_.priorities().forbid(path.intention, context_.state(path.origin), context_.state(before), state)) {
    return PathStatus::Lost;
  }
  if (holds(intention.goal, state)) return goal_is_linked(path) ? PathStatus::Achieved : PathStatus::Lost;
  path.chains.keep_only([&](Literal end) {
    return search::contains(context_.motive_relevance().of_link(path.intention, end), context_.position(path.vertex));
  });
  return state.holds(intention.held) && !path.chains.all().empty() ? PathStatus::Going : PathStatus::Lost;
}

bool PathTracker::goal_is_linked(const IntentionalPath& path) {
  support_.clear();
  add_support(context_.task().intentions[path.intention].goal, context_.state(path.vertex), support_);
  return path.chains.reach(context_.relaxed(), support_) ||
         std::ranges::any_of(context_.task().delegations, [&](const task::Delegation& delegation) {
           return std::ranges::count(delegation.intentions, path.intention) > 0 && path.chains.ends_in(delegation.fact);
         });
}

// Without the first step, someone else may have no wish to go on: an order is no detour.
bool PathTracker::runs_without(const IntentionalPath& path, ActionId action) const {
  const task::Rule& rule = context_.task().rules[action];
  const task::StateView without = context_.state(path.without);
  if (!holds(rule.condition, without)) return false;
  if (context_.is_players(action)) return context_.position(path.without) == context_.position(path.vertex);
  const world::ObjectId character = context_.task().intentions[path.intention].character;
  if (rule.agents.size() == 1 && rule.agents[0] == character) return true;
  return std::ranges::none_of(context_.task().intentions, [&](const task::Intention& other) {
    return other.character != character && rule.involves(other.character) &&
           context_.state(path.vertex).holds(other.held) && !without.holds(other.held);
  });
}

}  // namespace agley::story
