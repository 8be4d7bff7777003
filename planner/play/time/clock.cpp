#include "planner/play/time/clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "planner/pddl/clock.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/syntax.hpp"
#include "planner/play/time/common_knowledge.hpp"

namespace agley::play {
namespace {

bool is_fluent_of(const pddl::Formula& formula, pddl::FunctionId function) {
  return formula.kind == pddl::Kind::Fluent && formula.index == function;
}

bool mentions_function(const pddl::Formula& formula, pddl::FunctionId function) {
  return is_fluent_of(formula, function) || std::ranges::any_of(formula.parts, [&](const pddl::Formula& part) {
           return mentions_function(part, function);
         });
}

bool changes_function(const pddl::Formula& effect, pddl::FunctionId function) {
  using pddl::Kind;
  if (effect.kind == Kind::Increase || effect.kind == Kind::Decrease || effect.kind == Kind::Assign) {
    return is_fluent_of(effect.parts[0], function);
  }
  return std::ranges::any_of(effect.parts, [&](const pddl::Formula& part) { return changes_function(part, function); });
}

bool any_rule(const pddl::Description& description, const auto& test) {
  return std::ranges::any_of(description.actions, test) || std::ranges::any_of(description.axioms, test) ||
         std::ranges::any_of(description.definitions, test);
}

// Each system keeps its conditions in its own way, so they are looked for as text.
bool mentions_clock(const json::Value& value) {
  if (value.is(json::Kind::List)) return std::ranges::any_of(value.items(), mentions_clock);
  if (value.is(json::Kind::Object)) return std::ranges::any_of(value.members(), mentions_clock, &json::Member::value);
  std::string_view text = value.is(json::Kind::String) ? *value.string() : "";
  for (std::string_view last, token; !(token = pddl::take_token(text)).empty(); last = token) {
    std::string_view rest = text;
    if (last == "(" && pddl::same_name(token, pddl::kClock) && pddl::take_token(rest) == ")") return true;
  }
  return false;
}

}  // namespace

pddl::Formula TurnClock::fluent() const { return pddl::fluent(function.value()); }

bool TurnClock::runs_in(const world::Situation& situation) const {
  return function && (is_read || situation.state.get(world::function_head(*function), {}));
}

std::int64_t TurnClock::time(const world::Situation& situation, const Tally& tally) const {
  return runs_in(situation) ? std::llround(situation.value(fluent())) : tally.steps() + tally.ticks;
}

pddl::Formula TurnClock::setting_to(std::int64_t time) const {
  return pddl::compound(pddl::Kind::Assign, {fluent(), pddl::number_term(static_cast<double>(time))});
}

TurnClock adopt_clock(pddl::Description& description) {
  pddl::declare_clock(description);
  const std::optional<pddl::FunctionId> id = description.functions.find(pddl::kClock);
  if (!id || !description.functions[*id].parameters.empty()) return {};
  pddl::Function& function = description.functions[*id];
  const auto changes_it = [&](const pddl::Schema& rule) { return changes_function(rule.effect, *id); };
  if (!function.is_meter && any_rule(description, changes_it)) return {};
  function.is_meter = true;
  return {id};
}

void wind_clock(TurnClock& clock, pddl::Description& description, pddl::ObjectId player,
                std::span<const json::Value> files) {
  if (!clock.function) return;
  const auto in = [&](const pddl::Formula& formula) { return mentions_function(formula, *clock.function); };
  const auto in_rule = [&](const pddl::Schema& rule) {
    return in(rule.condition) || in(rule.effect) || (rule.cost && in(*rule.cost));
  };
  clock.is_read = any_rule(description, in_rule) || in(description.goal) ||
                  std::ranges::any_of(description.initial, in) || std::ranges::any_of(files, mentions_clock);
  if (!clock.is_read) return;
  add_to_steps_of(player, {}, pddl::compound(pddl::Kind::Increase, {clock.fluent(), pddl::number_term(1)}),
                  description);
  share_clock(description, clock.fluent());
}

void start_clock(const TurnClock& clock, Snapshot& start) {
  const std::string unset = "(= (clock) 0)";
  if (clock.function && !clock.is_read && !start.facts.has_value(without_value(unset))) start.facts.insert(unset);
}

void add_to_steps_of(pddl::ObjectId player, const pddl::Formula& condition, const pddl::Formula& effect,
                     pddl::Description& description) {
  for (pddl::SchemaId id = 0; id < description.actions.size(); ++id) {
    pddl::Schema& action = description.actions[id];
    pddl::Formulas roles;
    for (const pddl::Formula& agent : action.agents) {
      const bool fits = agent.kind == pddl::Kind::Variable
                            ? description.is_a(description.objects[player].type, action.parameters[agent.index].type)
                            : agent.index == player;
      if (fits) roles.push_back(pddl::equality(agent, pddl::object_term(player)));
    }
    if (roles.empty()) continue;
    pddl::Formula when = pddl::conjunction({roles.size() == 1 ? roles.front() : pddl::disjunction(roles), condition});
    if (action.effect.kind != pddl::Kind::And) action.effect = pddl::conjunction({action.effect});
    action.effect.parts.push_back(pddl::compound(pddl::Kind::When, {std::move(when), effect}));
  }
}

}  // namespace agley::play
