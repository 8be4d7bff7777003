// For a goal that is physically possible but has no story: finds a classical plan with few unexplained steps, by
// planning again with those steps made dearer, and then intentions that would explain them.
#include <algorithm>
#include <ranges>

#include "planner/analysis/delegation.hpp"
#include "planner/analysis/diagnosis_searches.hpp"
#include "planner/analysis/replay.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/world/belief_list.hpp"

namespace agley::analysis {
namespace {

using search::Outcome;
using task::Literal;
using world::Action;

constexpr int kMostPlansTried = 4;
constexpr std::size_t kMostWishes = 32;  // trying each takes a search

pddl::Formula formula_of(const task::Grounding& grounding, Literal literal) {
  const world::Arguments believers = grounding.believers_of(literal.fact());
  const world::Content content = literal.positive() ? world::kTrue : std::nullopt;
  return world::belief_formula(grounding.symbols(),
                               {{believers.begin(), believers.end()}, {grounding.atom(literal.fact()), content}});
}

// For each step, something that it changes: if it can be, something that the goal or a later step relies on.
std::vector<std::optional<pddl::Formula>> useful_changes(const StoryState& start, const Parts& parts,
                                                         std::span<const Action> plan) {
  const pddl::Formula goal{.parts = parts};
  Replay replay(start.situation, plan, goal);
  const task::Grounding& grounding = replay.grounding();
  std::vector<std::vector<Literal>> changes(plan.size());
  std::vector<std::vector<Literal>> needs(plan.size());
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const task::State before = replay.state();
    const task::Trace& trace = replay.advance();
    for (std::size_t event = 0; event < trace.size(); ++event) {
      needs[index].insert(needs[index].end(), trace[event].needs.begin(), trace[event].needs.end());
      std::ranges::copy_if(trace[event].gives, std::back_inserter(changes[index]), [&](Literal given) {
        return !grounding.task().is_movement(given.fact()) && !before.holds(given) && replay.state().holds(given);
      });
    }
  }

  std::vector<Literal> needed;
  add_support(grounding.compile(goal), replay.state(), needed);
  std::vector<std::optional<pddl::Formula>> useful(plan.size());
  for (std::size_t index = plan.size(); index-- > 0;) {
    const auto found = std::ranges::find_first_of(needed, changes[index]);
    if (!changes[index].empty()) {
      useful[index] = formula_of(grounding, found == needed.end() ? changes[index].front() : *found);
    }
    needed.insert(needed.end(), needs[index].begin(), needs[index].end());
  }
  return useful;
}

pddl::Formula intention_for(const pddl::Description& description, const std::string& character,
                            const pddl::Formula& goal) {
  return pddl::atom(pddl::kIntends, {pddl::object_term(*description.objects.find(character)), goal});
}

bool would_help(const StoryState& start, const Parts& parts, const Parts& intentions, BudgetPool& pool) {
  if (intentions.empty() || !pool.in_time()) return false;
  try {
    return seek_story(start.given(intentions), parts, pool) == Outcome::Solved;
  } catch (const world::Refusal& refusal) {
    if (refusal.code == world::Refusal::Code::Cancelled) throw;
    return false;
  }
}

// Lets each character want what its unexplained steps bring about, and takes back each wish that a story can do
// without.
Parts find_remedy(const StoryState& start, const Parts& parts, std::span<const Action> plan, const Finding& finding,
                  BudgetPool& pool) {
  const std::vector<std::optional<pddl::Formula>> changes = useful_changes(start, parts, plan);
  Parts intentions;
  for (const UnexplainedStep& step : finding.unexplained) {
    if (!changes[step.index]) continue;
    intentions.push_back(intention_for(start.description(), step.agent.character, *changes[step.index]));
  }
  if (intentions.size() > kMostWishes || !would_help(start, parts, intentions, pool)) return {};
  // Earliest first, since the wish for a later step's effect often explains the steps that prepare for it.
  for (std::size_t index = 0; index < intentions.size();) {
    Parts fewer = intentions;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (would_help(start, parts, fewer, pool)) {
      intentions = std::move(fewer);
    } else {
      ++index;
    }
  }
  return intentions;
}

// The step that the others most likely fail because of.
const UnexplainedStep& root_of(const Finding& finding) {
  const UnexplainedStep* root = &finding.unexplained.back();
  for (const UnexplainedStep& step : finding.unexplained) {
    if (step.agent.missing != Missing::Help) root = &step;
  }
  return *root;
}

// A common slip: (friends sam tim) is intended, and (friends tim sam) is what the step gives.
std::optional<Text> mirrored_goal(const StoryState& start, const Parts& remedy) {
  const auto same_object = [](const pddl::Formula& a, const pddl::Formula& b) {
    return a.kind == pddl::Kind::Object && b.kind == a.kind && a.index == b.index;
  };
  for (const pddl::Formula& intention : remedy) {
    const pddl::Formula& needed = intention.parts[1];
    for (const world::Intention wanted : start.wants(intention.parts[0].index)) {
      const pddl::Formula& held = start.symbols().expression(wanted.goal);
      if (held.kind != pddl::Kind::Atom || needed.kind != held.kind || needed.index != held.index) continue;
      if (!std::ranges::is_permutation(held.parts, needed.parts, same_object)) continue;
      return say("diagnosis.mirrored", "{wanted} and {given} are different facts: the order of the objects matters.",
                 {{"wanted", start.symbols().text(wanted.goal)}, {"given", start.description().show(needed)}});
    }
  }
  return std::nullopt;
}

// The last, since the steps before it may only prepare for it.
std::optional<Text> missing_delegation(const StoryState& start, std::span<const Action> plan, const Finding& finding,
                                       BudgetPool& pool) {
  constexpr std::size_t kMostStepsTried = 4;
  for (const UnexplainedStep& step : std::views::reverse(finding.unexplained) | std::views::take(kMostStepsTried)) {
    StoryState before = start;
    for (const Action& earlier : plan.first(step.index)) before.take(earlier);
    AgentAnswer answer = step.agent;
    suggest_delegation(before, plan[step.index], answer, pool);
    if (answer.remedy.empty()) continue;
    return delegation_advice(finding.plan[step.index], answer.remedy);
  }
  return std::nullopt;
}

void describe_motives(const StoryState& start, const Parts& parts, std::span<const Action> plan, Finding& finding,
                      BudgetPool& pool) {
  const UnexplainedStep& root = root_of(finding);
  const std::string goal = listed(finding.parts);
  finding.text = say("diagnosis.motive",
                     "No story reaches {goal}. That is physically possible, but {character} has no reason for {step}.",
                     {{"goal", goal}, {"character", root.agent.character}, {"step", finding.plan[root.index]}});
  detail_unexplained_steps(finding);

  const Parts remedy = find_remedy(start, parts, plan, finding, pool);
  finding.remedy = part_texts(start, remedy);
  if (std::optional<Text> slip = mirrored_goal(start, remedy)) finding.details.push_back(std::move(*slip));
  if (!remedy.empty()) {
    finding.details.push_back(say("diagnosis.remedy", "With {intentions} at the start, a story reaches {goal}.",
                                  {{"intentions", listed(finding.remedy)}, {"goal", goal}}));
  }
  if (std::optional<Text> hint = missing_delegation(start, plan, finding, pool))
    finding.details.push_back(std::move(*hint));
  finding.details.push_back(
      say("diagnosis.consent", R"(If {character} need not agree, take that role out of the :agents of "{action}".)",
          {{"character", root.agent.character}, {"action", start.symbols().schema(plan[root.index]).name}}));
}

}  // namespace

Finding find_missing_motives(PhysicalPlanner& planner, const Parts& parts, search::Plan plan, BudgetPool& pool) {
  const StoryState& start = planner.start();
  PhysicalPlanner::Surcharges surcharges;
  Finding best;
  std::vector<Action> best_plan;
  std::size_t fewest = 0;
  for (int tried = 1; plan.outcome == Outcome::Solved; ++tried) {
    Finding candidate{.cause = Cause::Motive};
    const std::size_t unexplained = judge_plan(start, plan.steps, candidate, pool);
    for (const UnexplainedStep& step : candidate.unexplained) {
      surcharges[plan.steps[step.index]] += ReachabilityAnalysis::kPriceOfNoMotive;
    }
    if (unexplained > 0 && (fewest == 0 || unexplained < fewest)) {
      fewest = unexplained;
      best = std::move(candidate);
      best_plan = plan.steps;
    }
    if (unexplained <= 1 || tried == kMostPlansTried) break;
    plan = seek_plan(planner, parts, pool, surcharges);
    if (plan.steps == best_plan) break;
  }
  if (fewest == 0) return best;

  best.parts = part_texts(start, parts);
  describe_motives(start, parts, best_plan, best, pool);
  return best;
}

}  // namespace agley::analysis
