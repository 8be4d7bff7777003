#include "planner/advice/moment.hpp"

#include <utility>

#include "planner/story/thwart.hpp"

namespace agley::advice {

bool Moment::is_in_turn(world::ActionId action) const {
  if (is_players(action)) return !plan.empty() && plan.front() == action;
  return !has_player || settings.direction.first == story::First::Any;
}

bool Moment::is_open(world::IntentionId intention) const {
  const world::Intention& entry = grounding().task().intentions[intention];
  return situation.state.holds(entry.held) && !holds(entry.goal, situation.state);
}

void Moment::take(world::ActionId action, world::Trace* trace) {
  try {
    world::Stepper(grounding().task()).apply(rule(action), situation.state, trace);
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::BadRequest, "/world", grounding().never_settles(error.axiom));
  }
  if (!is_players(action) || !is_in_turn(action)) return;
  plan.erase(plan.begin());
  settings.direction.first = story::First::Any;
}

pddl::Description Moment::description_from_here() const {
  const world::Symbols& symbols = grounding().symbols();
  pddl::Description description = grounding().description();
  description.initial.clear();
  const auto set = [&](const world::Tuple& fluent, std::int32_t value) {
    description.initial.push_back(
        {.kind = pddl::Kind::Equal,
         .parts = {symbols.formula(pddl::Kind::Fluent, fluent), {.kind = pddl::Kind::Number, .number = value}}});
  };
  for (const world::Tuple& fact : symbols.static_facts) {
    description.initial.push_back(symbols.formula(pddl::Kind::Atom, fact));
  }
  for (world::FactId fact = 0; fact < symbols.possible_facts; ++fact) {
    if (!situation.state.holds({fact, true}) || description.predicates[symbols.facts[fact].head].derived) continue;
    description.initial.push_back(symbols.formula(pddl::Kind::Atom, symbols.facts[fact]));
  }
  for (const auto& [fluent, value] : symbols.static_values) set(fluent, value);
  for (world::FluentId fluent = 0; fluent < symbols.fluents.size(); ++fluent) {
    set(symbols.fluents[fluent], situation.state.value(fluent));
  }
  return description;
}

Moment Moment::in_world(pddl::Description description, const world::Deadline& deadline) const {
  const std::vector<std::string> steps = action_texts(grounding(), plan);
  Moment other{.settings = settings, .has_player = has_player};
  other.situation = world::read_or_refuse(
      world::Refusal::Code::TooLarge, [] { return "/world"; },
      [&] { return world::World(std::move(description), deadline).situate({}, deadline, steps); });
  for (const std::string& step : steps) {
    const std::optional<world::ActionId> action =
        other.grounding().find_action(pddl::read_call(other.grounding().description(), step));
    if (!action) break;
    other.plan.push_back(*action);
  }
  return other;
}

Moment first_moment(const world::Situation& situation, story::Settings settings, std::span<const std::string> plan) {
  Moment moment{situation, std::move(settings), !plan.empty()};
  if (moment.has_player) moment.plan = story::read_player_plan(situation, moment.settings, plan);
  return moment;
}

std::vector<std::string> action_texts(const world::Grounding& grounding, std::span<const world::ActionId> actions) {
  std::vector<std::string> texts;
  texts.reserve(actions.size());
  for (const world::ActionId action : actions) texts.push_back(grounding.action_text(action));
  return texts;
}

}  // namespace agley::advice
