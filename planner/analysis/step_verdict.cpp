#include "planner/analysis/step_verdict.hpp"

#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "planner/search/subtask.hpp"
#include "planner/story/intentional_path.hpp"
#include "planner/story/mistakes.hpp"

namespace agley::analysis {
namespace {

using story::Verdict;

// A partial grounding can prove nothing, so it is left for a wider one after these.
constexpr std::int64_t kNodesInAPart = 500;

// Calls `use` with the search context of each grounding, and whether that is complete, until it returns true.
template <typename Use>
void in_each_grounding(const StoryState& state, std::span<const world::Action> required, search::Budget& budget,
                       Use use) {
  const pddl::Formula any_goal;
  const std::span window(state.plan.data(), std::min<std::size_t>(state.plan.size(), story::kWindowSteps));
  const story::StoryProblem problem{
      state.situation, any_goal, state.settings.believability, state.has_player ? &state.settings : nullptr,
      window,          required};
  for (story::IterativeWidening widening(problem, budget); const task::Grounding* grounding = widening.next();) {
    story::SearchContext context(problem, *grounding, budget);
    if (budget.ended()) return;
    const bool complete = widening.is_complete() && window.size() == state.plan.size();
    if (search::refusing_unsettled(*grounding, context.subtask(), [&] { return use(context, complete); })) return;
    if (budget.ended()) return;
  }
}

StepVerdict judge_in(story::SearchContext& context, const world::Action& action, search::Budget& budget) {
  const std::optional<task::ActionId> id = context.find(action);
  if (!id) return {Verdict::Refuted};
  story::Explainer explainer(context, budget);
  StepVerdict judgement{explainer.explain(context.start(), *id)};
  while (judgement.verdict == Verdict::Unknown && !budget.ended() && explainer.try_harder()) {
    judgement.verdict = explainer.explain(context.start(), *id);
  }
  if (judgement.verdict != Verdict::Explained) return judgement;
  for (const world::ObjectId agent : context.grounding().symbols().agents(action)) {
    const story::Explanation best = explainer.best_explanation(context.start(), *id, agent, {});
    IntentionalPlan& intended =
        judgement.explanations.emplace_back(IntentionalPlan{context.lift_intention(best.intention), {action}});
    for (const task::ActionId step : best.steps) intended.steps.push_back(context.lift(step));
    if (context.task().beliefs)
      intended.mistaken = story::mistakes_in(context, context.start(), *id, agent, best.steps,
                                             context.task().intentions[best.intention].goal);
  }
  return judgement;
}

bool is_achieved_in(story::SearchContext& context, std::span<const task::ActionId> steps, world::Intention intention) {
  story::PathTracker tracker(context);
  const story::VertexId start = context.believed_by(context.start(), intention.character);
  const story::Intentions reasons = context.possible_reasons(start, steps[0], intention.character);
  return std::ranges::any_of(reasons, [&](task::IntentionId reason) {
    if (context.lift_intention(reason) != intention) return false;
    story::IntentionalPath path = tracker.begin(start, steps[0], reason, story::Repeats::Refused);
    for (std::size_t next = 1; next < steps.size() && path.status == story::PathStatus::Going; ++next) {
      tracker.advance(path, steps[next]);
    }
    return path.status == story::PathStatus::Achieved;
  });
}

// Those who would observe the action here, by name.
pddl::Observers observed_by(const world::Situation& situation, const world::Action& action) {
  pddl::Observers observers{{.name = "?observer"}, pddl::disjunction({})};
  for (const world::ObjectId character : situation.observers(action)) {
    observers.condition.parts.push_back(pddl::equality(pddl::variable_term(0), pddl::object_term(character)));
  }
  return observers;
}

}  // namespace

StepVerdict judge_step(const StoryState& state, const world::Action& action, search::Budget& budget) {
  const auto wants_nothing = [&](world::ObjectId agent) { return state.wants(agent).empty(); };
  if (std::ranges::any_of(state.symbols().agents(action), wants_nothing)) return {Verdict::Refuted};
  std::optional<StepVerdict> judgement;
  in_each_grounding(state, std::span(&action, 1), budget, [&](story::SearchContext& context, bool complete) {
    if (complete) {
      judgement = judge_in(context, action, budget);
      return true;
    }
    search::Budget part = budget.share(kNodesInAPart);
    if (StepVerdict found = judge_in(context, action, part); found.verdict == Verdict::Explained)
      judgement = std::move(found);
    budget.charge(part);
    return judgement.has_value();
  });
  return judgement ? std::move(*judgement) : StepVerdict{.too_large = !budget.ended()};
}

bool is_refused(const StoryState& state, const IntentionalPlan& intended, search::Budget& budget) {
  std::vector<world::Action> others = intended.steps;
  std::erase_if(others, [&](const world::Action& step) { return state.is_players(step); });
  bool refused = false;
  in_each_grounding(state, others, budget, [&](story::SearchContext& context, bool complete) {
    std::vector<task::ActionId> steps;
    for (const world::Action& step : intended.steps) {
      if (const std::optional<task::ActionId> id = context.find(step)) steps.push_back(*id);
    }
    const bool has_all = steps.size() == intended.steps.size();
    refused = has_all ? !is_achieved_in(context, steps, intended.intention) : complete;
    return has_all || complete;
  });
  return refused;
}

SoloStep as_solo(const StoryState& state, const world::Action& action, world::ObjectId agent,
                 const world::Deadline& deadline, const pddl::Formula& further_effect) {
  const world::Symbols& symbols = state.symbols();
  const pddl::Schema& joint = symbols.schema(action);
  pddl::Description description = state.description_from_here();

  // No author can write a name with a space.
  const pddl::Formula untaken = pddl::atom(description.predicates.add({.name = "not taken"}));
  description.initial.push_back(untaken);
  pddl::Schema solo{
      .name = "solo step",
      .condition = {.parts = {untaken, symbols.substitute(joint.condition, world::view(action.arguments))}},
      .effect = {.parts = {pddl::negation(untaken), further_effect,
                           symbols.substitute(joint.effect, world::view(action.arguments))}},
      .agents = {pddl::object_term(agent)},
      .place = joint.place};
  if (state.situation.may_be_mistaken()) solo.observers = observed_by(state.situation.believed_by(agent), action);
  const pddl::SchemaId id = description.actions.add(std::move(solo));
  return {state.in_world(std::move(description), deadline), {.schema = id}};
}

}  // namespace agley::analysis
