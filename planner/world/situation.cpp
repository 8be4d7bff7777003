#include "planner/world/situation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/world/belief_list.hpp"
#include "planner/world/belief_update.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/observation.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

Values values_of(Arguments bindings) { return {bindings.begin(), bindings.end()}; }

std::vector<Values> find_matches(const Situation& situation, Variables variables, const pddl::Formula& condition,
                                 Arguments bindings, JoinBudget& budget) {
  const auto is_misfit = [&](const pddl::Variable& variable) {
    return variable.slot < bindings.size() && bindings[variable.slot] != kUnbound &&
           !situation.symbols->is_of_type(bindings[variable.slot], variable.type);
  };
  if (std::ranges::any_of(variables, is_misfit)) return {};
  return Join(situation, budget).all(variables, condition, true, values_of(bindings));
}

void settle_minds_of(const State& state) {
  for (const State::Mind& mind : state.minds()) settle_minds_of(*mind.state);
}

}  // namespace

Situation Situation::believed_by(ObjectId character) const {
  if (character == viewpoint.owner || !keeps_beliefs()) return *this;
  const State* believed = state.believed_by(character);
  return {symbols, believed != nullptr ? *believed : state.without_minds(), {character, viewpoint.depth + 1}};
}

Situation Situation::without_beliefs() const {
  return {symbols, state.without_minds(), {viewpoint.owner, description().belief_depth}};
}

std::vector<ObjectId> Situation::observers(const Action& action) const {
  JoinBudget budget(description(), kMaxJoinSteps);
  return observers_of(*this, action, budget);
}

void Situation::settle_minds() const { settle_minds_of(state); }

std::vector<std::string> Situation::belief_facts(std::uint32_t depth) const {
  std::vector<std::string> texts;
  for (const Belief& belief : list_beliefs(*this, depth)) texts.push_back(belief_text(*symbols, belief));
  std::ranges::sort(texts);
  return texts;
}

Content Situation::content_of(const Atom& atom) const {
  const Content content = state.get(atom);
  if (content || !is_function(atom.head)) return content;
  const double unset = symbols->unset_value(index_of(atom.head));
  return std::isnan(unset) ? std::nullopt : Content(unset);
}

bool Situation::holds(const pddl::Formula& condition, Arguments bindings) const {
  JoinBudget budget(description(), kMaxJoinSteps);
  Values values = values_of(bindings);
  return Join(*this, budget).holds(condition, values);
}

double Situation::value(const pddl::Formula& number, Arguments bindings) const {
  JoinBudget budget(description(), kMaxJoinSteps);
  Values values = values_of(bindings);
  return Join(*this, budget).value(number, values);
}

std::vector<Values> Situation::matches(std::span<const pddl::Variable> variables, const pddl::Formula& condition,
                                       Arguments bindings) const {
  JoinBudget budget(description(), kMaxJoinSteps);
  return find_matches(*this, variables, condition, bindings, budget);
}

std::vector<std::string> Situation::facts(std::uint32_t belief_depth) const {
  std::vector<std::string> texts = belief_facts(belief_depth);
  for (const auto& [atom, content] : state.all()) {
    texts.push_back(is_function(atom.head) ? symbols->text(atom, *content) : symbols->text(atom));
  }
  std::ranges::sort(texts);
  return texts;
}

std::vector<Intention> Situation::intentions(std::optional<ObjectId> character) const {
  const std::array<Value, 2> pattern{character.value_or(kUnbound), kUnbound};
  std::vector<Intention> held;
  state.for_each(state.candidates(predicate_head(pddl::kIntends), pattern), [&](Arguments arguments) {
    if (fits(pattern, arguments) && !is_expression(arguments[0]) && is_expression(arguments[1])) {
      held.push_back({arguments[0], arguments[1]});
    }
    return true;
  });
  std::ranges::sort(held, [&](Intention a, Intention b) {
    return a.character != b.character ? a.character < b.character : symbols->text(a.goal) < symbols->text(b.goal);
  });
  return held;
}

bool Situation::can_run(const Action& action) const {
  return !symbols->mentions_removed(view(action.arguments)) &&
         holds(symbols->schema(action).condition, view(action.arguments));
}

double Situation::cost(const Action& action) const {
  const pddl::Schema& schema = symbols->schema(action);
  if (!schema.cost) return description().has_costs ? 0 : 1;
  const double cost = pddl::rounded(value(*schema.cost, view(action.arguments)));
  if (cost >= 0 && cost <= pddl::kLargestInteger) return cost;
  throw pddl::InputError(schema.place,
                         fmt::format("{} costs {}, but a cost must be from 0 to {}", symbols->text(action),
                                     pddl::number_text(cost), pddl::kLargestInteger));
}

std::vector<Action> Situation::applicable(pddl::SchemaId schema, Arguments given) const {
  const pddl::Schema& action = description().actions[schema];
  JoinBudget budget(description(), kMaxJoinSteps);
  budget.blame(action);
  std::vector<Action> actions;
  for (Values& arguments : find_matches(*this, action.parameters, action.condition, given, budget)) {
    actions.push_back({schema, std::move(arguments)});
  }
  return actions;
}

std::vector<Action> Situation::actions_of(ObjectId agent) const {
  std::vector<Action> actions;
  for (pddl::SchemaId schema = 0; schema < description().actions.size(); ++schema) {
    std::ranges::move(actions_of(agent, schema), std::back_inserter(actions));
  }
  return actions;
}

std::vector<Action> Situation::actions_of(ObjectId agent, pddl::SchemaId schema) const {
  const pddl::Schema& action = description().actions[schema];
  std::vector<Values> found;
  for (const pddl::Formula& term : action.agents) {
    Values given(action.parameters.size(), kUnbound);
    if (term.kind == pddl::Kind::Variable) given[term.index] = agent;
    if (symbols->find(term, view(given)) != agent) continue;
    for (Action& match : applicable(schema, view(given))) found.push_back(std::move(match.arguments));
  }
  sort_bindings(*symbols, found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  std::vector<Action> actions;
  actions.reserve(found.size());
  for (Values& arguments : found) actions.push_back({schema, std::move(arguments)});
  return actions;
}

std::vector<Assignment> Situation::asserted(const Action& action) const {
  JoinBudget budget(description(), kMaxJoinSteps);
  return effects_of(*this, symbols->schema(action).effect, action.arguments, budget).facts;
}

void Situation::apply(const pddl::Formula& effect, Arguments bindings) {
  if (may_be_mistaken() || (keeps_beliefs() && mentions_beliefs(effect))) {
    apply_publicly(*this, effect, bindings);
    return;
  }
  JoinBudget budget(description(), kMaxJoinSteps);
  Progression progression(*this, budget);
  progression.assign(effects_of(*this, effect, values_of(bindings), budget).facts);
  progression.settle();
}

void Situation::apply(const Action& action) {
  try {
    may_be_mistaken() ? apply_observed(*this, action) : apply(symbols->schema(action).effect, view(action.arguments));
  } catch (const UnsettledAxioms& error) {
    throw error.after(symbols->text(action));
  }
}

Situation Situation::after(const Action& action) const {
  Situation next = *this;
  next.apply(action);
  return next;
}

Difference difference(const Situation& before, const Situation& after, std::uint32_t belief_depth) {
  const Symbols& symbols = *after.symbols;
  Difference result;
  std::vector<Assignment> changes = before.state.changes_to(after.state);
  std::ranges::stable_partition(changes, [](const Assignment& each) { return !is_function(each.atom.head); });
  for (const auto& [atom, content] : changes) {
    if (!is_function(atom.head)) {
      (content ? result.add : result.remove).push_back(symbols.text(atom));
      continue;
    }
    const double unset = symbols.unset_value(index_of(atom.head));
    const double old = before.state.get(atom).value_or(unset);
    const double now = symbols.mentions_removed(view(atom.arguments)) ? pddl::kUndefined : content.value_or(unset);
    if (old == now) continue;
    if (!std::isnan(old)) result.remove.push_back(symbols.text(atom, old));
    if (!std::isnan(now)) result.add.push_back(symbols.text(atom, now));
  }
  const BeliefChanges beliefs = belief_changes(symbols, before.state, after.state, belief_depth);
  for (const Belief& belief : beliefs.added) result.add.push_back(belief_text(symbols, belief));
  for (const Belief& belief : beliefs.removed) result.remove.push_back(belief_text(symbols, belief));
  return result;
}

}  // namespace agley::world
