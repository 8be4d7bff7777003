#include "planner/search/planner.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/clock.hpp"
#include "planner/search/any_plan.hpp"
#include "planner/search/cheapest_plan.hpp"
#include "planner/search/means_ends.hpp"
#include "planner/search/relevance.hpp"
#include "planner/task/reachability.hpp"

namespace agley::search {
namespace {

using Others = task::GroundingScope::Others;

constexpr std::int64_t kRulesForEveryGoal = 12'000;
constexpr std::int64_t kRulesForOneGoal = 30'000;
constexpr std::uint32_t kLongestCandidate = 500;
constexpr std::array<std::uint32_t, 2> kWidths{3, 12};

// By action. Here, as for MeansEnds, kUnreachable forbids one.
std::vector<Cost> price(const task::Grounding& grounding, const Prices& prices) {
  std::vector<Cost> costs(grounding.task().first_axiom, kUnreachable);
  for (task::ActionId action = 0; action < costs.size(); ++action) {
    if (const auto cost = prices ? prices(grounding.action(action)) : 1) costs[action] = *cost;
  }
  return costs;
}

// What the allowed actions can reach, if only those that can matter to the goal are taken.
RelaxedReachability reach_towards(const task::Grounding& grounding, const task::Condition& goal,
                                  std::span<const Cost> prices) {
  const task::RelaxedGraph& graph = grounding.relaxed();
  RelaxedReachability useful(grounding, grounding.start());
  RelaxedReachability everything = useful;
  for (task::ActionId action = 0; action < prices.size(); ++action) {
    if (prices[action] != kUnreachable) everything.allow(action);
  }
  // Any step may decide who observes another.
  if (grounding.task().beliefs) return everything;
  Schedule schedule(graph);
  for (task::OperatorId op = 0; op < graph.operator_count(); ++op) schedule.fired[op] = everything.fired(op) ? 1 : 0;

  Relevance relevance(grounding.task(), graph, schedule);
  relevance.start_in(grounding.start());
  std::vector<task::Literal> mentioned;
  add_mentioned(goal, mentioned);
  for (const task::Literal literal : mentioned) relevance.want(literal.index());
  const std::vector<Positions> relevant = relevance.finish();
  for (task::ActionId action = 0; action < prices.size(); ++action) {
    if (prices[action] != kUnreachable && relevant[action] != 0) useful.allow(action);
  }
  return useful;
}

std::optional<task::FluentId> clock_in(const task::Grounding& grounding, const Subtask& subtask) {
  const std::optional<pddl::FunctionId> clock = pddl::find_clock(grounding.situation().description());
  for (task::FluentId id = 0; clock && id < subtask.task().fluents.size(); ++id) {
    const task::Literal rise(subtask.task().fluents[id].movement, true);
    if (grounding.head(subtask.original(rise).fact()) == world::function_head(*clock)) return id;
  }
  return std::nullopt;
}

Plan search_in(const task::Grounding& grounding, const task::Condition& goal, std::span<const Cost> prices,
               Budget& budget, Optimality optimality) {
  if (holds(goal, grounding.start())) return {.outcome = Outcome::Solved};
  if (!budget.in_time()) return {};
  const RelaxedReachability reach = reach_towards(grounding, goal, prices);
  const auto is_reached = [&](task::Literal literal) { return reach.reached(literal); };
  if (optimality != Optimality::Any && (goal.is_never() || !std::ranges::all_of(goal.literals, is_reached)))
    return {.outcome = Outcome::Impossible};

  const Subtask subtask(grounding, reach);
  std::vector<Cost> own(subtask.task().first_axiom);
  for (task::ActionId action = 0; action < own.size(); ++action) own[action] = prices[subtask.original(action)];
  const auto steps = refusing_unsettled(grounding, subtask, [&] {
    return optimality == Optimality::Any
               ? any_plan(subtask, goal, budget)
               : cheapest_plan(subtask, goal, own, budget, optimality, clock_in(grounding, subtask));
  });
  if (!steps) return {.outcome = budget.ended() ? Outcome::OutOfBudget : Outcome::Impossible};

  Plan plan{.outcome = Outcome::Solved};
  for (const task::ActionId step : *steps) {
    plan.steps.push_back(grounding.action(subtask.original(step)));
    plan.cost += own[step];
  }
  return plan;
}

// Prices that allow only the actions of the cheapest plan that means-ends analysis finds, of those that begin with the
// nearest few ways to a part of the goal. Empty if it finds none.
std::vector<Cost> candidate(const task::Grounding& grounding, const task::Condition& goal, std::span<const Cost> prices,
                            std::size_t tries) {
  MeansEnds means_ends(grounding, prices);
  std::vector<task::Literal> parts;
  add_mentioned(goal, parts);
  std::vector<task::ActionId> best;
  Cost least = kUnreachable;
  for (const task::OperatorId achiever : means_ends.achievers(parts, tries)) {
    MeansEnds::Path path = means_ends.start();
    try {
      if (!means_ends.fire(achiever, path, kLongestCandidate) || !means_ends.achieve(goal, path, kLongestCandidate))
        continue;
    } catch (const task::UnsettledAxioms&) {
      continue;  // the search reports it, if it must go that way
    }
    Cost cost = 0;
    for (const task::ActionId step : path.steps) cost += prices[step];
    if (cost < least) best = std::move(path.steps);
    least = std::min(least, cost);
  }
  if (best.empty()) return {};
  std::vector<Cost> used(prices.size(), kUnreachable);
  for (const task::ActionId step : best) used[step] = prices[step];
  return used;
}

// Facts about the actor that the goal needs as they are, and that no rule could put back, as being alive mostly is. A
// state in which one has changed is a dead end, so nothing that follows from the change need be ground.
void add_inviolable(const world::Situation& start, const pddl::Formula& goal, world::ObjectId actor,
                    std::vector<world::Atom>& atoms) {
  if (goal.kind == pddl::Kind::And) {
    for (const pddl::Formula& part : goal.parts) add_inviolable(start, part, actor, atoms);
    return;
  }
  const bool truth = goal.kind != pddl::Kind::Not;
  const pddl::Formula& fact = truth ? goal : goal.parts[0];
  if (fact.kind != pddl::Kind::Atom || fact.parts.size() != 1 || start.symbols->find(fact.parts[0]) != actor) return;
  const auto restores = [&](const world::Occurrence* write) {
    return overlap(write->polarity, world::polarity_of(truth));
  };
  if (start.holds(goal) && std::ranges::none_of(start.symbols->rules().writers(world::head_of(fact)), restores)) {
    atoms.push_back(start.symbols->atom(fact));
  }
}

bool may_take_part(const world::Symbols& symbols, const pddl::Schema& action, world::ObjectId actor) {
  return std::ranges::any_of(action.agents, [&](const pddl::Formula& agent) {
    if (agent.kind == pddl::Kind::Object) return symbols.find(agent) == actor;
    return agent.kind != pddl::Kind::Variable || symbols.is_of_type(actor, action.parameters[agent.index].type);
  });
}

// Whether what anyone believes can decide which of the actor's steps run, or what they do to the true facts.
bool beliefs_have_a_say(const world::Symbols& symbols, std::optional<world::ObjectId> actor) {
  return std::ranges::any_of(symbols.rules().rules(), [&](const world::LiftedRule& rule) {
    if (std::ranges::none_of(rule.reads, &world::Occurrence::is_believed)) return false;
    if (rule.kind == world::LiftedRule::Kind::Action) return !actor || may_take_part(symbols, *rule.schema, *actor);
    return rule.kind == world::LiftedRule::Kind::Definition ||
           !std::ranges::all_of(rule.writes, &world::Occurrence::is_believed);
  });
}

}  // namespace

struct Planner::Everything {
  std::vector<world::Atom> inviolable;  // it serves the goals that need all of these
  std::optional<task::Grounding> grounding;
  bool is_too_large = false;

  // Grounds, unless that has been done already for a goal that keeps no more than these.
  void serve(const world::Situation& start, std::optional<world::ObjectId> actor, std::span<const world::Atom> kept,
             const world::Deadline& deadline) {
    const auto is_dropped = [&](const world::Atom& atom) { return std::ranges::count(kept, atom) == 0; };
    if (is_too_large || (std::erase_if(inviolable, is_dropped) == 0 && grounding)) return;
    grounding = task::Grounding::of(
        start, {.others = Others::All, .character = actor, .most_rules = kRulesForEveryGoal, .inviolable = inviolable},
        deadline);
    is_too_large = !grounding;
  }
};

Planner::Planner(world::Situation start, std::optional<world::ObjectId> actor)
    : start_(std::move(start)), actor_(actor) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Plan Planner::plan(const pddl::Formula& goal, Budget& budget, const Prices& prices, Optimality optimality) {
  if (!start_.may_be_mistaken() || world::mentions_beliefs(goal)) return search(goal, budget, prices, optimality);
  if (!without_beliefs_) without_beliefs_ = std::make_unique<Planner>(start_.without_beliefs(), actor_);
  if (!beliefs_have_a_say(*start_.symbols, actor_)) return without_beliefs_->search(goal, budget, prices, optimality);
  if (optimality != Optimality::Cheapest) {
    Budget half = budget.share((budget.left() + 1) / 2);
    Plan found = without_beliefs_->search(goal, half, prices, optimality);
    budget.charge(half);
    if (found.outcome == Outcome::Solved && reaches(start_, found.steps, goal)) return found;
  }
  return search(goal, budget, prices, optimality);
}

Plan Planner::search(const pddl::Formula& goal, Budget& budget, const Prices& prices, Optimality optimality) {
  if (start_.holds(goal)) return {.outcome = Outcome::Solved};
  if (!budget.in_time()) return {};
  std::vector<world::Atom> inviolable;
  if (actor_) add_inviolable(start_, goal, *actor_, inviolable);
  const auto ground = [&](task::GroundingScope scope) {
    scope.character = actor_;
    scope.inviolable = inviolable;
    if (prices) scope.allows = [&](const world::Action& action) { return prices(action).has_value(); };
    return task::Grounding::of(start_, scope, budget.deadline());
  };
  const auto search_all = [&](const task::Grounding& grounding) {
    return search_in(grounding, grounding.compile(goal), price(grounding, prices), budget, optimality);
  };
  if (!everything_) everything_ = std::make_unique<Everything>(Everything{inviolable});
  if (start_.may_be_mistaken() && world::mentions_beliefs(goal)) {
    // A grounding for every goal has only the beliefs that the rules mention.
    const auto own = ground({.others = Others::All, .goal = &goal, .most_rules = kRulesForEveryGoal});
    if (own) return search_all(*own);
  } else {
    everything_->serve(start_, actor_, inviolable, budget.deadline());
    if (everything_->grounding) return search_all(*everything_->grounding);
  }

  for (const std::uint32_t width : kWidths) {
    const auto nearest = ground(
        {.others = Others::Nearest, .most_rules = kRulesForOneGoal, .horizon = {{&goal}, kLongestCandidate, width}});
    if (!nearest) break;
    const task::Condition wanted = nearest->compile(goal);
    const std::vector<Cost> allowed = price(*nearest, prices);
    const std::vector<Cost> used = candidate(*nearest, wanted, allowed, 2 * std::size_t{width});
    Budget half = budget.share((budget.left() + 1) / 2);
    Plan found =
        search_in(*nearest, wanted, used.empty() ? allowed : used, half, used.empty() ? Optimality::Any : optimality);
    budget.charge(half);
    if (found.outcome == Outcome::Solved) return found;
  }
  const auto relevant = ground({.others = Others::Relevant, .goal = &goal, .most_rules = kRulesForOneGoal});
  return budget.in_time() && relevant ? search_all(*relevant) : Plan{};
}

bool reaches(world::Situation start, std::span<const world::Action> steps, const pddl::Formula& goal) {
  try {
    for (const world::Action& step : steps) {
      if (!start.can_run(step)) return false;
      start.apply(step);
    }
  } catch (const world::UnsettledAxioms&) {
    return false;
  }
  return start.holds(goal);
}

std::optional<bool> may_reach(const world::Situation& start, const pddl::Formula& goal,
                              const world::Deadline& deadline) {
  if (start.holds(goal)) return true;
  const task::GroundingScope relevant{.others = Others::Relevant,
                                      .goal = &goal,
                                      .most_rules = kRulesForEveryGoal,
                                      .horizon = {.targets = {&goal}, .depth = ~0U}};
  const std::optional<task::Reachable> reachable = task::find_reachable(start, relevant, deadline);
  return reachable ? std::optional(reachable->has_targets) : std::nullopt;
}

}  // namespace agley::search
