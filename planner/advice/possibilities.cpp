#include "planner/advice/possibilities.hpp"

#include <algorithm>

namespace agley::advice {

using world::ActionId;

Possibilities::Possibilities(const Moment& moment)
    : moment_(moment), reach_(moment.grounding(), moment.situation.state), willing_(grounding().task().first_axiom) {
  const world::Task& task = grounding().task();
  for (ActionId action = 0; action < task.first_axiom; ++action) {
    if (!moment.is_players(action) || std::ranges::count(moment.plan, action) > 0) reach_.allow(action);
  }
  const world::RelaxedGraph& graph = grounding().relaxed();
  for (world::IntentionId id = 0; id < task.intentions.size(); ++id) {
    const world::Intention& intention = task.intentions[id];
    if (!reach_.reached(intention.held) || !reach_.reached(graph.unmet_nodes[id])) continue;
    if (!reach_.reached(graph.goal_nodes[id])) continue;
    for (const ActionId action : grounding().motives()[id]) {
      if (!could_want(action, intention.character)) willing_[action].push_back(intention.character);
    }
  }
}

bool Possibilities::can_hold(const world::Condition& condition) const {
  const auto is_reached = [&](world::Literal literal) { return reach_.reached(literal); };
  const auto has_option = [&](const world::Choice& choice) {
    return choice.met || std::ranges::any_of(choice.options, [&](const auto& option) { return can_hold(option); });
  };
  const auto can_pass = [&](const world::Comparison& comparison) {
    return holds(comparison, moment_.situation.state) || std::ranges::any_of(comparison.helped_by, is_reached);
  };
  return std::ranges::all_of(condition.literals, is_reached) && std::ranges::all_of(condition.choices, has_option) &&
         std::ranges::all_of(condition.comparisons, can_pass);
}

bool Possibilities::is_unplanned(const pddl::Schema& rule, const world::Values& values) const {
  const auto is_player = [&](const pddl::Formula& agent) {
    return (agent.kind == pddl::Kind::Variable ? values[agent.index] : agent.index) == moment_.settings.player;
  };
  const auto fits = [&](ActionId step) {
    const world::Tuple& call = grounding().symbols().actions[step];
    return &grounding().description().actions[call.head] == &rule &&
           std::ranges::all_of(rule.parameters, [&](const pddl::Variable& parameter) {
             const world::Value value = values[parameter.slot];
             return value == world::kUnbound || value == call.arguments[parameter.slot];
           });
  };
  return moment_.has_player && std::ranges::any_of(rule.agents, is_player) && std::ranges::none_of(moment_.plan, fits);
}

bool Possibilities::could_want(ActionId action, world::ObjectId agent) const {
  return std::ranges::find(willing_[action], agent) != willing_[action].end();
}

std::vector<search::PricedAction> Possibilities::priced_by_motive() const {
  std::vector<search::PricedAction> prices;
  for (ActionId action = 0; action < willing_.size(); ++action) {
    if (!can_run(action)) continue;
    const std::size_t unwilling =
        moment_.is_players(action) ? 0 : moment_.rule(action).agents.size() - willing_[action].size();
    prices.push_back({action, 1 + (kPriceOfNoMotive * static_cast<std::int32_t>(unwilling))});
  }
  return prices;
}

}  // namespace agley::advice
