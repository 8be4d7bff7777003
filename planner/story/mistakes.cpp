#include "planner/story/mistakes.hpp"

#include <algorithm>
#include <ranges>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using task::Literal;

// Regresses the goal and the steps to the state that they start from.
std::vector<Literal> taken_for_granted(StateSpace& space, VertexId from, Steps steps, const task::Condition& goal) {
  std::vector<task::Trace> traces(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) from = space.step(from, steps[index], &traces[index]);
  std::vector<Literal> needs;
  add_support(goal, space.state(from), needs);
  for (const task::Trace& trace : std::views::reverse(traces)) {
    for (std::size_t index = trace.size(); index-- > 0;) {
      const task::Trace::Event event = trace[index];
      const bool counts = index == 0 || std::ranges::find_first_of(needs, event.gives) != needs.end();
      // A number that was only moved still rests on where it started.
      std::erase_if(needs, [&](Literal need) { return std::ranges::count(event.cuts, !need) > 0; });
      if (counts) needs.insert(needs.begin(), event.needs.begin(), event.needs.end());
    }
  }
  return needs;
}

// To rely on one's own belief is to take it for true, so this looks past the agent among the fact's believers.
double true_value(const task::Task& task, task::FactId fact, world::ObjectId agent, task::StateView state) {
  const task::BeliefFact* belief = task.beliefs ? task.beliefs->find(fact) : nullptr;
  if (belief == nullptr || belief->believers[0] != task.beliefs->mind_of(agent)) return task.value(fact, state);
  const task::MindPath others(belief->believers.begin() + 1, belief->believers.end());
  return task.value(belief->subject, task.beliefs->believed(state, others));
}

void add_mistake(pddl::Formula mistake, world::ObjectId agent, std::vector<pddl::Formula>& mistakes) {
  if (mistake.kind == pddl::Kind::Believes && mistake.parts[0].index == agent)
    mistake = pddl::Formula(mistake.parts[1]);
  if (std::ranges::none_of(mistakes, [&](const pddl::Formula& told) { return pddl::same_formula(told, mistake); }))
    mistakes.push_back(std::move(mistake));
}

}  // namespace

std::vector<pddl::Formula> mistakes_in(StateSpace& space, VertexId vertex, task::ActionId action, world::ObjectId agent,
                                       Steps continuation, const task::Condition& goal) {
  const task::Task& task = space.task();
  const VertexId believed = space.believed_by(vertex, agent);
  std::vector<task::ActionId> steps{action};
  steps.insert(steps.end(), continuation.begin(), continuation.end());
  std::vector<pddl::Formula> mistakes;
  for (const Literal need : taken_for_granted(space, believed, steps, goal)) {
    const task::FactId fact = need.fact();
    const double value = task.value(fact, space.state(believed));
    if (value != true_value(task, fact, agent, space.state(vertex)))
      add_mistake(space.grounding().formula(space.lift_fact(fact), value), agent, mistakes);
  }
  return mistakes;
}

}  // namespace agley::story
