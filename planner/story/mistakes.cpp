#include "planner/story/mistakes.hpp"

#include <algorithm>
#include <ranges>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using task::Literal;

// Regresses the goal and the steps to the state that they start from.
std::vector<Literal> taken_for_granted(SearchContext& context, VertexId from, Steps steps,
                                       const task::Condition& goal) {
  std::vector<task::Trace> traces(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) from = context.step(from, steps[index], &traces[index]);
  std::vector<Literal> needs;
  add_support(goal, context.state(from), needs);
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

pddl::Formula as_believed(const SearchContext& context, Literal literal, task::StateView believed) {
  const task::Grounding& grounding = context.grounding();
  const task::FactId fact = context.subtask().original(literal).fact();
  pddl::Formula formula = grounding.symbols().formula(grounding.atom(fact));
  if (context.task().is_movement(literal.fact())) {
    formula =
        pddl::compound(pddl::Kind::Equal, {formula, pddl::number_term(context.task().value(literal.fact(), believed))});
  } else if (!literal.positive()) {
    formula = pddl::negation(std::move(formula));
  }
  for (const world::Value believer : std::views::reverse(grounding.believers_of(fact)))
    formula = pddl::belief(pddl::object_term(believer), std::move(formula));
  return formula;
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

std::vector<pddl::Formula> mistakes_in(SearchContext& context, VertexId vertex, task::ActionId action,
                                       const Explanation& reason) {
  const task::Task& task = context.task();
  const task::Intention& intention = task.intentions[reason.intention];
  const VertexId believed = context.believed_by(vertex, intention.character);
  std::vector<task::ActionId> steps{action};
  steps.insert(steps.end(), reason.steps.begin(), reason.steps.end());
  std::vector<pddl::Formula> mistakes;
  for (const Literal need : taken_for_granted(context, believed, steps, intention.goal)) {
    const task::FactId fact = need.fact();
    if (task.value(fact, context.state(believed)) != true_value(task, fact, intention.character, context.state(vertex)))
      add_mistake(as_believed(context, need, context.state(believed)), intention.character, mistakes);
  }
  return mistakes;
}

}  // namespace agley::story
