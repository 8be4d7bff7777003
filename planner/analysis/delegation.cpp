#include "planner/analysis/delegation.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "planner/analysis/step_verdict.hpp"
#include "planner/pddl/formula_builder.hpp"

namespace agley::analysis {
namespace {

constexpr BudgetShare kShareOfADelegation{2, 3000};

pddl::Formula delegation_of(const world::Symbols& symbols, world::Intention intention, world::ObjectId delegate) {
  return pddl::atom(pddl::kDelegated, {pddl::object_term(intention.character), symbols.expression(intention.goal),
                                       pddl::object_term(delegate)});
}

// The first other character whose part in the plan depends on its first step: without that step, they could not take
// theirs, or would lack an intention.
std::optional<world::ObjectId> delegate_in(const StoryState& state, const IntentionalPlan& intended) {
  world::Situation with = state.situation.after(intended.steps.front());
  world::Situation without = state.situation;
  for (const world::Action& step : std::span(intended.steps).subspan(1)) {
    const bool can_run = without.can_run(step);
    for (const world::ObjectId agent : state.symbols().agents(step)) {
      if (agent == intended.intention.character || state.is_players(step)) continue;
      const auto is_new = [&](world::Intention intention) { return !without.is_held(intention); };
      if (!can_run || std::ranges::any_of(with.intentions(agent), is_new)) return agent;
    }
    with.apply(step);
    if (can_run) without.apply(step);
  }
  return std::nullopt;
}

// Who the fact names as the delegate makes no difference to what it explains.
std::optional<std::string> delegation_that_explains(const StoryState& state, const world::Action& action,
                                                    world::ObjectId agent, BudgetPool& pool) {
  for (const world::Intention intention : state.wants(agent)) {
    if (!pool.in_time()) break;
    const SoloStep solo =
        as_solo(state, action, agent, pool.deadline(), delegation_of(state.symbols(), intention, agent));
    const StepVerdict judgement = pool.share(
        kShareOfADelegation, [&](search::Budget& budget) { return judge_step(solo.state, solo.action, budget); });
    if (judgement.explanations.empty()) continue;
    if (const auto delegate = delegate_in(solo.state, judgement.explanations.front())) {
      return state.description().show(delegation_of(state.symbols(), intention, *delegate));
    }
  }
  return std::nullopt;
}

}  // namespace

void suggest_delegation(const StoryState& state, const world::Action& action, AgentAnswer& answer, BudgetPool& pool) {
  if (answer.missing != Missing::Link && answer.missing != Missing::Way) return;
  try {
    const world::ObjectId agent = *state.description().objects.find(answer.character);
    answer.remedy = delegation_that_explains(state, action, agent, pool).value_or("");
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::OutOfTime) throw;
  }
  if (answer.remedy.empty()) return;
  answer.text.key += ".delegated";
  answer.text.text +=
      " But the step leads someone else to act, and it would be explained if its effect had " + answer.remedy + ".";
  answer.text.args.emplace_back("remedy", answer.remedy);
}

Text delegation_advice(std::string step, std::string remedy) {
  return say("diagnosis.delegated",
             "{step} leads someone else to act, and would be explained if its effect had {remedy}.",
             {{"step", std::move(step)}, {"remedy", std::move(remedy)}});
}

DelegationFinder::DelegationFinder(const ReachabilityAnalysis& reachability, world::Party players)
    : reachability_(reachability),
      global_(*reachability.global_task()),
      task_(global_.grounding().task()),
      players_(std::move(players)) {}

std::optional<DelegationFinder::Lead> DelegationFinder::find(task::ActionId action, world::ObjectId agent) {
  const auto [leads, is_new] = leads_.try_emplace(agent);
  if (is_new) leads->second = walk_from_goals_of(agent);
  const auto found = leads->second.find(action);
  return found == leads->second.end() ? std::nullopt : std::optional(found->second);
}

// By its own effect, or by an axiom that it sets off.
bool DelegationFinder::motivates(task::RuleId rule, world::ObjectId character) const {
  std::vector<task::Literal> asserted;
  add_asserted(task_, task_.rules[rule], asserted);
  for (std::size_t own = asserted.size(); own-- > 0;) {
    for (const task::Waking& waking : task_.woken[asserted[own].index()])
      add_asserted(task_, task_.rules[waking.rule], asserted);
  }
  return std::ranges::any_of(task_.intentions, [&](const task::Intention& intention) {
    return intention.character == character && std::ranges::count(asserted, intention.held) > 0;
  });
}

std::optional<Text> DelegationFinder::advice_to_motivate(world::ObjectId character) {
  for (task::ActionId action = 0; action < task_.first_axiom; ++action) {
    const world::Agents& agents = task_.rules[action].agents;
    if (agents.size() != 1 || players_.has(agents[0]) || reachability_.could_want(action, agents[0])) continue;
    const std::optional<Lead> lead = find(action, agents[0]);
    if (lead && lead->delegate == character && motivates(action, character))
      return delegation_advice(global_.grounding().symbols().text(global_.grounding().action(action)), fact_of(*lead));
  }
  return std::nullopt;
}

std::string DelegationFinder::fact_of(Lead lead) const {
  const task::Grounding& grounding = global_.grounding();
  const task::Intention& intention = task_.intentions[lead.intention];
  const world::Value goal = grounding.atom(intention.held.fact()).arguments[1];
  return grounding.symbols().description().show(
      delegation_of(grounding.symbols(), {intention.character, goal}, lead.delegate));
}

bool DelegationFinder::can_be_left_to_others(task::RuleId rule, world::ObjectId character) const {
  const world::Agents& agents = task_.rules[rule].agents;
  return !players_.has_any(agents) && std::ranges::all_of(agents, [&](world::ObjectId agent) {
    return agent == character || reachability_.could_want(rule, agent);
  });
}

// What the rule relies on, and the intentions for which others would take it.
std::vector<task::Literal> DelegationFinder::needs_of(task::RuleId rule, world::ObjectId character) const {
  std::vector<task::Literal> needs;
  const task::RelaxedGraph& graph = global_.grounding().relaxed();
  for (const task::OperatorId op : graph.operators_of(rule)) {
    for (const task::NodeId need : graph.relies[op]) needs.push_back(task::Literal::from_index(need));
  }
  for (task::IntentionId id = 0; id < task_.intentions.size() && task_.is_action(rule); ++id) {
    const task::Intention& intention = task_.intentions[id];
    if (intention.character != character && task_.rules[rule].involves(intention.character) &&
        std::ranges::binary_search(global_.motives(id), rule)) {
      needs.push_back(intention.held);
    }
  }
  return needs;
}

// What is true at the start needs nobody's help, so the walk leaves it out.
DelegationFinder::Leads DelegationFinder::walk_from_goals_of(world::ObjectId character) const {
  struct Visit {
    task::Literal literal;
    task::IntentionId intention = 0;
    std::optional<world::ObjectId> delegate;  // the last other agent on the way
  };
  const task::RelaxedGraph& graph = global_.grounding().relaxed();
  std::deque<Visit> open;
  std::vector<bool> seen(2 * std::size_t{task_.literal_count()});
  const auto visit = [&](const Visit& next) {
    const std::size_t index = (2 * std::size_t{next.literal.index()}) + (next.delegate ? 1 : 0);
    if (!seen[index] && !global_.grounding().start().holds(next.literal)) open.push_back(next);
    seen[index] = true;
  };
  for (task::IntentionId id = 0; id < task_.intentions.size(); ++id) {
    if (task_.intentions[id].character != character) continue;
    for (const task::Literal end : graph.chain_ends[id]) visit({end, id});
  }

  Leads leads;
  for (; !open.empty(); open.pop_front()) {
    const Visit here = open.front();
    for (const task::OperatorId producer : graph.producers[here.literal.index()]) {
      const task::RuleId rule = graph.rule[producer];
      if (!reachability_.can_run(rule) || !can_be_left_to_others(rule, character)) continue;
      const world::Agents& agents = task_.rules[rule].agents;
      const bool is_own = task_.rules[rule].involves(character);
      if (is_own && here.delegate) leads.try_emplace(rule, Lead{here.intention, *here.delegate});
      const auto delegate = is_own || agents.empty() ? here.delegate : std::optional(agents.front());
      for (const task::Literal need : needs_of(rule, character)) visit({need, here.intention, delegate});
    }
  }
  return leads;
}

}  // namespace agley::analysis
