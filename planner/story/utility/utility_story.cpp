#include "planner/story/utility/utility_story.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/story/causality.hpp"
#include "planner/story/imagined_worlds.hpp"
#include "planner/story/mistakes.hpp"

namespace agley::story {
namespace {

// Of the changes to what the utility reads, those without which it would be lower. If each can be spared, all.
std::vector<task::FactId> gains_between(const task::Task& task, const task::Quantity& utility, task::StateView before,
                                        task::StateView after) {
  std::vector<task::Literal> read;
  add_read(utility, read);
  std::set<task::FactId> changed;
  for (const task::Literal literal : read) {
    if (task.value(literal.fact(), before) != task.value(literal.fact(), after)) changed.insert(literal.fact());
  }
  std::vector<task::FactId> gains;
  std::ranges::copy_if(changed, std::back_inserter(gains), [&](task::FactId fact) {
    task::State undone(after);
    task.set_value(fact, task.value(fact, before), undone);
    return exceeds(evaluate(utility, after), evaluate(utility, undone));
  });
  return gains.empty() ? std::vector(changed.begin(), changed.end()) : gains;
}

void add_reason(UtilitySpace& space, VertexId vertex, task::ActionId action, world::ObjectId agent, Steps continuation,
                Step& step) {
  const task::Task& task = space.task();
  const VertexId believed = space.believed_by(vertex, agent);
  const task::StateView before = space.state(believed);
  const task::StateView after = space.state(space.walk(space.step(believed, action), continuation).back());
  pddl::Formula goal;
  task::Condition relied_on;
  for (const task::FactId fact : gains_between(task, space.utilities()[space.number_of(agent)], before, after)) {
    const bool rises = task.value(fact, after) > task.value(fact, before);
    goal.parts.push_back(space.grounding().formula(fact, task.value(fact, after),
                                                   rises ? pddl::Kind::GreaterOrEqual : pddl::Kind::LessOrEqual));
    if (!task.is_movement(fact)) relied_on.literals.emplace_back(fact, rises);
  }
  step.reasons.push_back({agent, space.grounding().symbols().intern(goal.parts.size() == 1 ? goal.parts[0] : goal)});
  step.mistaken.push_back(mistakes_in(space, vertex, action, agent, continuation, relied_on));
}

}  // namespace

Story build_utility_story(UtilitySpace& space, Explainer& explainer, Steps steps, const Frame& frame) {
  ExplainedPlan plan{.steps = {steps.begin(), steps.end()}, .vertices = space.walk(space.start(), steps)};
  Story story;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Step& step = story.steps.emplace_back(Step{.action = space.lift(steps[index])});
    std::vector<Explanation>& reasons = plan.reasons.emplace_back();
    for (const world::ObjectId agent : space.task().rules[steps[index]].agents) {
      reasons.push_back(explainer.explanation(plan.vertices[index], steps[index], agent, frame));
      add_reason(space, plan.vertices[index], steps[index], agent, reasons.back().steps, step);
    }
  }
  story.intended = imagined_worlds(explainer, plan);
  complete_story(space.grounding(), nullptr, {}, {}, story);
  return story;
}

}  // namespace agley::story
