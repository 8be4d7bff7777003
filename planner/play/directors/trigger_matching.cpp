#include "planner/play/directors/trigger_matching.hpp"

#include <algorithm>

namespace agley::play {

// A trigger's variable may be of a wider type than the parameter that it fills.
std::vector<world::Action> triggered_actions(const Trigger& trigger, const world::Situation& situation) {
  const world::Symbols& symbols = *situation.symbols;
  const std::vector<pddl::Variable>& parameters = situation.description().actions[trigger.action].parameters;
  std::vector<world::Action> actions;
  for (const world::Values& bindings : situation.matches(trigger.variables, trigger.condition)) {
    world::Action action{trigger.action, {}};
    for (const pddl::Formula& term : trigger.arguments) {
      action.arguments.push_back(symbols.intern(term, world::view(bindings)));
    }
    const auto fits = [&](const pddl::Variable& each) {
      return symbols.is_of_type(action.arguments[each.slot], each.type);
    };
    if (std::ranges::all_of(parameters, fits)) actions.push_back(std::move(action));
  }
  std::ranges::sort(actions, std::less{});
  return actions;
}

std::optional<world::Action> next_triggered_action(const Script& script, const world::Situation& situation,
                                                   const std::function<bool(const world::Action&)>& is_allowed) {
  for (const Trigger& trigger : script.triggers) {
    for (const world::Action& action : triggered_actions(trigger, situation)) {
      if (is_allowed(action)) return action;
    }
  }
  return std::nullopt;
}

std::optional<std::uint32_t> trigger_behind(const Script& script, const world::Situation& before,
                                            const world::Action& action) {
  for (std::uint32_t index = 0; index < script.triggers.size(); ++index) {
    const Trigger& trigger = script.triggers[index];
    if (trigger.action == action.schema && std::ranges::count(triggered_actions(trigger, before), action) > 0)
      return index;
  }
  return std::nullopt;
}

}  // namespace agley::play
