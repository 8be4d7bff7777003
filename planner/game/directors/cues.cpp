#include "planner/game/directors/cues.hpp"

#include <algorithm>

namespace agley::game {
namespace {

// The values of the trigger's variables that make its action this one.
std::optional<world::Values> unify(const Trigger& trigger, const world::Symbols& symbols, const world::Tuple& action) {
  world::Values bindings(trigger.variables.size(), world::kUnbound);
  for (std::size_t index = 0; index < trigger.arguments.size(); ++index) {
    const pddl::Formula& argument = trigger.arguments[index];
    const world::Value value = action.arguments[index];
    if (argument.kind == pddl::Kind::Variable && bindings[argument.index] == world::kUnbound) {
      if (!symbols.is_of_type(value, trigger.variables[argument.index].type)) return std::nullopt;
      bindings[argument.index] = value;
    } else if (symbols.find(argument, world::view(bindings)) != value) {
      return std::nullopt;
    }
  }
  return bindings;
}

}  // namespace

Cues::Cues(const Script& script, const world::Grounding& grounding, world::ObjectId player)
    : script_(script), grounding_(grounding) {
  if (script.triggers.empty()) return;
  const world::Tuples& actions = grounding.symbols().actions;
  std::vector<std::vector<world::ActionId>> by_schema(grounding.description().actions.size());
  for (world::ActionId action = 0; action < actions.size(); ++action) {
    if (!grounding.task().rules[action].involves(player)) by_schema[actions[action].head].push_back(action);
  }
  for (std::vector<world::ActionId>& instances : by_schema) {
    std::ranges::sort(instances, [&](world::ActionId a, world::ActionId b) { return actions[a] < actions[b]; });
  }
  for (std::uint32_t index = 0; index < script.triggers.size(); ++index) {
    const Trigger& trigger = script.triggers[index];
    for (const world::ActionId action : by_schema[trigger.action]) {
      if (auto bindings = unify(trigger, grounding.symbols(), actions[action])) {
        cues_.push_back({index, action, std::move(*bindings)});
      }
    }
  }
}

std::optional<world::ActionId> Cues::next(world::StateView state, std::span<const world::ActionId> taken) {
  for (Cue& cue : cues_) {
    if (fires(cue, state) && std::ranges::find(taken, cue.action) == taken.end()) return cue.action;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> Cues::trigger_behind(world::ActionId action, world::StateView before) {
  for (Cue& cue : cues_) {
    if (cue.action == action && fires(cue, before)) return cue.trigger;
  }
  return std::nullopt;
}

bool Cues::fires(Cue& cue, world::StateView state) {
  if (!holds(grounding_.task().rules[cue.action].condition, state)) return false;
  if (!cue.when) cue.when = grounding_.compile(script_.triggers[cue.trigger].when, world::view(cue.bindings));
  return holds(*cue.when, state);
}

}  // namespace agley::game
