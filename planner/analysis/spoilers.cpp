#include "planner/analysis/spoilers.hpp"

#include <algorithm>

#include "planner/analysis/diagnosis_searches.hpp"
#include "planner/story/spoiling.hpp"

namespace agley::analysis {
namespace {

std::vector<story::PlanNeed> needs_from(const StoryState& start) {
  std::vector<world::Situation> situations{start.situation};
  for (const world::Action& step : start.plan) situations.push_back(situations.back().after(step));
  std::vector<story::PlanNeed> needs = story::needs_of_plan(situations, start.plan);
  // Nobody gets a turn before the player's first step.
  if (start.settings.direction.first == story::First::Player)
    std::erase_if(needs, [](const story::PlanNeed& need) { return need.step == 0; });
  return needs;
}

// The first moment at which the need holds and the others may move.
StoryState first_chance(StoryState state, const story::PlanNeed& need) {
  const std::size_t played =
      std::max<std::size_t>(need.since, state.settings.direction.first == story::First::Player ? 1 : 0);
  for (std::size_t step = 0; step < played; ++step) state.take(world::Action(state.plan.front()));
  return state;
}

// Nothing if it is certain that only the players could take the need away.
std::optional<Finding> examine_need(const StoryState& start, const story::PlanNeed& need, BudgetPool& pool) {
  const StoryState now = first_chance(start, need);
  StoryState in_time = now;
  in_time.plan.resize(need.step - now.past.size());
  const Parts denial{need.denial()};
  const ReachabilityAnalysis reachability(in_time, denial.front(), pool.deadline());
  if (!reachability.can_hold(denial.front())) return std::nullopt;
  PhysicalPlanner planner(reachability);
  const search::Plan way = seek_plan(planner, denial, pool);
  if (way.outcome == search::Outcome::Impossible) return std::nullopt;

  Finding finding{.cause = Cause::Unknown, .parts = part_texts(start, denial)};
  const std::vector<std::pair<std::string, std::string>> args{{"step", start.symbols().text(start.plan[need.step])},
                                                              {"need", start.description().show(need.condition)}};
  if (way.outcome == search::Outcome::Solved && judge_plan(now, way.steps, finding, pool) > 0) {
    finding.cause = Cause::Motive;
    finding.text =
        say("diagnosis.spoil.motive", "{step} needs {need}. Others could take that away, but lack a reason to.", args);
    detail_unexplained_steps(finding);
  } else {
    finding.text = say("diagnosis.spoil.unknown",
                       "{step} needs {need}. No story was found in which others take that away in time.", args);
  }
  return finding;
}

}  // namespace

std::vector<Finding> diagnose_unspoiled(const UnsolvedProblem& problem, BudgetPool& pool) {
  // The states share one global task, which must have all the plan's steps, so it is made for the whole plan first.
  const ReachabilityAnalysis whole(problem.start, problem.goal, pool.deadline());
  std::vector<Finding> findings;
  for (const story::PlanNeed& need : needs_from(problem.start)) {
    if (findings.size() == kMostFindings || !pool.in_time()) break;
    if (std::optional<Finding> finding = examine_need(problem.start, need, pool))
      findings.push_back(std::move(*finding));
  }
  if (findings.empty() && pool.in_time()) {
    return {{.cause = Cause::Unreachable,
             .text = say("diagnosis.spoil.unreachable",
                         "Nobody else can take away anything that a step of the plan needs.")}};
  }
  if (findings.empty()) {
    findings.push_back({.cause = Cause::Unknown,
                        .text = say("diagnosis.spoil.none", "No story was found in which others spoil the plan.")});
  }
  for (Finding& finding : findings) finding.cause = problem.proven ? finding.cause : Cause::Budget;
  return findings;
}

}  // namespace agley::analysis
