#include "planner/story/utility/utility_motivation.hpp"

#include <algorithm>

#include "planner/story/utility/minimality.hpp"
#include "planner/story/utility/utility_plan_search.hpp"

namespace agley::story {
namespace {

Frame frame_of(const Question& question) { return {question.agent, question.room}; }

}  // namespace

std::optional<Verdict> UtilityMotivation::at_a_glance(const Question& question) {
  if (!space_.can_run(question.vertex, question.action)) return Verdict::Refuted;
  const double before = space_.utility(question.agent, question.vertex);
  const VertexId after = space_.step(question.vertex, question.action);
  if (exceeds(space_.utility(question.agent, after), before)) return Verdict::Explained;
  if (question.room <= 1 || space_.planning_levels(question.vertex) < 0) return Verdict::Refuted;
  omissions_.depth |= space_.planning_levels(question.vertex) == 0;
  if (heuristic_.estimate(question.agent, after, before).least >= question.room) return Verdict::Refuted;
  return std::nullopt;
}

Answer UtilityMotivation::would_want(Explainer& explainer, const Question& question, Steps /*sequel*/) {
  Answer answer{.explanation = {.frame = frame_of(question).after(1)}};
  Plan& continuation = answer.explanation.steps;
  // Judging one may add others.
  for (Plan& earlier : std::vector(recent_[{question.action, question.agent}])) {
    if (judge(explainer, question, earlier) != Verdict::Explained) continue;
    answer.verdict = Verdict::Explained;
    continuation = std::move(earlier);
    break;
  }
  if (answer.verdict != Verdict::Explained)
    answer.verdict = UtilityPlanSearch(explainer, *this, question).run(continuation);
  if (answer.verdict != Verdict::Explained) return answer;
  Plan whole{question.action};
  whole.insert(whole.end(), continuation.begin(), continuation.end());
  remember(question.agent, whole);
  return answer;
}

void UtilityMotivation::remember(world::ObjectId agent, Steps plan) {
  constexpr std::size_t kMostKept = 4;
  for (; plan.size() > 1; plan = plan.subspan(1)) {
    if (!space_.task().rules[plan[0]].involves(agent)) continue;
    std::vector<Plan>& plans = recent_[{plan[0], agent}];
    Plan rest(plan.begin() + 1, plan.end());
    std::erase(plans, rest);
    plans.insert(plans.begin(), std::move(rest));
    plans.resize(std::min(plans.size(), kMostKept));
  }
}

std::optional<Explanation> UtilityMotivation::explanation_in(const Question& question, Steps sequel) {
  const double before = space_.utility(question.agent, question.vertex);
  VertexId vertex = space_.step(question.vertex, question.action);
  std::size_t taken = 0;
  for (; !exceeds(space_.utility(question.agent, vertex), before); vertex = space_.step(vertex, sequel[taken++])) {
    if (taken == sequel.size() || !space_.can_run(vertex, sequel[taken])) return std::nullopt;
  }
  return Explanation{.steps = {sequel.begin(), sequel.first(taken).end()}, .frame = frame_of(question).after(1)};
}

// Whether the step and these after it are an explanation.
Verdict UtilityMotivation::judge(Explainer& explainer, const Question& question, Steps continuation) {
  if (continuation.size() >= question.room) return Verdict::Refuted;
  Plan plan{question.action};
  std::vector<VertexId> vertices{question.vertex, space_.step(question.vertex, question.action)};
  for (const task::ActionId action : continuation) {
    if (!space_.can_run(vertices.back(), action)) return Verdict::Refuted;
    vertices.push_back(space_.step(vertices.back(), plan.emplace_back(action)));
  }
  const double reached = space_.utility(question.agent, vertices.back());
  if (!exceeds(reached, space_.utility(question.agent, question.vertex))) return Verdict::Refuted;
  const Frame frame = frame_of(question);
  for (std::size_t index = 1; index < plan.size(); ++index) {
    const Verdict verdict = explainer.explain(vertices[index], plan[index], {}, frame.after(index));
    if (verdict != Verdict::Explained) return verdict;
  }
  const Verdict shorter =
      find_shorter_plan(space_, explainer, question.vertex, plan, frame, just_below(reached)).verdict;
  if (shorter == Verdict::Unknown) return shorter;
  return shorter == Verdict::Explained ? Verdict::Refuted : Verdict::Explained;
}

}  // namespace agley::story
