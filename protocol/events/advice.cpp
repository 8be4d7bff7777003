#include "protocol/events/advice.hpp"

#include <algorithm>
#include <array>

#include "planner/analysis/rescues.hpp"
#include "planner/analysis/thwarter.hpp"
#include "planner/story/thwart.hpp"
#include "protocol/json/text.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {
namespace {

// A diagnosis is no list, so it cannot go on in `more` events. These keep it within one.
constexpr std::size_t kRoomForFindings = kMaxEventBytes / 2;
constexpr std::size_t kLongestAdvice = 1000;

// In the order of their enumerations.
constexpr std::array kCauseNames{"unreachable", "incompatible", "motive", "required", "unknown", "budget"};
constexpr std::array kMissingNames{"",         "no_intention", "no_link",   "out_of_reach",  "detour",
                                   "priority", "foresight",    "counts_on", "does_not_know", "budget"};
constexpr std::array kStepOutcomeNames{"explained", "unexplained", "cannot_run", "out_of_budget"};

void write_advice_text(Writer& out, const text::Text& text) {
  out.field("text", abridge(text.text, kLongestAdvice));
  out.field("text_key", text.key);
  out.object("text_args", [&] {
    for (const auto& [name, value] : text.args) out.field(name, abridge(value, kLongestAdvice));
  });
}

void write_missing(Writer& out, const analysis::AgentAnswer& agent) {
  out.field("character", agent.character);
  out.text_or_null("missing", kMissingNames.at(static_cast<std::size_t>(agent.missing)));
}

void write_finding(Writer& out, const analysis::Finding& finding) {
  out.field("cause", kCauseNames.at(static_cast<std::size_t>(finding.cause)));
  out.list("parts", finding.parts);
  write_advice_text(out, finding.text);
  out.objects("details", finding.details, [&](const text::Text& detail) { write_advice_text(out, detail); });
  out.list("plan", finding.plan);
  out.objects("unexplained", finding.unexplained, [&](const analysis::UnexplainedStep& step) {
    out.field("index", step.index);
    out.field("action", finding.plan[step.index]);
    write_missing(out, step.agent);
  });
  out.list("remedy", finding.remedy);
}

void write_agent(Writer& out, const analysis::AgentAnswer& agent) {
  write_missing(out, agent);
  write_advice_text(out, agent.text);
  out.text_or_null("remedy", agent.remedy);
  out.list("wants", agent.wants);
  out.text_or_null("goal", agent.goal);
  out.list("intended", agent.intended);
  out.list("mistaken", agent.mistaken);
  out.list("unknown", agent.unknown);
  out.objects("chain", agent.chain, [&](const analysis::NamedCausalLink& link) {
    out.field("step", link.step);
    out.field("action", link.action);
    out.field("axiom", link.by_axiom);
    out.field("fact", link.fact);
  });
}

WhyAnswer answer_why_unopposed(const analysis::StoryState& start, const pddl::Formula& goal, const WhyBudget& allowed) {
  search::Budget budget(allowed.nodes, allowed.deadline);
  const story::ThwartResult result = story::thwart(start.situation, start.settings, start.plan, goal, budget);
  WhyAnswer answer{.stats = SearchStats(budget, allowed.start)};
  if (result.thwarted) {
    answer.outcome = "thwarted";
    answer.step.text = analysis::say_thwarted(start.symbols(), result.story);
    return answer;
  }
  if (story::has_rescue(result.story)) {
    answer.outcome = result.proven ? "unopposed" : "out_of_budget";
    answer.step.text = analysis::say_rescued(result.story);
    return answer;
  }
  answer.diagnosis.emplace(analysis::UnsolvedProblem{start, goal, {}, result.proven}, allowed.nodes, allowed.deadline);
  const bool proven = answer.diagnosis->findings.front().cause != analysis::Cause::Budget;
  answer.outcome = proven ? "unopposed" : "out_of_budget";
  answer.step.text =
      proven ? analysis::say("why.unopposed", "No story thwarts the plan.")
             : analysis::say("why.maybe_unopposed", "No story was found that thwarts the plan, but one may exist.");
  return answer;
}

}  // namespace

Diagnosis::Diagnosis(const analysis::UnsolvedProblem& failure, std::int64_t nodes, const world::Deadline& deadline)
    : stats(search::Budget(), world::Clock::now()) {
  const world::Clock::time_point start = world::Clock::now();
  analysis::BudgetPool allowance(std::min(nodes, analysis::kMostNodesToDiagnose),
                                 {std::min(deadline.time, start + kLongestDiagnosis), deadline.cancellation});
  findings = analysis::diagnose(failure, allowance);
  stats = SearchStats(allowance.spent(), start);
}

void write_diagnosis(Writer& out, const Diagnosis& diagnosis) {
  Writer measure;
  const auto too_many = std::ranges::find_if(diagnosis.findings, [&](const analysis::Finding& finding) {
    write_finding(measure, finding);
    return measure.text().size() > kRoomForFindings;
  });
  out.object("diagnosis", [&] {
    out.field("cause", kCauseNames.at(static_cast<std::size_t>(diagnosis.findings.front().cause)));
    write_advice_text(out, diagnosis.findings.front().text);
    out.objects("findings", std::span(diagnosis.findings.begin(), too_many),
                [&](const analysis::Finding& finding) { write_finding(out, finding); });
    write_search(out, diagnosis.stats);
  });
}

WhyAnswer answer_why(const WhyQuestion& question, const world::Situation& situation, story::StorySettings settings,
                     const pddl::Formula& goal, const WhyBudget& budget) {
  const analysis::StoryState start = analysis::first_state(situation, std::move(settings), question.plan);
  if (question.step.empty()) return answer_why_unopposed(start, goal, budget);
  analysis::BudgetPool allowance(budget.nodes, budget.deadline);
  const analysis::StoryState now = analysis::after_steps(start, question.before);
  analysis::StepAnswer step = analysis::why(now, question.step, allowance);
  analysis::consider_allies(start, now, goal, step, allowance);
  const std::string_view outcome = kStepOutcomeNames.at(static_cast<std::size_t>(step.outcome));
  return {outcome, std::move(step), SearchStats(allowance.spent(), budget.start)};
}

void write_why(Writer& out, const WhyAnswer& answer) {
  out.field("outcome", answer.outcome);
  out.text_or_null("action", answer.step.action);
  write_advice_text(out, answer.step.text);
  out.list("unmet", answer.step.unmet);
  out.objects("agents", answer.step.agents, [&](const analysis::AgentAnswer& agent) { write_agent(out, agent); });
  if (answer.diagnosis) write_diagnosis(out, *answer.diagnosis);
  write_search(out, answer.stats);
}

}  // namespace agley::protocol
