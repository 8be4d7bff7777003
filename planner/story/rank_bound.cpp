#include "planner/story/rank_bound.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "planner/search/relevance.hpp"
#include "planner/story/goal_pattern.hpp"

namespace agley::story {
namespace {

using search::Positions;
using task::ActionId;
using task::IntentionId;
using task::Literal;
using task::NodeId;
using task::OperatorId;

constexpr unsigned kMostGoals = 64;

template <typename Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
}

}  // namespace

RankBound::RankBound(SearchContext& context, Counting counting) : context_(context), timeline_(context.timeline()) {
  const std::vector<GoalPattern>& avoid = context.problem().settings->direction.avoid;
  for (IntentionId id = 0; id < context.task().intentions.size(); ++id) {
    avoided_.push_back(counting == Counting::Nothing ||
                       first_match(avoid, context.grounding().symbols(), context.lift_intention(id)) < avoid.size());
  }
  grade_positions();
  end_timeline();
  find_finishers();
  if (!context.task().beliefs) find_perishing();
  find_relevant_steps();
  slim_timeline();
}

void RankBound::grade_positions() {
  constexpr double kPrecision = 1e6;  // so that 0.7 of 5 steps is as near to 3 as to 4
  const std::size_t steps = context_.plan().size();
  const double aim = context_.problem().settings->direction.plan_share * static_cast<double>(steps);
  std::vector<std::int64_t> gaps(steps + 1);
  for (std::size_t position = 0; position <= steps; ++position) {
    gaps[position] = std::llround(std::abs(static_cast<double>(position) - aim) * kPrecision);
  }
  for (const std::int64_t gap : gaps) {
    distances_.push_back(
        static_cast<std::uint32_t>(std::ranges::count_if(gaps, [&](auto other) { return other < gap; })));
  }
}

// Pace bounds reach. Even with nothing deleted and everyone else's steps free, an action may need so many steps of one
// agent's in a row, itself included (Bonet and Geffner's h-max). Those take so many gaps, so it cannot come sooner.
void RankBound::keep_pace(std::vector<Positions>& windows) const {
  const Direction& direction = context_.problem().settings->direction;
  if (direction.max_steps_each == kLoosestPace) return;
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  std::vector<search::Cost> prices(task.first_axiom);
  for (const world::ObjectId character : context_.characters()) {
    for (ActionId action = 0; action < prices.size(); ++action) {
      prices[action] = task.rules[action].involves(character) && !context_.is_players(action) ? 1 : 0;
    }
    search::RelaxedPlanner planner(task, graph, prices, search::RelaxedPlanner::Combine::Largest);
    planner.explore(context_.state(context_.start()), timeline_.schedule().fired);
    for (OperatorId op = 0; op < graph.first_operator[task.first_axiom]; ++op) {
      if (prices[graph.rule[op]] == 0) continue;
      const search::Cost gaps_before = (planner.cost_of_firing(op) - 1) / direction.max_steps_each;
      const search::Cost earliest = gaps_before + (direction.first == First::Player ? 1 : 0);
      windows[op] &= earliest > kWindowSteps ? 0 : search::kAllPositions << earliest;
    }
  }
}

void RankBound::end_timeline() {
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  std::vector<Positions> windows(graph.operator_count(), search::kAllPositions);
  std::fill_n(windows.begin(), graph.first_operator[task.first_axiom],
              search::only(static_cast<std::uint32_t>(context_.plan().size())) - 1);
  timeline_.run(context_.state(context_.start()), 0);
  keep_pace(windows);
  if (task.beliefs) {
    // The steps that others only imagine for the player are in no story. Nor does anything surely end one, since the
    // side effects on beliefs are merely possible.
    std::ranges::transform(windows, context_.motive_relevance().by_operator(), windows.begin(), std::bit_and());
    timeline_.restrict(windows);
    timeline_.run(context_.state(context_.start()), 0);
    return;
  }
  timeline_.restrict(windows);

  // A literal ends the story if it alone makes the goal true, and no axiom can take it back.
  const auto consider = [&](const task::Condition& option) {
    if (!option.is_literal()) return;
    const auto by_action = [&](OperatorId op) { return task.is_action(graph.rule[op]); };
    if (std::ranges::all_of(graph.producers[(!option.literals[0]).index()], by_action))
      endings_.push_back(option.literals[0]);
  };
  const task::Condition& goal = context_.goal();
  const bool is_choice = goal.literals.empty() && goal.comparisons.empty() && goal.choices.size() == 1;
  const std::span<const task::Condition> options = is_choice ? std::span(goal.choices[0].options) : std::span(&goal, 1);
  std::ranges::for_each(options, consider);
  // Nor does a delete end anything if the same rule may add the fact again.
  std::erase_if(endings_, [&](Literal ending) {
    return !ending.positive() && std::ranges::any_of(graph.producers[(!ending).index()], [&](OperatorId adder) {
      return std::ranges::any_of(graph.producers[ending.index()],
                                 [&](OperatorId op) { return graph.rule[op] == graph.rule[adder]; });
    });
  });
  has_other_endings_ = endings_.size() < options.size() || context_.spoilable_steps() > 0;
  timeline_.end_at(endings_);
  timeline_.run(context_.state(context_.start()), 0);
}

bool RankBound::follows_the_end(const task::Rule& rule) const {
  return std::ranges::find_first_of(rule.condition.literals, endings_) != rule.condition.literals.end();
}

// By literal: the goals that its becoming true may make true, itself or through axioms.
std::vector<Goals> RankBound::choose_goals() {
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  std::vector<Goals> leads_to(task.literal_count(), 0);
  for (IntentionId id = 0; id < task.intentions.size(); ++id) {
    const Positions pursued = timeline_.at(task.intentions[id].held.index()) & timeline_.at(graph.unmet_nodes[id]);
    if (avoided_[id] || (pursued & timeline_.at(graph.goal_nodes[id])) == 0) continue;
    counts_every_goal_ &= goals_.size() < kMostGoals;
    if (!counts_every_goal_) break;
    for (const Literal end : graph.chain_ends[id]) leads_to[end.index()] |= Goals{1} << goals_.size();
    goals_.push_back(id);
  }
  for (bool grew = true; std::exchange(grew, false);) {
    for (NodeId literal = 0; literal < leads_to.size(); ++literal) {
      const Goals before = leads_to[literal];
      for (const task::Waking& waking : task.woken[literal]) {
        for (const OperatorId op : graph.operators_of(waking.rule)) leads_to[literal] |= reached_by(op, leads_to);
      }
      grew |= leads_to[literal] != before;
    }
  }
  return leads_to;
}

Goals RankBound::reached_by(OperatorId op, std::span<const Goals> leads_to) const {
  Goals goals = 0;
  if (timeline_.fired(op) == 0) return goals;
  for (const NodeId output : context_.relaxed().outputs[op]) goals |= leads_to[output];
  return goals;
}

void RankBound::find_finishers() {
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  const std::vector<Goals> leads_to = choose_goals();
  finished_by_.assign(task.first_axiom, 0);
  for (OperatorId op = 0; op < graph.first_operator[task.first_axiom]; ++op) {
    Finisher finisher{op, graph.rule[op]};
    const task::Rule& rule = task.rules[finisher.action];
    if (!context_.needs_reasons(finisher.action)) continue;
    for_each_bit(reached_by(op, leads_to), [&](unsigned goal) {
      if (rule.involves(task.intentions[goals_[goal]].character)) finisher.goals |= Goals{1} << goal;
    });
    if (finisher.goals == 0) continue;
    for (const world::ObjectId agent : rule.agents) finisher.witnesses.push_back(context_.witness_node(agent));
    finished_by_[finisher.action] |= finisher.goals;
    most_in_one_step_ = std::max(most_in_one_step_, std::popcount(finished_by_[finisher.action]));
    finishers_.push_back(std::move(finisher));
  }
}

void RankBound::find_perishing() {
  const task::Task& task = context_.task();
  const task::RelaxedGraph& graph = context_.relaxed();
  const auto can_fire = [&](OperatorId op) { return timeline_.fired(op) != 0; };
  std::vector<std::uint64_t> bits(task.literal_count(), 0);
  std::uint64_t next_bit = 1;  // past 64 it is 0, and the rest count as lasting
  for (Finisher& finisher : finishers_) {
    for (const NodeId output : graph.outputs[finisher.op]) {
      const Literal lost = !Literal::from_index(output);
      if (task.is_movement(lost.fact()) || std::ranges::any_of(graph.producers[lost.index()], can_fire)) continue;
      if (bits[lost.index()] == 0) bits[lost.index()] = std::exchange(next_bit, next_bit << 1U);
      finisher.perishing.destroys |= bits[lost.index()];
    }
  }
  const auto needs_of = [&](OperatorId op) {
    std::uint64_t needs = 0;
    for (const NodeId input : graph.inputs[op]) needs |= input < bits.size() ? bits[input] : 0;
    return needs;
  };
  for (Finisher& finisher : finishers_) finisher.perishing.needs = needs_of(finisher.op);
  for (OperatorId op = 0; op < graph.first_operator.back(); ++op) {
    if (!ends(op) || !can_fire(op)) continue;
    has_other_endings_ |= !task.is_action(graph.rule[op]) || context_.is_players(graph.rule[op]);
    enders_.push_back({op, needs_of(op)});
  }
}

// In the timeline's last run.
Positions RankBound::ending_positions() const {
  Positions positions = timeline_.at(context_.goal_node());
  for (std::uint32_t position = 0; position < context_.spoilable_steps(); ++position)
    positions |= timeline_.at(context_.spoiled_node(position)) & search::only(position);
  return positions;
}

void RankBound::find_relevant_steps() {
  const task::RelaxedGraph& graph = context_.relaxed();
  search::Relevance relevance(context_.task(), graph, timeline_.schedule());
  const Positions story = search::up_to_last(ending_positions());
  scoring_.assign(context_.task().first_axiom, 0);
  context_.want_priorities(relevance);
  relevance.want(context_.goal_node(), timeline_.at(context_.goal_node()));
  relevance.want(context_.not_goal_node(), story);
  for (const ActionId step : context_.plan()) relevance.want_action(step, story >> 1U);
  // A step must be able to run for as long as the story goes on in its turn, and may be unable to at the end.
  for (std::uint32_t position = 0; position < context_.spoilable_steps(); ++position) {
    const Positions turn = story & search::only(position);
    relevance.want_action(context_.plan()[position], turn);
    relevance.want(context_.spoiled_node(position), turn & timeline_.at(context_.spoiled_node(position)));
  }
  for (const Finisher& finisher : finishers_) {
    for_each_bit(finisher.goals, [&](unsigned goal) {
      const Positions positions = scoring_positions(finisher, goal) & story;
      scoring_[finisher.action] |= positions;
      const IntentionId id = goals_[goal];
      for (const NodeId node :
           {NodeId(context_.task().intentions[id].held.index()), graph.goal_nodes[id], graph.unmet_nodes[id]}) {
        relevance.want(node, positions);
      }
      for (const NodeId witness : finisher.witnesses) relevance.want(witness, positions);
    });
  }
  relevant_ = relevance.finish();
}

// A bound is computed at every node, and irrelevant steps cannot raise it.
void RankBound::slim_timeline() {
  const task::RelaxedGraph& graph = context_.relaxed();
  std::vector<Positions> windows(graph.operator_count(), search::kAllPositions);
  for (OperatorId op = 0; op < graph.first_operator[context_.task().first_axiom]; ++op)
    windows[op] = relevant_[graph.rule[op]];
  timeline_.restrict(windows);
  std::vector<NodeId> wanted{context_.goal_node()};
  for (std::uint32_t position = 0; position < context_.spoilable_steps(); ++position)
    wanted.push_back(context_.spoiled_node(position));
  for (const IntentionId id : goals_) {
    wanted.insert(wanted.end(),
                  {context_.task().intentions[id].held.index(), graph.goal_nodes[id], graph.unmet_nodes[id]});
  }
  for (const Finisher& finisher : finishers_)
    wanted.insert(wanted.end(), finisher.witnesses.begin(), finisher.witnesses.end());
  timeline_.compute_only(wanted);
}

Goals RankBound::after(Goals won, ActionId action, VertexId from, VertexId to) const {
  for_each_bit(finished_by_[action] & ~won, [&](unsigned goal) {
    const task::Intention& intention = context_.task().intentions[goals_[goal]];
    if (context_.state(from).holds(intention.held) && context_.achieves(goals_[goal], from, to) &&
        context_.witnessed(action, from, to)) {
      won |= Goals{1} << goal;
    }
  });
  return won;
}

Objective RankBound::objective_of(std::span<const ActionId> steps) const {
  const std::vector<VertexId> vertices = context_.walk(context_.start(), steps);
  Goals won = 0;
  for (std::size_t index = 0; index < steps.size(); ++index)
    won = after(won, steps[index], vertices[index], vertices[index + 1]);
  return {grade(won, context_.position(vertices.back())), std::ssize(steps)};
}

Grade RankBound::grade(Goals won, std::uint32_t position) const {
  return (kMostGoals - std::popcount(won)) * (kWindowSteps + 1) + distances_[position];
}

Positions RankBound::scoring_positions(const Finisher& finisher, unsigned goal) const {
  const IntentionId id = goals_[goal];
  Positions seen = 0;
  for (const NodeId witness : finisher.witnesses) seen |= timeline_.at(witness);
  return seen & timeline_.fired(finisher.op) & timeline_.at(context_.task().intentions[id].held.index()) &
         timeline_.at(context_.relaxed().unmet_nodes[id]) & timeline_.at(context_.relaxed().goal_nodes[id]);
}

// By the steps that do not end the story, and destroy nothing of `kept`. Of those that use up one thing, only one runs.
Goals RankBound::winnable_before(std::uint32_t end, Goals won, std::uint64_t kept) const {
  Goals freely = won;
  Goals at_all = won;
  std::uint64_t used_up = 0;
  for (const Chance& chance : chances_) {
    const Perishing& perishing = chance.finisher->perishing;
    if (ends(chance.finisher->op) || (chance.positions & search::up_to(end)) == 0 || (perishing.destroys & kept) != 0)
      continue;
    const std::uint64_t uses = perishing.needs & perishing.destroys;
    at_all |= chance.goal;
    used_up |= uses;
    if (uses == 0 || std::popcount(finished_by_[chance.finisher->action]) > 1) freely |= chance.goal;
  }
  Goals rivals = at_all & ~freely;
  while (std::popcount(rivals) > std::popcount(used_up)) rivals &= rivals - 1;
  return freely | rivals;
}

// Only one step ends the story, and it needs what it needs to have lasted.
Goals RankBound::winnable_by(std::uint32_t end, Goals won) const {
  Goals most = has_other_endings_ ? winnable_before(end, won, 0) : won;
  for (const Ender& ender : enders_) {
    if (!search::contains(timeline_.fired(ender.op), end)) continue;
    Goals by_last_step = 0;
    for (const Chance& chance : chances_) {
      const bool is_same_step = chance.finisher->action == context_.relaxed().rule[ender.op];
      if (is_same_step && search::contains(chance.positions, end)) by_last_step |= chance.goal;
    }
    const Goals all = winnable_before(end, won | by_last_step, ender.needs);
    if (std::popcount(all) > std::popcount(most)) most = all;
  }
  return most;
}

std::optional<RankBound::Bound> RankBound::bound(VertexId vertex, Goals won) {
  const std::uint32_t now = context_.position(vertex);
  timeline_.run(context_.state(vertex), now);
  std::uint32_t last = now;
  while (last < context_.plan().size() &&
         search::contains(timeline_.fired(context_.relaxed().first_operator[context_.plan()[last]]), last)) {
    ++last;
  }
  chances_.clear();
  for (const Finisher& finisher : finishers_) {
    if (timeline_.fired(finisher.op) == 0) continue;
    for_each_bit(finisher.goals & ~won, [&](unsigned goal) {
      if (const Positions positions = scoring_positions(finisher, goal))
        chances_.push_back({Goals{1} << goal, positions, &finisher});
    });
  }
  std::optional<Bound> best;
  for_each_bit(ending_positions() & search::up_to(last), [&](unsigned end) {
    const Goals hoped = winnable_by(end, won);
    const int scoring_steps = (std::popcount(hoped & ~won) + most_in_one_step_ - 1) / most_in_one_step_;
    const Bound bound{grade(hoped, end), std::max(end - now + scoring_steps, 1U)};
    if (best && std::pair(best->grade, best->steps) <= std::pair(bound.grade, bound.steps)) return;
    best = bound;
    end_ = end;
    hoped_ = hoped;
  });
  return best;
}

search::Cost RankBound::estimate(VertexId vertex, Goals won) {
  const task::Task& task = context_.task();
  if (!planner_) {
    std::vector<search::Cost> prices(task.first_axiom);
    for (ActionId action = 0; action < prices.size(); ++action) prices[action] = context_.is_players(action) ? 0 : 1;
    planner_.emplace(task, context_.relaxed(), prices, search::RelaxedPlanner::Combine::Sum);
  }
  usable_ = timeline_.schedule().fired;
  for (Positions& positions : usable_) positions &= search::up_to(end_);
  planner_->explore(context_.state(vertex), usable_);
  for_each_bit(hoped_ & ~won, [&](unsigned goal) {
    const Finisher* cheapest = nullptr;
    for (const Chance& chance : chances_) {
      const Positions when = ends(chance.finisher->op) ? search::only(end_) : search::up_to(end_);
      if (chance.goal != Goals{1} << goal || (chance.positions & when) == 0) continue;
      if (cheapest == nullptr ||
          planner_->cost_of_firing(chance.finisher->op) < planner_->cost_of_firing(cheapest->op)) {
        cheapest = chance.finisher;
      }
    }
    if (planner_->cost_of_firing(cheapest->op) == search::kUnreachable) return;
    planner_->plan_to_fire(cheapest->op);
    if (planner_->cost(cheapest->witnesses[0]) != search::kUnreachable) planner_->plan_for(cheapest->witnesses[0]);
    for (const NodeId output : context_.relaxed().outputs[cheapest->op]) planner_->assume(output);
  });
  const bool is_by_goal = search::contains(timeline_.at(context_.goal_node()), end_);
  const NodeId ending = is_by_goal ? context_.goal_node() : context_.spoiled_node(end_);
  if (planner_->cost(ending) != search::kUnreachable) planner_->plan_for(ending);
  return end_ - context_.position(vertex) + planner_->plan_cost();
}

}  // namespace agley::story
