#include "planner/play/directors/foreseen_triggers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/directors/trigger_matching.hpp"
#include "planner/play/time/clock.hpp"
#include "planner/play/time/common_knowledge.hpp"
#include "planner/story/causality.hpp"
#include "planner/world/belief_update.hpp"

namespace agley::play {
namespace {

// No author can write these names, so none can clash with them.
pddl::FunctionId add_hidden_function(pddl::Description& description, std::string_view name,
                                     std::vector<pddl::Variable> parameters = {}) {
  return description.functions.add({fmt::format("foreseen {}", name), std::move(parameters), 0});
}

// The trigger's action as a rule over the trigger's variables.
pddl::Schema rule_of(const Trigger& trigger, const pddl::Description& description) {
  const pddl::Schema& action = description.actions[trigger.action];
  pddl::Schema rule{.name = trigger.name, .parameters = trigger.variables, .place = action.place};
  std::vector<std::uint32_t> slots(trigger.scope, 0);
  for (std::uint32_t slot = 0; slot < rule.parameters.size(); ++slot) {
    slots[std::exchange(rule.parameters[slot].slot, slot)] = slot;
  }
  pddl::Formulas arguments;
  for (const pddl::Variable& parameter : action.parameters) {
    const pddl::Formula& term =
        arguments.emplace_back(pddl::rename_slots(trigger.arguments[parameter.slot], slots, rule.parameters.size()));
    if (term.kind == pddl::Kind::Variable && description.is_a(parameter.type, rule.parameters[term.index].type)) {
      rule.parameters[term.index].type = parameter.type;
    }
  }
  rule.condition = pddl::conjunction({pddl::rename_slots(trigger.condition, slots, rule.parameters.size())});
  rule.effect = pddl::conjunction({pddl::rescope(action.effect, arguments, rule.parameters.size()),
                                   as_observed(description, action, arguments, rule.parameters.size())});
  for (const pddl::Formula& agent : action.agents) rule.agents.push_back(pddl::substitute(agent, arguments));
  return rule;
}

// Steps in the real situation, each followed by what the triggers then do.
class TriggeredReplay {
 public:
  explicit TriggeredReplay(const DirectorInput& input)
      : input_(input), party_(input.settings.party()), now_(input.situation) {}

  bool is_thwarted() const { return now_.holds(input_.goal); }
  bool can_take(const world::Action& step) const { return !is_thwarted() && now_.can_run(step); }

  void take(story::Step step, bool with_triggers = true) {
    if (party_.takes(*now_.symbols, step.action)) taken_.emplace();
    apply(std::move(step));
    const auto is_others = [&](const world::Action& action) { return !party_.takes(*now_.symbols, action); };
    while (with_triggers && taken_ && !is_thwarted()) {
      const auto action = next_step_beside_planner(input_.script, now_, *taken_, is_others);
      if (!action) return;
      taken_->add(input_.script, now_, *action);
      apply({.action = *action});
    }
  }

  // What would come next, without changing the story.
  std::vector<world::Action> imagine(std::span<const world::Action> continuation) const {
    TriggeredReplay copy = *this;
    for (const world::Action& step : continuation) {
      if (copy.now_.can_run(step)) copy.take({.action = step});
    }
    std::vector<world::Action> actions;
    for (const story::Step& step : std::span(copy.steps).subspan(steps.size())) actions.push_back(step.action);
    return actions;
  }

  std::vector<story::Step> steps;

 private:
  void apply(story::Step step) {
    try {
      now_.apply(steps.emplace_back(std::move(step)).action);
    } catch (const world::UnsettledAxioms& error) {
      throw error.refusal();
    }
  }

  const DirectorInput& input_;
  world::Party party_;
  world::Situation now_;
  std::optional<TurnsTaken> taken_;  // none before the player's first step
};

}  // namespace

// The count is 0 in a real situation, 1 until the player's first step, and then one more for each.
void add_trigger_axioms(Script& script, pddl::Description& description, pddl::ObjectId player) {
  using pddl::compound;
  using pddl::Kind;
  if (std::ranges::none_of(script.triggers, &Trigger::always)) return;
  script.foreseen_turns = add_hidden_function(description, "turns");
  const pddl::Formula turns = pddl::fluent(*script.foreseen_turns);
  const pddl::FunctionId last_step = add_hidden_function(description, "step", {{"?who"}});
  for (const Trigger& trigger : script.triggers) {
    if (!trigger.always) continue;
    pddl::Schema axiom = rule_of(trigger, description);
    std::vector<pddl::Formula>& needs = axiom.condition.parts;
    needs.insert(needs.begin(), compound(Kind::Greater, {turns, pddl::number_term(1)}));
    pddl::Formulas stamps;
    for (const pddl::Formula& agent : std::exchange(axiom.agents, {})) {
      needs.push_back(pddl::negation(pddl::equality(agent, pddl::object_term(player))));
      stamps.push_back(pddl::fluent(last_step, {agent}));
    }
    if (stamps.empty()) {
      stamps.push_back(pddl::fluent(add_hidden_function(description, std::to_string(description.axioms.size()))));
    }
    for (const pddl::Formula& stamp : stamps) {
      needs.push_back(compound(Kind::Less, {stamp, turns}));
      axiom.effect.parts.push_back(compound(Kind::Assign, {stamp, turns}));
    }
    description.axioms.push_back(std::move(axiom));
  }
  add_to_steps_of(player, compound(Kind::Greater, {turns, pddl::number_term(0)}),
                  compound(Kind::Increase, {turns, pddl::number_term(1)}), description);
}

world::Situation foreseeing(const Script& script, world::Situation situation) {
  if (!script.foreseen_turns) return situation;
  // The count starts in the true state alone, so nobody imagines a trigger. They learn of its step as of any other.
  if (situation.may_be_mistaken()) world::separate_minds(situation);
  situation.state.assign(std::vector<world::Assignment>{{{world::function_head(*script.foreseen_turns), {}}, 1}});
  return situation;
}

std::size_t steps_that_run(world::Situation situation, std::span<const world::Action> plan) {
  std::size_t count = 0;
  try {
    while (count < plan.size() && situation.can_run(plan[count])) situation.apply(plan[count++]);
  } catch (const world::UnsettledAxioms& error) {
    throw error.refusal();
  }
  return count;
}

void TurnsTaken::add(const Script& script, const world::Situation& before, const world::Action& step) {
  const world::Agents agents = before.symbols->agents(step);
  characters.insert(agents.begin(), agents.end());
  if (!agents.empty()) return;
  for (const Trigger& trigger : script.triggers) {
    if (!trigger.always || trigger.action != step.schema || triggers.contains(trigger.name)) continue;
    if (std::ranges::count(triggered_actions(trigger, before), step) == 0) continue;
    triggers.insert(trigger.name);
    return;
  }
}

std::optional<world::Action> next_step_beside_planner(const Script& script, const world::Situation& situation,
                                                      const TurnsTaken& taken,
                                                      const std::function<bool(const world::Action&)>& is_allowed) {
  const auto has_had_one = [&](world::ObjectId agent) { return taken.characters.contains(agent); };
  for (const Trigger& trigger : script.triggers) {
    if (!trigger.always || taken.triggers.contains(trigger.name)) continue;
    for (const world::Action& action : triggered_actions(trigger, situation)) {
      if (std::ranges::none_of(situation.symbols->agents(action), has_had_one) && is_allowed(action)) return action;
    }
  }
  return std::nullopt;
}

story::ThwartResult thwart_beside_triggers(const DirectorInput& input, std::span<const world::Action> plan,
                                           search::Budget& budget) {
  const world::Situation foreseen = foreseeing(input.script, input.situation);
  const std::span<const world::Action> possible = plan.first(steps_that_run(foreseen, plan));
  story::ThwartResult result = story::thwart(foreseen, input.settings, possible, input.goal, budget);
  const story::Story planned = std::exchange(result.story, {});

  TriggeredReplay replay(input);
  const auto add_intended = [&](std::size_t after) {
    for (const story::IntendedWorld& world : planned.intended) {
      if (world.after != after) continue;
      story::IntendedWorld& kept = result.story.intended.emplace_back(world);
      kept.after = static_cast<std::uint32_t>(replay.steps.size());
      if (world.believers.empty()) kept.steps = replay.imagine(world.steps);
    }
  };
  add_intended(0);
  std::uint32_t executed = 0;
  for (std::size_t index = 0; index < planned.steps.size() && replay.can_take(planned.steps[index].action); ++index) {
    story::Step step = planned.steps[index];
    step.depends_on.clear();
    executed += step.by_player ? 1 : 0;
    replay.take(std::move(step), result.thwarted || executed < plan.size());
    add_intended(index + 1);
  }

  const bool is_spoiled = executed < plan.size() && !replay.can_take(plan[executed]);
  result.thwarted = replay.is_thwarted() || (is_spoiled && input.settings.direction.thwart == story::Thwart::Plan);
  result.proven = result.proven && possible.size() == plan.size() && !input.situation.may_be_mistaken();
  result.story.steps = std::move(replay.steps);
  result.rank.plan_executed = executed;
  result.rank.length = static_cast<std::uint32_t>(result.story.steps.size());
  story::complete_story(input.situation, &input.settings, plan, input.goal, result.story);
  return result;
}

}  // namespace agley::play
