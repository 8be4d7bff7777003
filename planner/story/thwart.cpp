#include "planner/story/thwart.hpp"

#include "planner/search/subtask.hpp"
#include "planner/story/ambient.hpp"
#include "planner/story/foreshadowing.hpp"
#include "planner/story/seeded_ties.hpp"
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
                    search::Budget& budget, std::int64_t nodes) {
  RankBound indifferent(context, RankBound::Counting::Nothing);
  Incumbent found;
  ThwartSearch(context, indifferent, explainer, allies, first_scope(context), budget, found).run_to_first(nodes);
  if (!found.steps.empty()) found.objective = rank_bound.objective_of(found.steps);
  return found;
}

// No bound sees a detour, so a proof must refute each one in every state. That seldom ends, or finds a better story.
std::int64_t last_node_of_proof(const SearchContext& context, const Incumbent& best, const search::Budget& budget) {
  if (best.steps.empty() || !context.problem().believability.no_detours) return INT64_MAX;
  return budget.used() + budget.left() / kDetourProofShare;
}

// The answer for StorySettings::takes_any_story.
ThwartResult bare_story(SearchContext& context, search::Budget& budget) {
  const RankBound rank_bound(context, RankBound::Counting::Nothing);
  Incumbent found = plan_alone(context, rank_bound);
  Explainer explainer(context, budget);
  AllyCheck allies(context);
  if (found.steps.empty()) found = any_story(context, rank_bound, explainer, allies, budget, budget.left());
  ThwartResult result{.thwarted = !found.steps.empty()};
  for (const ActionId step : result.thwarted ? Steps(found.steps) : context.plan()) {
    result.story.steps.push_back({.action = context.lift(step), .by_player = context.is_players(step)});
    result.rank.plan_executed += context.is_players(step) ? 1 : 0;
  }
  result.rank.length = static_cast<std::uint32_t>(result.story.steps.size());
  return result;
}

// `widest` is the search that met the most stories of the rank, and `last` the one that ran last.
void choose_among_ties(SearchContext& context, const RankBound& rank_bound, Explainer& explainer,
                       const ThwartSearch& widest, const ThwartSearch& last, ExplainedPlan& best) {
  const StorySettings& settings = *context.problem().settings;
  break_ties(context, rank_bound, explainer, last, best);
  const TieGraph ties{context, rank_bound, explainer, widest.allies(), widest.graph()};
  if (settings.seed != 0) choose_by_seed(ties, widest.tied_endings(), best);
  if (settings.direction.suspense) foreshadow(ties, best);
}

ThwartResult direct(SearchContext& context, bool is_complete, search::Budget& budget) {
  RankBound rank_bound(context);
  Explainer explainer(context, budget);
  AllyCheck allies(context);
  Incumbent best = plan_alone(context, rank_bound);
  if (best.steps.empty() && context.task().first_axiom > kCrowd && budget.in_time())
    best = any_story(context, rank_bound, explainer, allies, budget, budget.left() / 2);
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
  const Objective before_proof = best.objective;
  std::optional<ThwartSearch> proof;
  if (!proven && !budget.ended())
    proof.emplace(context, rank_bound, explainer, allies, ThwartSearch::Scope::EveryStep, budget, best);
  const std::int64_t last_node = last_node_of_proof(context, best, budget);
  while (!proven && !budget.ended() && budget.used() < last_node && explainer.try_harder()) {
    proven = proof->run(last_node) && !proof->validator().restore_doubtful();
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
  const ThwartSearch& last = proof ? *proof : *search;
  if (result.thwarted && budget.in_time())
    choose_among_ties(context, rank_bound, explainer, best.objective == before_proof ? *search : last, last,
                      explained_plan);
  result.rank = rank_of(context, rank_bound, explained_plan);
  result.story = build_story(context, explainer, explained_plan);
  return result;
}

ThwartResult direct_in(const StoryProblem& problem, const task::Grounding& grounding, bool is_complete,
                       search::Budget& budget) {
  SearchContext context(problem, grounding, budget);
  return search::refusing_unsettled(grounding, context.subtask(), [&] {
    return problem.settings->takes_any_story ? bare_story(context, budget) : direct(context, is_complete, budget);
  });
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

// The answer for StorySettings::takes_any_story where nobody else has anything to do.
ThwartResult bare_plan(const StoryProblem& problem) {
  ThwartResult result;
  world::Situation now = problem.situation;
  for (const world::Action& step : problem.plan) {
    if (result.thwarted || !now.can_run(step)) break;
    now.apply(step);
    result.thwarted = now.holds(problem.goal);
    result.story.steps.push_back({.action = step, .by_player = true});
  }
  result.rank.plan_executed = result.rank.length = static_cast<std::uint32_t>(result.story.steps.size());
  return result;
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
    if (found.thwarted && problem.settings->takes_any_story) return found;
    if (found.thwarted && found.rank.length > found.rank.plan_executed)
      return with_subplots(problem, widening, std::move(found), budget);
    if (!best || is_more_worth_telling(found, *best)) best = std::move(found);
  }
  if (widening.was_cut_short()) budget.stop_for_nodes();
  if (best) return std::move(*best);
  if (problem.settings->takes_any_story) return bare_plan(problem);
  return direct_in(
      problem,
      task::Grounding::of_steps(problem.situation, {problem.plan.begin(), problem.plan.end()}, {&problem.goal}), false,
      budget);
}

}  // namespace

bool is_large(const world::Situation& start, const StorySettings& settings) {
  constexpr std::int64_t kFewMinds = 4;
  // Where nobody knows the plan, each step is taken again in every mind that sees it, and any step may change who does.
  const std::int64_t minds =
      std::max<std::int64_t>(start.description().witness ? std::ssize(start.symbols->characters()) : 0, kFewMinds);
  const std::int64_t rules = kRulesAtLast * kFewMinds * kFewMinds / (minds * minds);
  const task::GroundingScope motivated{
      .others = task::GroundingScope::Others::Motivated, .party = settings.party(), .most_rules = rules};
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
