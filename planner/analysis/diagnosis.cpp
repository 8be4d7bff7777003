#include "planner/analysis/diagnosis.hpp"

#include <algorithm>

#include "planner/analysis/delegation.hpp"
#include "planner/analysis/diagnosis_searches.hpp"
#include "planner/analysis/spoilers.hpp"

namespace agley::analysis {
namespace {

using pddl::Formula;
using search::Outcome;

constexpr std::size_t kMostParts = 64;

// Takes `and` apart, and `forall` too while that gives few enough parts.
void add_parts(const world::Symbols& symbols, const Formula& goal, world::Values& bindings, Parts& parts) {
  if (goal.kind == pddl::Kind::And) {
    for (const Formula& part : goal.parts) add_parts(symbols, part, bindings, parts);
    return;
  }
  const std::size_t before = parts.size();
  const auto add_instance = [&] {
    add_parts(symbols, goal.parts[0], bindings, parts);
    return parts.size() <= kMostParts;
  };
  if (goal.kind == pddl::Kind::Forall && for_each_binding(symbols, goal.variables, bindings, add_instance)) return;
  parts.resize(before);
  parts.push_back(symbols.substitute(goal, world::view(bindings)));
}

class Diagnosis {
 public:
  Diagnosis(const UnsolvedProblem& problem, BudgetPool& pool)
      : problem_(problem),
        start_(problem.start),
        pool_(pool),
        reachability_(start_, problem.goal, pool.deadline()),
        planner_(reachability_) {}

  std::vector<Finding> run() && {
    try {
      investigate();
      if (findings_.empty() && !problem_.proven && reachability_.is_large()) findings_.push_back(too_large());
    } catch (const world::Refusal& refusal) {
      // Ignoring motives can lead to states whose axioms never settle, which no story had to visit.
      if (refusal.code == world::Refusal::Code::Cancelled) throw;
    }
    if (findings_.empty()) findings_.push_back(problem_.proven ? without_cause({problem_.goal}) : out_of_budget());
    std::ranges::stable_sort(findings_, {}, &Finding::cause);
    return std::move(findings_);
  }

 private:
  void investigate() {
    Parts parts;
    world::Values bindings;
    add_parts(start_.symbols(), problem_.goal, bindings, parts);
    std::erase_if(parts, [&](const Formula& part) { return report_if_unreachable(part); });

    Parts fine;
    for (const Formula& part : parts) {
      if (findings_.size() == kMostFindings || !pool_.in_time()) return;
      const bool is_all = parts.size() == 1 && findings_.empty() && problem_.required.empty();
      const Outcome known = problem_.proven ? Outcome::Impossible : Outcome::OutOfBudget;
      const Outcome outcome = is_all ? known : seek_story(start_, {part}, pool_);
      if (outcome == Outcome::Impossible) {
        findings_.push_back(explain({part}));
      } else {
        fine.push_back(part);
      }
      if (outcome == Outcome::OutOfBudget && !is_all) undecided_.push_back(part);
    }
    if (findings_.size() < kMostFindings) investigate_together(fine);
  }

  // For parts of which none is known to fail alone.
  void investigate_together(const Parts& parts) {
    const auto has_no_plan = [&](const Parts& some) {
      return seek_plan(planner_, some, pool_).outcome == Outcome::Impossible;
    };
    const auto has_no_story = [&](const Parts& some) { return seek_story(start_, some, pool_) == Outcome::Impossible; };
    const bool is_whole_failure = findings_.empty() && problem_.proven;
    if (has_no_plan(parts)) {
      findings_.push_back(without_plan(fewest_that_fail(parts, pool_, has_no_plan)));
      return;
    }
    const bool is_known = is_whole_failure && problem_.required.empty();
    const Outcome outcome = is_known ? Outcome::Impossible : seek_story(start_, parts, pool_);
    if (outcome == Outcome::Impossible) {
      findings_.push_back(explain(fewest_that_fail(parts, pool_, has_no_story)));
    } else if (outcome == Outcome::Solved && is_whole_failure) {
      findings_.push_back(blame_required_steps(problem_, planner_, pool_));
    }
  }

  bool report_if_unreachable(const Formula& part) {
    const ConjunctiveQuery need{.parts = {part}};
    if (can_be_met(reachability_, need)) return false;
    if (findings_.size() == kMostFindings) return true;
    findings_.push_back(physically_impossible(need.parts));
    findings_.back().details = explain_unreachable(reachability_, need);
    return true;
  }

  // For parts that no story reaches.
  Finding explain(const Parts& parts) {
    search::Plan plan = seek_plan(planner_, parts, pool_);
    if (plan.outcome == Outcome::Impossible) return without_plan(parts);
    Finding finding = find_missing_motives(planner_, parts, std::move(plan), pool_);
    if (finding.cause != Cause::Motive) return without_cause(parts);
    add_missing_informant(finding);
    return finding;
  }

  // The shortest plan leaves out a step that only gives someone their motive.
  void add_missing_informant(Finding& finding) const {
    if (!reachability_.is_exact()) return;
    DelegationFinder finder(reachability_, start_.has_player ? start_.settings.party() : world::Party());
    for (const UnexplainedStep& step : finding.unexplained) {
      std::optional<Text> advice = finder.advice_to_motivate(*start_.description().objects.find(step.agent.character));
      if (!advice) continue;
      if (std::ranges::count(finding.details, advice->key, &Text::key) == 0)
        finding.details.push_back(std::move(*advice));
      return;
    }
  }

  Finding physically_impossible(const Parts& parts) const {
    Finding finding{.cause = parts.size() == 1 ? Cause::Unreachable : Cause::Incompatible,
                    .parts = part_texts(start_, parts)};
    const std::string given = start_.has_player ? "Given the player's plan, " : "";
    finding.text = say(std::string(parts.size() == 1 ? "diagnosis.unreachable" : "diagnosis.incompatible") +
                           (start_.has_player ? ".with_plan" : ""),
                       given + (parts.size() == 1 ? "{goal} is physically impossible, whatever anyone wants."
                                                  : "{goal} can never be true together, whatever anyone wants."),
                       {{"goal", listed(finding.parts)}});
    return finding;
  }

  // For parts that only a search could rule out.
  Finding without_plan(const Parts& parts) {
    Finding finding = physically_impossible(parts);
    finding.details = explain_mutex(planner_, parts, pool_);
    return finding;
  }

  Finding without_cause(const Parts& parts) const {
    Finding finding{.cause = Cause::Unknown, .parts = part_texts(start_, parts)};
    finding.text = say("diagnosis.unknown", "No story reaches {goal}, but the cause was not found.",
                       {{"goal", listed(finding.parts)}});
    return finding;
  }

  Finding out_of_budget() const {
    Finding finding{.cause = Cause::Budget, .parts = part_texts(start_, undecided_)};
    finding.text = say("diagnosis.budget", "The search ended before it found a story or proved that there is none.");
    if (!undecided_.empty()) {
      finding.details.push_back(
          say("diagnosis.undecided", "No story was found for {goal} alone either.", {{"goal", listed(finding.parts)}}));
    }
    return finding;
  }

  // No budget would prove that there is no story, so the author is shown what one way to the goal lacks.
  Finding too_large() {
    Finding finding = out_of_budget();
    const search::Plan plan = seek_plan(planner_, {problem_.goal}, pool_);
    if (plan.outcome == Outcome::Solved) {
      judge_plan(start_, plan.steps, finding, pool_);
      detail_unexplained_steps(finding);
      finding.details.insert(
          finding.details.begin(),
          say("diagnosis.one_way", "This is one way to {goal} if motives, pace and cast are ignored.",
              {{"goal", start_.description().show(problem_.goal)}}));
    }
    if (!finding.undecided.empty()) {
      finding.details.push_back(say("diagnosis.undecided_steps", "No reason was found for {steps}, or ruled out.",
                                    {{"steps", listed(finding.undecided)}}));
    }
    if (start_.has_player && start_.settings.direction.max_steps_each < story::kLoosestPace) {
      finding.details.push_back(
          say("diagnosis.pace",
              "A character who is far away may be too slow, since max_steps_each is {pace}. Ask again with more.",
              {{"pace", std::to_string(start_.settings.direction.max_steps_each)}}));
    }
    finding.details.push_back(say("diagnosis.too_large",
                                  "The world is too large to search whole. A larger budget may find a story, but is "
                                  "unlikely to prove that there is none."));
    return finding;
  }

  const UnsolvedProblem& problem_;
  const StoryState& start_;
  BudgetPool& pool_;
  ReachabilityAnalysis reachability_;
  PhysicalPlanner planner_;
  Parts undecided_;
  std::vector<Finding> findings_;
};

// Whether nobody but the player ever gets a turn.
bool leaves_no_turn(const StoryState& start) {
  return start.has_player && start.plan.size() == 1 && start.settings.direction.first == story::First::Player;
}

Finding blame_single_step(const UnsolvedProblem& problem) {
  return {.cause = Cause::Unreachable,
          .parts = part_texts(problem.start, {problem.goal}),
          .text = say("diagnosis.one_step",
                      "The player moves first, and a story cannot go on after the player's last step, so nobody can "
                      "thwart a plan of one step."),
          .details = {say("diagnosis.one_step.advice",
                          R"(Give a longer plan, or set "first" to "any". For a game that knows only one step at a )"
                          "time, use a session in live mode.")}};
}

}  // namespace

UnsolvedProblem unsolved_problem(const world::Situation& situation, const Formula& goal,
                                 const story::SolveOptions& options, const story::Solution& solution) {
  return {{situation, {.believability = options.believability}},
          goal,
          options.required,
          solution.outcome == Outcome::Impossible};
}

std::vector<Finding> diagnose(const UnsolvedProblem& problem, BudgetPool& pool) {
  if (problem.proven && leaves_no_turn(problem.start)) return {blame_single_step(problem)};
  if (!problem.start.has_player || problem.start.settings.direction.thwart == story::Thwart::Goal)
    return Diagnosis(problem, pool).run();
  std::vector<Finding> findings = diagnose_unspoiled(problem, pool);
  if (problem.goal.kind != pddl::Kind::Or || !problem.goal.parts.empty()) {
    UnsolvedProblem for_goal = problem;
    for_goal.start.settings.direction.thwart = story::Thwart::Goal;
    // A story for the goal alone may go on past a spoiled step, so the proof does not cover it.
    for_goal.proven = problem.proven && seek_story(for_goal.start, {problem.goal}, pool) == Outcome::Impossible;
    if (for_goal.proven || !problem.proven)
      std::ranges::move(Diagnosis(for_goal, pool).run(), std::back_inserter(findings));
  }
  // An undecided search must not look decided because one part of it is.
  std::ranges::stable_sort(findings, {},
                           [](const Finding& each) { return std::pair(each.cause != Cause::Budget, each.cause); });
  findings.resize(std::min(findings.size(), kMostFindings));
  return findings;
}

}  // namespace agley::analysis
