#include "planner/play/time/common_knowledge.hpp"

#include <algorithm>
#include <set>

#include "planner/pddl/formula_builder.hpp"

namespace agley::play {
namespace {

// No object has two of them, unless it has two parents.
std::set<pddl::TypeId> widest_agent_types(const pddl::Description& description) {
  std::set<pddl::TypeId> all;
  for (const pddl::Schema& action : description.actions) {
    for (const pddl::Formula& agent : action.agents) {
      all.insert(agent.kind == pddl::Kind::Variable ? action.parameters[agent.index].type
                                                    : description.objects[agent.index].type);
    }
  }
  std::set<pddl::TypeId> widest;
  std::ranges::copy_if(all, std::inserter(widest, widest.end()), [&](pddl::TypeId type) {
    return std::ranges::none_of(all,
                                [&](pddl::TypeId other) { return other != type && description.is_a(type, other); });
  });
  return widest;
}

// Whether the character in slot `scope` observes the action.
pddl::Formula observes(const pddl::Description& description, const pddl::Schema& action,
                       std::span<const pddl::Formula> arguments, std::size_t scope) {
  const pddl::Formula who = pddl::variable_term(scope);
  if (!action.observers && (!description.witness || action.agents.empty())) return pddl::conjunction({});
  pddl::Formulas ways;
  for (const pddl::Formula& term : action.agents) {
    const pddl::Formula agent = pddl::substitute(term, arguments);
    ways.push_back(pddl::equality(who, agent));
    if (!action.observers) ways.push_back(pddl::rescope(*description.witness, pddl::Formulas{who, agent}, scope + 1));
  }
  if (action.observers) {
    pddl::Formulas terms(arguments.begin(), arguments.end());
    terms.push_back(who);
    ways.push_back(pddl::rescope(action.observers->condition, terms, scope + 1));
  }
  return pddl::disjunction(std::move(ways));
}

}  // namespace

void share_clock(pddl::Description& description, const pddl::Formula& clock) {
  const auto has_observers = [](const pddl::Schema& action) { return action.observers.has_value(); };
  if (!description.witness && std::ranges::none_of(description.actions, has_observers)) return;
  const pddl::Formula who = pddl::variable_term(0);
  for (const pddl::TypeId type : widest_agent_types(description)) {
    description.axioms.push_back(
        {.name = "clock",
         .parameters = {{.name = "?who", .type = type}},
         .condition = pddl::compound(pddl::Kind::Less, {pddl::belief(who, clock), clock}),
         .effect = pddl::belief(who, pddl::compound(pddl::Kind::Increase, {clock, pddl::number_term(1)}))});
  }
}

pddl::Formula as_observed(const pddl::Description& description, const pddl::Schema& action,
                          std::span<const pddl::Formula> arguments, std::size_t scope) {
  pddl::Formula effect = pddl::conjunction({});
  if (!pddl::uses_beliefs(description)) return effect;
  const pddl::Formula learns = pddl::compound(
      pddl::Kind::When, {observes(description, action, arguments, scope),
                         pddl::belief(pddl::variable_term(scope), pddl::rescope(action.effect, arguments, scope + 1))});
  for (const pddl::TypeId type : widest_agent_types(description)) {
    effect.parts.push_back(
        {.kind = pddl::Kind::Forall,
         .parts = {learns},
         .variables = {{.name = "?observer", .type = type, .slot = static_cast<std::uint32_t>(scope)}}});
  }
  return effect;
}

}  // namespace agley::play
