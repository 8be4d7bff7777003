#include "planner/task/grounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <ranges>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/task/compiler.hpp"
#include "planner/task/intervals.hpp"
#include "planner/task/reachability.hpp"
#include "planner/world/derivation.hpp"
#include "planner/world/limits.hpp"

namespace agley::task {
namespace {

using world::view;

bool is_about_a_goal(world::Arguments fact) {
  return fact.size() >= 2 && !world::is_expression(fact[0]) && world::is_expression(fact[1]);
}

// A search reads the agents' intentions, and links an order to what it asks for, whether or not a rule asserts those.
void add_motive_facts(const world::Situation& situation, std::span<const world::Action> actions,
                      world::TupleIndex& atoms) {
  const world::Symbols& symbols = *situation.symbols;
  std::set<ObjectId> agents;
  for (const world::Action& action : actions) {
    for (const pddl::Formula& term : symbols.schema(action).agents)
      agents.insert(symbols.find(term, view(action.arguments)));
  }
  for (const ObjectId agent : agents) {
    for (const world::Intention intention : situation.intentions(agent)) {
      atoms.insert(intention.atom().head, view(intention.atom().arguments));
    }
  }
  const world::TupleIndex::Candidates orders = atoms.candidates(world::predicate_head(pddl::kDelegated), {});
  for (world::TupleId order = orders.first; order != world::kNoTuple; order = atoms.next(order, orders)) {
    if (!is_about_a_goal(atoms.arguments(order))) continue;
    const pddl::Formula& asked = pddl::atom_in(symbols.expression(atoms.arguments(order)[1]));
    if (asked.kind != pddl::Kind::Atom || symbols.is_static_predicate(asked.index)) continue;
    const world::Atom fact = symbols.atom(asked);
    atoms.insert(fact.head, view(fact.arguments));
  }
}

// Those whom the given actions are about, and then anyone whom the axioms that those set off are about.
std::optional<Reachable> reachable_without_bystanders(const world::Situation& situation, const GroundingScope& scope,
                                                      const world::Deadline& deadline) {
  Reachable given{.actions = scope.given};
  for (std::vector<ObjectId> participants = choose_believers(situation, scope, given);;) {
    std::optional<Reachable> reachable = find_reachable(situation, scope, deadline, &participants);
    if (!reachable) return reachable;
    std::vector<ObjectId> more;
    std::ranges::set_union(participants, choose_believers(situation, scope, *reachable), std::back_inserter(more));
    if (more.size() == participants.size()) return reachable;
    participants = std::move(more);
  }
}

}  // namespace

std::optional<Grounding> Grounding::of(const world::Situation& situation, const GroundingScope& scope,
                                       const world::Deadline& deadline) {
  std::optional<Reachable> reachable = scope.leaves_out_bystanders && needs_beliefs(situation, scope)
                                           ? reachable_without_bystanders(situation, scope, deadline)
                                           : find_reachable(situation, scope, deadline);
  if (!reachable) return std::nullopt;
  world::JoinBudget effort(situation.description(), world::kMaxSettlingSteps, &deadline);
  return within_limits([&] { return Grounding(situation, scope, *reachable, effort); });
}

Grounding Grounding::of_steps(const world::Situation& situation, std::vector<world::Action> steps,
                              std::vector<const pddl::Formula*> queries) {
  std::optional<Grounding> grounding = of(situation, {.given = std::move(steps), .queries = std::move(queries)});
  if (grounding) return std::move(*grounding);
  throw world::Refusal(
      world::Refusal::Code::TooLarge, "/world",
      fmt::format("these steps may set off more than the limit of {} axioms, or {} literals in them; give the axioms' "
                  "variables conditions that tie them together",
                  kMaxGroundRules, kMaxGroundLiterals));
}

Grounding::Grounding(world::Situation situation, const GroundingScope& scope, Reachable& reachable,
                     world::JoinBudget& effort)
    : situation_(std::move(situation)) {
  if (needs_beliefs(situation_, scope)) belief_facts_.characters = choose_believers(situation_, scope, reachable);
  actions_ = std::move(reachable.actions);
  atoms_ = std::move(reachable.atoms);
  std::ranges::sort(actions_, std::less<>());
  std::ranges::sort(reachable.axioms, std::less<>());
  add_motive_facts(situation_, actions_, atoms_);
  if (scope.explains) add_held_intentions();
  add_belief_atoms();
  // Only compiling tells which beliefs are facts, and the facts are numbered before it.
  do {
    build_task(scope, reachable.axioms, effort);
  } while (add_belief_atoms());
  task_.index_rules();
  if (task_.beliefs) finish_beliefs(scope);
  relaxed_ = RelaxedGraph(task_);
}

void Grounding::build_task(const GroundingScope& scope, const std::vector<world::Action>& axioms,
                           world::JoinBudget& effort) {
  task_ = {};
  axioms_.clear();
  if (!belief_facts_.characters.empty() || situation_.description().utilities) {
    task_.beliefs = std::make_shared<Beliefs>();
    task_.beliefs->characters = belief_facts_.characters;
    task_.beliefs->follows_sabre = situation_.description().utilities.has_value();
  }
  number_facts();
  number_belief_facts();
  Compiler compiler(situation_, atoms_, facts_, first_movement(), belief_facts_, effort);
  compiler.enter_beliefs_in(belief_facts_);
  task_.rules.reserve(actions_.size() + axioms.size());
  add_actions(compiler);
  add_axioms(axioms, compiler);
  add_derived_facts(compiler);
  add_intentions(compiler);
  if (!task_.beliefs) return;
  const std::optional<ObjectId>& owner = situation_.viewpoint.owner;
  if (!scope.explains) task_.beliefs->searched_mind = owner ? task_.beliefs->mind_of(*owner) : kNoMind;
  add_sights(compiler);
  for (const pddl::Formula* condition : conditions_of(scope)) compiler.enter_beliefs_of(*condition);
}

double Grounding::unset_value(FactId fact) const {
  if (!task_.is_movement(fact)) return 0;
  const Fluent& bounds = task_.fluents[task_.fluent_of(fact)];
  return std::clamp(0.0, bounds.minimum, bounds.maximum);
}

void Grounding::number_facts() {
  facts_.resize(atoms_.size());
  tuples_.clear();
  tuples_.reserve(atoms_.size());
  for (const bool integers : {false, true}) {
    for (world::TupleId tuple = 0; tuple < atoms_.size(); ++tuple) {
      if (world::is_function(atoms_.head(tuple)) != integers) continue;
      facts_[tuple] = task_.fact_count++;
      tuples_.push_back(tuple);
      if (!integers) continue;
      const pddl::Function& function = situation_.description().functions[world::index_of(atom(facts_[tuple]).head)];
      task_.fluents.push_back({function.minimum, function.maximum, function.is_integer, facts_[tuple]});
    }
  }
  start_ = task_.empty_state();
  for (FactId fact = 0; fact < task_.fact_count; ++fact) {
    const world::Content content = situation_.state.get(atoms_.head(tuples_[fact]), atoms_.arguments(tuples_[fact]));
    if (content || task_.is_movement(fact)) task_.set_value(fact, content.value_or(unset_value(fact)), start_);
  }
}

void Grounding::add_actions(Compiler& compiler) {
  for (const world::Action& action : actions_) {
    Rule& rule = task_.rules.emplace_back(compiler.rule(symbols().schema(action), view(action.arguments)));
    rule.agents = symbols().agents(action);
    const std::optional<pddl::Formula>& written = symbols().schema(action).cost;
    if (rule.condition.is_never()) continue;
    Quantity cost = written ? compiler.quantity(*written, view(action.arguments)) : Quantity{};
    if (cost.kind == Quantity::Kind::Constant) {
      rule.least_cost = situation_.cost(action);
    } else {
      rule.least_cost = pddl::rounded(std::clamp<double>(least_value(cost, task_.fluents), 0, pddl::kLargestInteger));
      rule.varying_cost = std::make_shared<const Quantity>(std::move(cost));
    }
  }
  task_.first_axiom = static_cast<RuleId>(task_.rules.size());
}

void Grounding::add_axioms(const std::vector<world::Action>& instances, Compiler& compiler) {
  for (const world::Action& instance : instances) {
    const world::LiftedRule& lifted = symbols().rules().rules()[instance.schema];
    const pddl::Schema* axiom = lifted.schema;
    compiler.set_use_of_reads(is_perception(lifted) ? BeliefFact::Use::Perception : BeliefFact::Use::Read);
    Rule rule = compiler.rule(*axiom, view(instance.arguments));
    if (rule.condition.is_never() || rule.effects.empty()) continue;
    task_.rules.push_back(std::move(rule));
    axioms_.push_back(axiom);
  }
  compiler.set_use_of_reads(BeliefFact::Use::Read);
  task_.first_derived = static_cast<RuleId>(task_.rules.size());
}

void Grounding::add_derived_fact(FactId fact, Compiler& compiler) {
  const world::Atom derived = atom(fact);
  Choice any;
  Rule rule{.effects = {{.literals = {Literal(fact, true)}}, {.literals = {Literal(fact, false)}}}};
  for (const world::Occurrence* write : symbols().rules().writers(derived.head)) {
    if (write->rule->kind != world::LiftedRule::Kind::Definition) continue;
    const std::optional<world::Values> bindings = trigger(symbols(), *write, view(derived.arguments));
    if (!bindings) continue;
    offer(any, compiler.condition(write->rule->schema->condition, view(*bindings)));
    require(rule.effects[1].when, compiler.condition(write->rule->schema->condition, view(*bindings), false));
  }
  require(rule.effects[0].when, std::move(any));
  task_.rules.push_back(std::move(rule));
}

void Grounding::add_derived_facts(Compiler& compiler) {
  for (const world::PredicateGroup& group : symbols().rules().strata()) {
    const auto first = static_cast<RuleId>(task_.rules.size());
    for (const pddl::PredicateId predicate : group.predicates) {
      for (const FactId fact : facts_of(predicate)) add_derived_fact(fact, compiler);
    }
    if (task_.rules.size() > first)
      task_.strata.push_back({first, static_cast<RuleId>(task_.rules.size()), group.recursive});
  }
}

void Grounding::add_intentions(Compiler& compiler) {
  for (const FactId fact : facts_of(pddl::kIntends)) {
    const world::Arguments arguments = atoms_.arguments(tuples_[fact]);
    if (arguments.size() != 2 || !is_about_a_goal(arguments)) continue;
    const pddl::Formula& goal = symbols().expression(arguments[1]);
    const auto believed = belief_facts_.entries.find({tuples_[fact], {arguments[0]}});
    const FactId held = believed != belief_facts_.entries.end() ? believed->second.fact.value_or(fact) : fact;
    task_.intentions.push_back(
        {arguments[0], Literal(held, true), compiler.condition(goal, {}), compiler.condition(goal, {}, false)});
  }
  for (const FactId fact : facts_of(pddl::kDelegated)) {
    const world::Arguments arguments = atoms_.arguments(tuples_[fact]);
    if (!is_about_a_goal(arguments)) continue;
    Delegation& delegation = task_.delegations.emplace_back(Delegation{arguments[0], Literal(fact, true)});
    if (symbols().is_of_type(arguments[1], pddl::kExpressionType)) {
      delegation.literal = compiler.condition(symbols().expression(arguments[1]), {}).literals;
    }
    if (const auto own = find(world::Intention{arguments[0], arguments[1]})) delegation.intentions.push_back(*own);
  }
}

// In the order of their arguments.
std::vector<FactId> Grounding::facts_of(pddl::PredicateId predicate) const {
  const world::TupleIndex::Candidates among = atoms_.candidates(world::predicate_head(predicate), {});
  std::vector<FactId> facts;
  facts.reserve(among.count);
  for (world::TupleId tuple = among.first; tuple != world::kNoTuple; tuple = atoms_.next(tuple, among)) {
    facts.push_back(facts_[tuple]);
  }
  std::ranges::sort(facts, [&](FactId a, FactId b) {
    return std::ranges::lexicographical_compare(atoms_.arguments(tuples_[a]), atoms_.arguments(tuples_[b]));
  });
  return facts;
}

Condition Grounding::compile(const pddl::Formula& condition, world::Arguments bindings, bool truth) const {
  world::JoinBudget effort(situation_.description(), world::kMaxJoinSteps);
  return Compiler(situation_, atoms_, facts_, first_movement(), belief_facts_, effort)
      .condition(condition, bindings, truth);
}

Quantity Grounding::compile_number(const pddl::Formula& number, world::Arguments bindings) const {
  world::JoinBudget effort(situation_.description(), world::kMaxJoinSteps);
  return Compiler(situation_, atoms_, facts_, first_movement(), belief_facts_, effort).quantity(number, bindings);
}

std::optional<ActionId> Grounding::find(const world::Action& action) const {
  const auto found = std::ranges::lower_bound(actions_, action, std::less<>());
  if (found == actions_.end() || *found != action) return std::nullopt;
  return static_cast<ActionId>(found - actions_.begin());
}

std::vector<ActionId> Grounding::find_all(std::span<const world::Action> actions) const {
  std::vector<ActionId> ids;
  ids.reserve(actions.size());
  for (const world::Action& action : actions) ids.push_back(find(action).value());
  return ids;
}

std::optional<IntentionId> Grounding::find(world::Intention intention) const {
  const auto ids = std::views::iota(IntentionId{0}, static_cast<IntentionId>(task_.intentions.size()));
  const auto found = std::ranges::lower_bound(ids, intention, {}, [&](IntentionId id) { return this->intention(id); });
  return found != ids.end() && this->intention(*found) == intention ? std::optional(*found) : std::nullopt;
}

std::vector<world::Action> Grounding::actions(std::span<const ActionId> actions) const {
  std::vector<world::Action> lifted;
  lifted.reserve(actions.size());
  for (const ActionId action : actions) lifted.push_back(actions_[action]);
  return lifted;
}

world::Intention Grounding::intention(IntentionId intention) const {
  const world::Arguments arguments = atoms_.arguments(subject_of(task_.intentions[intention].held.fact()));
  return {arguments[0], arguments[1]};
}

world::Atom Grounding::atom(FactId fact) const { return atoms_.atom(subject_of(fact)); }

std::string Grounding::text(Literal literal) const {
  std::string fact = symbols().text(atom(literal.fact()));
  if (!literal.positive() && !task_.is_movement(literal.fact())) fact = "(not " + fact + ")";
  for (const world::Value believer : std::views::reverse(believers_of(literal.fact())))
    fact = fmt::format("(believes {} {})", symbols().text(believer), fact);
  return fact;
}

pddl::Formula Grounding::formula(FactId fact, double value, pddl::Kind relation) const {
  pddl::Formula result = symbols().formula(atom(fact));
  if (task_.is_movement(fact)) {
    result = pddl::compound(relation, {result, pddl::number_term(value)});
  } else if (value == 0) {
    result = pddl::negation(std::move(result));
  }
  for (const world::Value believer : std::views::reverse(believers_of(fact)))
    result = pddl::belief(pddl::object_term(believer), std::move(result));
  return result;
}

world::Situation Grounding::follow(world::Situation before, StateView from, StateView to) const {
  std::vector<world::Assignment> changes;
  for (std::uint32_t word = 0; word < task_.fact_words(); ++word) {
    for (Word gained = to.words()[word] & ~from.words()[word]; gained != 0; gained &= gained - 1) {
      const Literal literal = Literal::from_index((word * kWordBits) + std::countr_zero(gained));
      if (believers_of(literal.fact()).empty())
        changes.push_back({atom(literal.fact()), literal.positive() ? world::kTrue : std::nullopt});
    }
  }
  for (FluentId fluent = 0; fluent < task_.fluents.size(); ++fluent) {
    if (from.value(fluent) != to.value(fluent) && believers_of(task_.fluents[fluent].movement).empty())
      changes.push_back({atom(task_.fluents[fluent].movement), to.value(fluent)});
  }
  before.state.assign(changes);
  return before;
}

world::UnsettledAxioms Grounding::never_settles(std::span<const RuleId> axioms, std::optional<ActionId> step) const {
  std::set<const pddl::Schema*> schemas;
  for (const RuleId axiom : axioms) schemas.insert(axioms_[axiom - task_.first_axiom]);
  const Effect& effect = task_.rules[axioms.front()].effects.front();
  const FactId fact =
      effect.literals.empty() ? task_.fluents[effect.updates.front().fluent].movement : effect.literals.front().fact();
  const world::UnsettledAxioms error(schemas, symbols().text(atom(fact)));
  return step ? error.after(symbols().text(action(*step))) : error;
}

}  // namespace agley::task
