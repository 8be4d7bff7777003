#include "planner/analysis/reachability_analysis.hpp"

#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "planner/story/goal_pattern.hpp"

namespace agley::analysis {
namespace {

std::vector<world::Action> steps_known_to(const StoryState& state) {
  std::vector<world::Action> steps = state.past;
  steps.insert(steps.end(), state.plan.begin(), state.plan.end());
  return steps;
}

// Null too if it lacks one of the state's steps, since it then says nothing of what follows that.
std::shared_ptr<const GlobalTask> global_task_for(const StoryState& state, const pddl::Formula& question,
                                                  const world::Deadline& deadline) {
  Origin& origin = *state.origin;
  GlobalTaskRequest request{.start = origin.situation, .given = steps_known_to(state), .try_exact = !origin.is_large};
  if (!origin.global_task) {
    request.party = state.settings.party();
    pddl::add_named_objects(question, request.named);
    origin.global_task = GlobalTask::of(request, deadline);
    origin.is_large |= *origin.global_task ? (*origin.global_task)->merges_objects() : !deadline.passed();
  }
  const std::shared_ptr<const GlobalTask>& global_task = *origin.global_task;
  const auto is_ground = [&](const world::Action& step) { return global_task->find(step).has_value(); };
  return global_task && std::ranges::all_of(request.given, is_ground) ? global_task : nullptr;
}

}  // namespace

ReachabilityAnalysis::ReachabilityAnalysis(const StoryState& state, const pddl::Formula& question,
                                           const world::Deadline& deadline)
    : state_(state), global_task_(global_task_for(state, question, deadline)) {
  if (!global_task_) return;
  ground_state_ = global_task_->state_of(state.situation);
  reach_.emplace(global_task_->grounding(), ground_state_);
  allow_actions();
  find_willing_agents();
}

// An abstraction is followed from the origin, so there the player's past steps are still to come.
void ReachabilityAnalysis::allow_actions() {
  std::set<std::optional<task::ActionId>> planned;
  for (const world::Action& step : is_exact() ? state_.plan : steps_known_to(state_)) {
    planned.insert(global_task_->find(step));
  }
  const task::Task& task = global_task_->grounding().task();
  for (task::ActionId action = 0; action < task.first_axiom; ++action) {
    const bool is_players = state_.has_player && state_.settings.party().has_any(task.rules[action].agents);
    if (!is_players || planned.contains(action)) reach_->allow(action);
  }
}

void ReachabilityAnalysis::find_willing_agents() {
  const task::Task& task = global_task_->grounding().task();
  const task::RelaxedGraph& graph = global_task_->grounding().relaxed();
  willing_.resize(task.first_axiom);
  for (task::IntentionId id = 0; id < task.intentions.size(); ++id) {
    const task::Intention& intention = task.intentions[id];
    if (!reach_->reached(intention.held) || !reach_->reached(graph.goal_nodes[id])) continue;
    if (is_exact() && !reach_->reached(graph.unmet_nodes[id])) continue;  // an image may hold while the goal does not
    for (const task::ActionId action : global_task_->motives(id)) {
      if (!could_want(action, intention.character)) willing_[action].push_back(intention.character);
    }
  }
}

bool ReachabilityAnalysis::is_reached(const task::Condition& condition) const {
  const auto has_literal = [&](task::Literal literal) { return reach_->reached(literal); };
  const auto has_option = [&](const task::Choice& choice) {
    return choice.met || std::ranges::any_of(choice.options, [&](const auto& option) { return is_reached(option); });
  };
  const auto can_pass = [&](const task::Comparison& comparison) {
    return holds(comparison, ground_state_) || std::ranges::any_of(comparison.helped_by, has_literal);
  };
  return std::ranges::all_of(condition.literals, has_literal) && std::ranges::all_of(condition.choices, has_option) &&
         std::ranges::all_of(condition.comparisons, can_pass);
}

bool ReachabilityAnalysis::can_hold(const pddl::Formula& condition, world::Arguments bindings) const {
  return !global_task_ || is_reached(global_task_->compile(condition, bindings));
}

bool ReachabilityAnalysis::can_be_held(const story::GoalPattern& pattern) const {
  const auto matches = [&](world::Intention held) {
    return story::first_match(std::span(&pattern, 1), state_.symbols(), held) == 0;
  };
  if (!global_task_ || std::ranges::any_of(state_.situation.intentions(), matches)) return true;
  const std::vector<task::Intention>& intentions = global_task_->grounding().task().intentions;
  for (task::IntentionId id = 0; id < intentions.size(); ++id) {
    if (reach_->reached(intentions[id].held) && global_task_->may_match(pattern, id)) return true;
  }
  return false;
}

bool ReachabilityAnalysis::is_unplanned(const pddl::Schema& rule, const world::Values& values) const {
  const auto is_player = [&](const pddl::Formula& agent) {
    return state_.settings.party().has(agent.kind == pddl::Kind::Variable ? values[agent.index] : agent.index);
  };
  const auto fits = [&](const world::Action& step) {
    return &state_.symbols().schema(step) == &rule &&
           world::fits(world::view(values).first(rule.parameters.size()), world::view(step.arguments));
  };
  return state_.has_player && std::ranges::any_of(rule.agents, is_player) && std::ranges::none_of(state_.plan, fits);
}

bool ReachabilityAnalysis::could_serve(const world::Action& action, world::Intention intention) const {
  if (!global_task_) return true;
  const std::optional<task::ActionId> step = global_task_->find(action);
  const std::optional<task::IntentionId> goal = global_task_->find(intention);
  return !step || !goal || std::ranges::binary_search(global_task_->motives(*goal), *step);
}

bool ReachabilityAnalysis::could_want(task::ActionId action, world::ObjectId agent) const {
  return std::ranges::find(willing_[action], agent) != willing_[action].end();
}

std::optional<std::int32_t> ReachabilityAnalysis::price(const world::Action& action) const {
  const bool is_players = state_.is_players(action);
  if (is_players && std::ranges::count(state_.plan, action) == 0) return std::nullopt;
  const std::optional<task::ActionId> id = global_task_ ? global_task_->find(action) : std::nullopt;
  if (id && !can_run(*id)) return std::nullopt;
  if (is_players || !id) return 1;
  const auto unwilling = std::ranges::count_if(state_.symbols().agents(action), [&](world::ObjectId agent) {
    return !could_want(*id, global_task_->representative(agent));
  });
  return 1 + (kPriceOfNoMotive * static_cast<std::int32_t>(unwilling));
}

}  // namespace agley::analysis
