#include "planner/story/thwart.hpp"

#include "planner/search/subtask.hpp"
#include "planner/story/ambient.hpp"
#include "planner/story/ties.hpp"
#include "planner/story/windows.hpp"
#include "planner/task/reachability.hpp"

namespace agley::story {
namespace {

using task::ActionId;

constexpr std::int64_t kAmbientShareOfBudget = 5;  // one part in
constexpr std::int64_t kDetourProofShare = 12;

// The plan may be the player's undoing with nobody else's help, and that story costs no nodes.
Incumbent plan_alone(SearchContext& context, const RankBound& rank_bound) {
  VertexId vertex = context.start();
  for (std::uint32_t taken = 1; taken <= context.plan().size(); ++taken) {
    vertex = context.step(vertex, context.plan()[taken - 1]);
    if (context.goal_holds(vertex))
      return {{rank_bound.grade(0, taken), taken}, {context.plan().begin(), context.plan().begin() + taken}};
  }
  return {};
}

// With beliefs, moving a step to keep the pace would change who sees it.
ThwartSearch::Scope first_scope(const SearchContext& context) {
  return context.task().beliefs ? ThwartSearch::Scope::RelevantSteps : ThwartSearch::Scope::AnyPace;
}

// In a crowd, the hunt for the best story can end with none at all. So any story comes first.
Incumbent any_story(SearchContext& context, const RankBound& rank_bound, Explainer& explainer, AllyCheck& allies,
                    search::Budget& budget) {
  RankBound indifferent(context, RankBound::Counting::Nothing);
  Incumbent found;
  ThwartSearch(context, indifferent, explainer, allies, first_scope(context), budget, found)
      .run_to_first(budget.left() / 2);
  if (!found.steps.empty()) found.objective = rank_bound.objective_of(found.steps);
  return found;
}

// No bound sees a detour, so a proof must refute each one in every state. That seldom ends, or finds a better story.
std::int64_t last_node_of_proof(const SearchContext& context, const Incumbent& best, const search::Budget& budget) {
  if (best.steps.empty() || !context.problem().believability.no_detours) return INT64_MAX;
  return budget.used() + budget.left() / kDetourProofShare;
}

ThwartResult direct(SearchContext& context, bool is_complete, search::Budget& budget) {
  RankBound rank_bound(context);
  Explainer explainer(context, budget);
  AllyCheck allies(context);
  Incumbent best = plan_alone(context, rank_bound);
  if (best.steps.empty() && context.task().first_axiom > kCrowd && budget.in_time())
    best = any_story(context, rank_bound, explainer, allies, budget);
  std::vector<ActionId> unopposed(context.plan().begin(), context.plan().end());
  if (best.steps.empty() && context.problem().settings->direction.ambient) {
    unopposed = weave_ambient(context, explainer, budget, budget.left() / kAmbientShareOfBudget);
  }

  // Steps that change nothing that matters can only help a story by giving another step its reason. So they are left
  // out at first, and so are most orders of the rest. That proves the answer unless a better story failed for want of a
  // reason.
  std::optional<ThwartSearch> search;
  search.emplace(context, rank_bound, explainer, allies, first_scope(context), budget, best);
  search->run();
  if (search->was_too_fast() && !budget.ended()) {
    search.emplace(context, rank_bound, explainer, allies, ThwartSearch::Scope::RelevantSteps, budget, best);
    search->run();
  }
  bool proven = !budget.ended() && (!is_complete || search->nothing_better_at_all());
  if (!proven && !budget.ended())
    search.emplace(context, rank_bound, explainer, allies, ThwartSearch::Scope::EveryStep, budget, best);
  const std::int64_t last_node = last_node_of_proof(context, best, budget);
  while (!proven && !budget.ended() && budget.used() < last_node && explainer.try_harder()) {
    proven = search->run(last_node) && !search->validator().restore_doubtful();
  }

  proven = proven && is_complete && rank_bound.counts_every_goal() && !allies.may_have_lost_stories();
  if (best.steps.empty() && !allies.averted().empty()) {
    ThwartResult rescued =
        allies.tell_rescue(build_story(context, explainer, explain_plan(context, explainer, allies.averted())));
    rescued.proven = proven;
    return rescued;
  }
  ThwartResult result{.thwarted = !best.steps.empty(), .proven = proven};
  ExplainedPlan explained_plan = explain_plan(context, explainer, result.thwarted ? best.steps : unopposed);
  if (result.thwarted && budget.in_time()) break_ties(context, rank_bound, explainer, *search, explained_plan);
  result.rank = rank_of(context, rank_bound, explained_plan);
  result.story = build_story(context, explainer, explained_plan);
  return result;
}

ThwartResult direct_in(const StoryProblem& problem, const task::Grounding& grounding, bool is_complete,
                       search::Budget& budget) {
  SearchContext context(problem, grounding, budget);
  return search::refusing_unsettled(grounding, context.subtask(), [&] { return direct(context, is_complete, budget); });
}

ThwartResult direct_in_part(const StoryProblem& problem, const task::Grounding& grounding, search::Budget& budget) {
  search::Budget part = budget.share(budget.left() / kShareOfAPartialGrounding);
  ThwartResult found = direct_in(problem, grounding, false, part);
  budget.charge(part);
  return found;
}

ThwartResult with_subplots(const StoryProblem& problem, IterativeWidening& widening, ThwartResult plain,
                           search::Budget& budget) {
  const task::Grounding* grounding = widening.with_subplots(plain.story);
  if (grounding == nullptr) return plain;
  ThwartResult richer = direct_in_part(problem, *grounding, budget);
  return std::move(richer.thwarted && richer.rank.goals_achieved > plain.rank.goals_achieved ? richer : plain);
}

// Of the stories that partial groundings gave, and in which nobody else thwarts the plan.
bool is_more_worth_telling(const ThwartResult& one, const ThwartResult& other) {
  const auto worth = [](const ThwartResult& each) {
    return std::pair(has_rescue(each.story), each.story.steps.size());
  };
  return worth(one) > worth(other);
}

ThwartResult thwart_at_once(const StoryProblem& problem, search::Budget& budget) {
  std::optional<ThwartResult> best;
  IterativeWidening widening(problem, budget);
  while (const task::Grounding* grounding = widening.next()) {
    if (widening.is_complete()) {
      ThwartResult whole = direct_in(problem, *grounding, true, budget);
      return std::move(!whole.thwarted && !whole.proven && best && has_rescue(best->story) ? *best : whole);
    }
    ThwartResult found = direct_in_part(problem, *grounding, budget);
    if (found.thwarted && found.rank.length > found.rank.plan_executed)
      return with_subplots(problem, widening, std::move(found), budget);
    if (!best || is_more_worth_telling(found, *best)) best = std::move(found);
  }
  if (widening.was_cut_short()) budget.stop_for_nodes();
  if (best) return std::move(*best);
  return direct_in(
      problem,
      task::Grounding::of_steps(problem.situation, {problem.plan.begin(), problem.plan.end()}, {&problem.goal}), false,
      budget);
}

}  // namespace

bool is_large(const world::Situation& start, const StorySettings& settings) {
  const task::GroundingScope motivated{
      .others = task::GroundingScope::Others::Motivated, .party = settings.party(), .most_rules = kRulesAtLast};
  return !task::find_reachable(start, motivated, {});
}

ThwartResult thwart(const world::Situation& situation, const StorySettings& settings,
                    std::span<const world::Action> plan, const pddl::Formula& goal, search::Budget& budget) {
  if (situation.holds(goal)) {
    throw world::Refusal(world::Refusal::Code::GoalHolds, "/goal",
                         "the goal " + situation.description().show(goal) + " is true before the story starts");
  }
  if (plan.size() > kWindowSteps) return thwart_by_windows(situation, settings, plan, goal, budget);
  return thwart_at_once({situation, goal, settings.believability, &settings, plan}, budget);
}

}  // namespace agley::story
