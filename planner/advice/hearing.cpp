#include "planner/advice/hearing.hpp"

#include <algorithm>

#include "planner/search/unsettled.hpp"

namespace agley::advice {
namespace {

using story::Verdict;
using world::ActionId;

bool plan_runs_alone(Moment moment) {
  while (!moment.plan.empty() && moment.can_run(moment.plan.front())) moment.take(moment.plan.front());
  return moment.plan.empty();
}

// A stage takes only a plan that could run to its end, and what others have done may have spoilt this one.
std::span<const ActionId> playable_plan(const Moment& moment, search::Budget& budget) {
  std::span<const ActionId> plan = moment.plan;
  while (!plan.empty()) {
    const search::Reach reach = story::cast(moment.situation, moment.settings.player, plan, false, budget).reach;
    const auto spoilt = std::ranges::find_if(
        plan, [&](ActionId step) { return !reach.fired(moment.grounding().relaxed().first_operator[step]); });
    if (spoilt == plan.end()) break;
    plan = {plan.begin(), spoilt};
  }
  return plan;
}

template <typename Use>
auto on_stage(const Moment& moment, search::Budget& budget, Use use) {
  const pddl::Formula any_goal;
  const bool intact = plan_runs_alone(moment);
  search::Budget untimed;  // or the clock could make the stage cast fewer steps than the plan was cut for
  story::Stage stage(
      {moment.situation, any_goal, moment.settings.believability, moment.has_player ? &moment.settings : nullptr,
       intact ? std::span(moment.plan) : playable_plan(moment, untimed)},
      intact ? budget : untimed);
  return search::refusing_unsettled(moment.grounding(), stage.subtask(), [&] { return use(stage); });
}

}  // namespace

Ruling hear(const Moment& moment, ActionId action, search::Budget& budget) {
  return on_stage(moment, budget, [&](story::Stage& stage) -> Ruling {
    if (budget.ended()) return {};
    const std::optional<ActionId> staged = stage.subtask().find(action);
    if (!staged) return {Verdict::Refuted};
    story::Explainer explainer(stage, budget);
    Ruling ruling{explainer.explain(stage.start(), *staged)};
    while (ruling.verdict == Verdict::Unknown && !budget.ended() && explainer.try_harder()) {
      ruling.verdict = explainer.explain(stage.start(), *staged);
    }
    if (ruling.verdict != Verdict::Explained) return ruling;
    for (const world::ObjectId agent : moment.rule(action).agents) {
      const story::Explanation best = explainer.best_explanation(stage.start(), *staged, agent, {});
      Purpose& purpose = ruling.purposes.emplace_back(Purpose{stage.original_intention(best.intention), {action}});
      for (const ActionId step : best.steps) purpose.steps.push_back(stage.subtask().original(step));
    }
    return ruling;
  });
}

bool would_explain(const Moment& moment, const Purpose& purpose, search::Budget& budget) {
  return on_stage(moment, budget, [&](story::Stage& stage) {
    std::vector<ActionId> steps;
    for (const ActionId step : purpose.steps) {
      const std::optional<ActionId> staged = stage.subtask().find(step);
      if (!staged) return false;
      steps.push_back(*staged);
    }
    story::Pursuer pursuer(stage);
    const world::ObjectId agent = moment.grounding().task().intentions[purpose.intention].character;
    return std::ranges::any_of(stage.possible_reasons(stage.start(), steps[0], agent), [&](world::IntentionId reason) {
      if (stage.original_intention(reason) != purpose.intention) return false;
      story::Pursuit pursuit = pursuer.begin(stage.start(), steps[0], reason, story::Repeats::Refused);
      for (std::size_t next = 1; next < steps.size() && pursuit.progress == story::Progress::Going; ++next) {
        pursuer.advance(pursuit, steps[next]);
      }
      return pursuit.progress == story::Progress::Achieved;
    });
  });
}

SoloStep as_solo(const Moment& moment, ActionId action, world::ObjectId agent, const world::Deadline& deadline) {
  const world::Symbols& symbols = moment.grounding().symbols();
  const world::Tuple& call = symbols.actions[action];
  const pddl::Schema& joint = symbols.description().actions[call.head];
  pddl::Description description = moment.description_from_here();

  // No author can write a name with a space.
  const pddl::Formula untaken{.kind = pddl::Kind::Atom, .index = description.predicates.add({.name = "not taken"})};
  description.initial.push_back(untaken);
  const pddl::SchemaId solo = description.actions.add(
      {.name = "solo step",
       .condition = {.parts = {untaken, symbols.substitute(joint.condition, world::view(call.arguments))}},
       .effect = {.parts = {{.kind = pddl::Kind::Not, .parts = {untaken}},
                            symbols.substitute(joint.effect, world::view(call.arguments))}},
       .agents = {{.kind = pddl::Kind::Object, .index = agent}},
       .place = joint.place});
  SoloStep step{moment.in_world(std::move(description), deadline)};
  step.action = *step.moment.grounding().find_action({solo, {}});
  return step;
}

}  // namespace agley::advice
