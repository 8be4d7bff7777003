#include "planner/story/search_context.hpp"

#include <algorithm>
#include <utility>

namespace agley::story {
namespace {

using task::ActionId;
using world::ObjectId;

search::Positions positions_for_others(const StoryProblem& problem) {
  const bool player_first = problem.settings != nullptr && problem.settings->direction.first == First::Player;
  return player_first ? ~search::only(0) : search::kAllPositions;
}

}  // namespace

SearchContext::SearchContext(const StoryProblem& problem, const task::Grounding& grounding, search::Budget& budget)
    : problem_(problem),
      grounding_(grounding),
      ground_plan_(grounding.find_all(problem.plan)),
      cast_(cast_for_plan(budget)),
      subtask_(grounding, cast_.reach, cast_.intentions, imaginable_steps()),
      plan_(translate_plan()),
      queries_(translate_queries()),
      relaxed_(relax()),
      priorities_(task(), grounding, cast_.intentions, problem.believability.priorities),
      timeline_(start_timeline()),
      motive_relevance_(find_motive_relevance(budget)),
      registry_(task()),
      start_(registry_.add(subtask_.start(), 0)) {
  std::vector<ActionId> others;
  for (ActionId action = 0; action < task().first_axiom; ++action) {
    if (!is_players(action) && motive_relevance_.of_action(action) != 0) others.push_back(action);
  }
  registry_.offer(others);
}

// What others did before this start may have spoilt the plan.
CastAnalysis SearchContext::cast_for_plan(search::Budget& budget) {
  const bool keeps_idle = problem_.believability.no_detours || !problem_.believability.priorities.empty();
  CastAnalysis analysis = cast(
      grounding_, grounding_.task().beliefs ? problem_.known_to_follow_plan() : problem_.party(),
      [this](ObjectId character) { return problem_.may_act(character); }, ground_plan_, keeps_idle, budget);
  const auto spoilt = std::ranges::find_if(
      ground_plan_, [&](ActionId step) { return !analysis.reach.fired(grounding_.relaxed().first_operator[step]); });
  if (spoilt == ground_plan_.end()) return analysis;
  ground_plan_.erase(spoilt, ground_plan_.end());
  return cast_for_plan(budget);
}

// The steps of the plan that others might expect of the player. Imagined, they need reasons, so each gets a twin.
std::vector<ActionId> SearchContext::imaginable_steps() const {
  std::vector<ActionId> steps;
  if (!problem_.hides_plan()) return steps;
  for (const ActionId step : ground_plan_) {
    const auto serves = [&](task::IntentionId id) { return std::ranges::binary_search(cast_.motives[id], step); };
    if (std::ranges::count(steps, step) == 0 && std::ranges::any_of(cast_.intentions, serves)) steps.push_back(step);
  }
  return steps;
}

// Its twin, if it has one.
ActionId SearchContext::as_imagined(ActionId action) const {
  const ActionId next = action + 1;
  return next < task().first_axiom && subtask_.original(next) == subtask_.original(action) ? next : action;
}

MotiveRelevance SearchContext::find_motive_relevance(search::Budget& budget) {
  if (!task().beliefs) return {task(), relaxed_, subtask_.start(), timeline_, budget};
  std::vector<search::Positions> windows(relaxed_.operator_count(), search::kAllPositions);
  for (ActionId action = 0; action < task().first_axiom; ++action) {
    if (is_players(action)) continue;
    const bool is_imagined = problem_.party().has_any(task().rules[action].agents);
    for (const task::OperatorId op : relaxed_.operators_of(action))
      windows[op] =
          is_imagined ? search::only(static_cast<std::uint32_t>(plan_.size())) : positions_for_others(problem_);
  }
  timeline_.run(subtask_.start(), 0);
  return {task(), relaxed_, timeline_, std::move(windows)};
}

VertexId SearchContext::believed_by(VertexId vertex, ObjectId character) {
  if (!task().beliefs) return vertex;
  const task::State believed(believed_state(vertex, character));
  return registry_.add(believed, problem_.hides_plan() ? static_cast<std::uint32_t>(plan_.size()) : position(vertex));
}

std::vector<ActionId> SearchContext::foreseeable(VertexId from, std::span<const ActionId> steps) {
  std::vector<ActionId> possible;
  for (const ActionId step : steps) {
    const ActionId action = as_imagined(step);
    if ((is_players(action) && problem_.hides_plan()) || !allows(from, action)) break;
    from = this->step(from, possible.emplace_back(action));
  }
  return possible;
}

std::optional<ActionId> SearchContext::find(const world::Action& action) const {
  const std::optional<ActionId> ground = grounding_.find(action);
  return ground ? subtask_.find(*ground) : std::nullopt;
}

std::vector<ActionId> SearchContext::translate_plan() const {
  std::vector<ActionId> plan;
  plan.reserve(ground_plan_.size());
  for (const ActionId step : ground_plan_) plan.push_back(*subtask_.find(step));
  return plan;
}

std::vector<task::Condition> SearchContext::translate_queries() {
  std::vector<task::Condition> queries;
  queries.reserve(2 + cast_.characters.size());
  for (const bool truth : {true, false})
    queries.push_back(subtask_.translate(grounding().compile(problem_.goal, {}, truth)));
  const StorySettings* settings = problem_.settings;
  for (const ObjectId character : cast_.characters) {
    task::Condition& seen = queries.emplace_back();
    if (settings == nullptr || !settings->witness) continue;
    task::Choice by_anyone;
    for (const ObjectId player : settings->party().members)
      offer(by_anyone, grounding_.compile(*settings->witness, world::bindings_of(player, character)));
    require(seen, std::move(by_anyone));
    seen = subtask_.translate(seen);
  }
  for (const world::Action& step : problem_.plan.first(spoilable_steps())) {
    const pddl::Formula& condition = grounding_.symbols().schema(step).condition;
    queries.push_back(subtask_.translate(grounding_.compile(condition, world::view(step.arguments), false)));
  }
  return queries;
}

task::RelaxedGraph SearchContext::relax() const {
  task::Motives motives;
  std::vector<ActionId> served;
  for (const task::IntentionId original : cast_.intentions) {
    served.clear();
    for (const ActionId action : cast_.motives[original]) {
      if (const std::optional<ActionId> local = subtask_.find(action)) served.push_back(as_imagined(*local));
    }
    motives.push_back(served);
  }
  std::vector<const task::Condition*> queries;
  queries.reserve(queries_.size());
  for (const task::Condition& query : queries_) queries.push_back(&query);
  return task::RelaxedGraph(task(), queries, motives);
}

// The plan does not go on once the player is dead, nor with anything true that only their death brings about.
world::Lists<task::Literal> SearchContext::precluded_by_plan() const {
  world::Lists<task::Literal> lists;
  std::vector<task::Literal> by_perishing;
  std::vector<task::Literal> precluded;
  task::Perishables needs = 0;
  for (std::size_t position = 0; position < plan_.size(); ++position) {
    const task::Firing firing = *cast_.reach.firing(grounding().relaxed().first_operator[ground_plan_[position]]);
    if (std::exchange(needs, firing.needs) != firing.needs) {
      by_perishing.clear();
      for (std::uint32_t index = 0; index < task().literal_count(); ++index) {
        const auto literal = task::Literal::from_index(index);
        if (cast_.reach.precludes(subtask_.original(literal).index(), firing)) by_perishing.push_back(literal);
      }
    }
    precluded = by_perishing;
    for (const task::Literal need : task().rules[plan_[position]].condition.literals) precluded.push_back(!need);
    lists.push_back(precluded);
  }
  return lists;
}

search::Timeline SearchContext::start_timeline() const {
  search::Timeline timeline(task(), relaxed_, plan_, precluded_by_plan(), positions_for_others(problem_));
  if (!task().beliefs) priorities_.close_forbidden(relaxed_, subtask_.start(), timeline);
  return timeline;
}

std::size_t SearchContext::witness_query(ObjectId actor) const {
  return kNotGoal + 1 + (std::ranges::lower_bound(cast_.characters, actor) - cast_.characters.begin());
}

bool SearchContext::witnessed(ActionId action, VertexId before, VertexId after) const {
  const world::Agents& agents = task().rules[action].agents;
  return agents.empty() || std::ranges::any_of(agents, [&](ObjectId actor) {
           const task::Condition& seen = witness_condition(actor);
           return holds(seen, state(before)) || holds(seen, state(after));
         });
}

std::vector<ActionId> SearchContext::without(VertexId from, std::span<const ActionId> steps, std::size_t index) {
  std::vector<ActionId> kept;
  for (std::size_t next = 0; next < steps.size(); ++next) {
    const ActionId action = steps[next];
    const bool in_turn = !is_players(action) || plan_[position(from)] == action;
    if (next == index || !in_turn || !holds(task().rules[action].condition, state(from))) continue;
    kept.push_back(action);
    from = step(from, action);
  }
  return kept;
}

task::StateView SearchContext::believed_state(VertexId vertex, ObjectId character) const {
  const task::Beliefs* beliefs = task().beliefs.get();
  return beliefs == nullptr ? state(vertex) : beliefs->believed(state(vertex), beliefs->mind_of(character));
}

bool SearchContext::is_open(const task::RelaxedGraph::Gate& gate, VertexId vertex, ObjectId agent) const {
  const task::Intention& intention = task().intentions[gate.intention];
  if (!search::contains(motive_relevance_.of_gate(gate), position(vertex)) || intention.character != agent ||
      !state(vertex).holds(intention.held))
    return false;
  return !holds(intention.goal, believed_state(vertex, agent));
}

bool SearchContext::could_be_explained(VertexId vertex, ActionId action) const {
  return search::contains(motive_relevance_.of_action(action), position(vertex)) &&
         std::ranges::all_of(task().rules[action].agents, [&](ObjectId agent) {
           return thinks_possible(vertex, action, agent) &&
                  std::ranges::any_of(relaxed_.gates[action],
                                      [&](const auto& gate) { return is_open(gate, vertex, agent); });
         });
}

bool SearchContext::allows(VertexId vertex, ActionId action) const {
  return holds(task().rules[action].condition, state(vertex)) &&
         (is_players(action) || could_be_explained(vertex, action));
}

void SearchContext::moves(VertexId vertex, std::vector<ActionId>& actions) const {
  registry_.applicable(vertex, actions);
  std::erase_if(actions, [&](ActionId action) { return !could_be_explained(vertex, action); });
  const std::uint32_t now = position(vertex);
  if (now < plan_.size() && holds(task().rules[plan_[now]].condition, state(vertex))) {
    actions.insert(actions.begin(), plan_[now]);
  }
}

bool SearchContext::is_too_dear(ActionId action, VertexId before, VertexId after) const {
  // What a step truly costs says nothing of what its agent expects.
  if (problem_.believability.priorities.empty() || task().beliefs || !needs_reasons(action)) return false;
  return std::ranges::any_of(task().rules[action].agents, [&](ObjectId agent) {
    return std::ranges::all_of(possible_reasons(before, action, agent), [&](task::IntentionId reason) {
      return priorities_.forbid(reason, state(before), state(before), state(after));
    });
  });
}

void SearchContext::want_priorities(search::Relevance& relevance) const {
  const auto want_either_way = [&](task::IntentionId id) {
    relevance.want(task().intentions[id].held.index());
    relevance.want((!task().intentions[id].held).index());
  };
  for (task::IntentionId id = 0; id < task().intentions.size(); ++id) {
    for (const Priorities::Guarded& guarded : priorities_.above(id)) {
      relevance.want(relaxed_.goal_nodes[guarded.intention]);
      relevance.want(relaxed_.unmet_nodes[guarded.intention]);
      want_either_way(guarded.intention);
      std::ranges::for_each(guarded.opposed, want_either_way);
    }
  }
}

Intentions SearchContext::possible_reasons(VertexId vertex, ActionId action, ObjectId agent) const {
  Intentions reasons;
  if (!thinks_possible(vertex, action, agent)) return reasons;
  for (const task::RelaxedGraph::Gate& gate : relaxed_.gates[action]) {
    if (is_open(gate, vertex, agent)) reasons.push_back(gate.intention);
  }
  return reasons;
}

}  // namespace agley::story
