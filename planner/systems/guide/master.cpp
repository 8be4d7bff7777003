#include "planner/systems/guide/master.hpp"

#include <algorithm>
#include <iterator>

namespace agley::guide {

void GameMaster::advance() {
  if (state_.phase == Phase::Achieved || tree_.goals.size() == 0) return;
  if (state_.phase == Phase::Stuck) {
    const Goal& root = tree_.goals[Tree::kRoot];
    if (!holds(root.done) && std::ranges::none_of(root.plans, [&](PlanId plan) { return is_available(plan); })) return;
    state_.phase = Phase::Guiding;
  }
  const std::vector<PlanId>& path = state_.path;
  if (path.empty()) {
    pursue(Tree::kRoot);
    return;
  }
  const auto ended = std::ranges::find_if(path, [&](PlanId id) {
    const Plan& plan = tree_.plans[id];
    return holds(tree_.goals[plan.goal].done) || own_result(plan);
  });
  if (ended == path.end()) return;
  const Plan& leaf = tree_.plans[path.back()];
  const GoalId goal = tree_.plans[*ended].goal;
  const bool had_the_chance = own_result(tree_.plans[*ended]) != Result::Failed;
  unwind(ended - path.begin());
  if (had_the_chance) punish_omissions(leaf);
  pursue(goal);
}

void GameMaster::give_up() {
  const Plan& leaf = tree_.plans[state_.path.back()];
  end_plan(Result::GivenUp);
  state_.gave_up = true;
  punish_omissions(leaf);
  pursue(leaf.goal);
}

void GameMaster::reconsider() {
  const std::vector<PlanId>& path = state_.path;
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    const GoalId goal = tree_.plans[path[depth]].goal;
    if (choose(goal, depth, path[depth]).plan == path[depth]) continue;
    while (path.size() > depth) end_plan(Result::Dropped);
    pursue(goal);
    return;
  }
}

bool GameMaster::has_succeeded(const Plan& leaf) const {
  if (leaf.done) return holds(leaf.done);
  const std::optional<pddl::Formula>& aim = tree_.goals[leaf.goal].done;
  const auto is_taken = [&](pddl::SchemaId action) { return state_.taken.contains(action); };
  return std::ranges::all_of(leaf.actions, is_taken) && (!aim || holds(aim));
}

// Success comes first, since the step that completes a plan may use up what it needed.
std::optional<Result> GameMaster::own_result(const Plan& plan) const {
  if (plan.is_leaf() && has_succeeded(plan)) return Result::Succeeded;
  if (holds(plan.fails) && !holds(tree_.goals[plan.goal].done)) return Result::Failed;
  return std::nullopt;
}

// Ends the plans from the leaf up to the one at `depth`. One step may complete several of them at once.
void GameMaster::unwind(std::size_t depth) {
  std::optional<GoalId> just_achieved;
  while (state_.path.size() > depth) {
    const Plan& plan = tree_.plans[state_.path.back()];
    const bool complete = !plan.is_leaf() && plan.subgoals.back() == just_achieved;
    end_plan(complete ? Result::Succeeded : own_result(plan).value_or(Result::Dropped));
    just_achieved = settled_.contains(plan.goal) ? std::optional(plan.goal) : std::nullopt;
  }
}

void GameMaster::pursue(GoalId goal) {
  for (std::optional<GoalId> next = goal; next;) next = post(*next);
}

std::optional<GoalId> GameMaster::post(GoalId goal) {
  if (holds(tree_.goals[goal].done)) return go_on_after(goal, true);
  if (const auto known = settled_.find(goal); known != settled_.end()) return go_on_after(goal, known->second);

  const Choice choice = choose(goal, state_.path.size());
  events_.emplace_back(choice);
  if (!choice.plan) {
    settled_[goal] = false;
    return go_on_after(goal, false);
  }
  const Plan& plan = tree_.plans[*choice.plan];
  state_.path.push_back(*choice.plan);
  state_.taken.clear();
  state_.obeyed.clear();
  if (plan.effect) world_.apply(*plan.effect);
  if (!plan.is_leaf()) return plan.subgoals.front();
  const std::optional<Result> result = own_result(plan);
  return result ? std::optional(end_plan(*result)) : std::nullopt;
}

std::optional<GoalId> GameMaster::go_on_after(GoalId goal, bool achieved) {
  if (state_.path.empty()) return end_root(achieved);
  if (!achieved) return end_plan(Result::Failed);
  const std::vector<GoalId>& subgoals = tree_.plans[state_.path.back()].subgoals;
  const auto next = std::next(std::ranges::find(subgoals, goal));
  return next == subgoals.end() ? end_plan(Result::Succeeded) : *next;
}

// A player who has turned down the only way is offered it again, rather than left without one.
std::optional<GoalId> GameMaster::end_root(bool achieved) {
  state_.taken.clear();
  state_.obeyed.clear();
  if (!achieved && std::exchange(state_.gave_up, false)) {
    state_.failed.clear();
    std::erase_if(settled_, [](const auto& goal) { return !goal.second; });
    return Tree::kRoot;
  }
  state_.phase = achieved ? Phase::Achieved : Phase::Stuck;
  return std::nullopt;
}

// Returns the plan's goal, which is then either settled or in need of another plan.
GoalId GameMaster::end_plan(Result result) {
  const PlanId plan = state_.path.back();
  const GoalId goal = tree_.plans[plan].goal;
  const std::optional<pddl::Formula>& aim = tree_.goals[goal].done;
  const bool achieved = aim ? holds(aim) : result == Result::Succeeded;
  if (result == Result::Succeeded && !achieved) result = Result::Failed;
  if (achieved) settled_[goal] = true;
  if (result == Result::Failed || result == Result::GivenUp) state_.failed.insert(plan);
  state_.path.pop_back();
  events_.emplace_back(Ending{plan, result});
  return goal;
}

}  // namespace agley::guide
