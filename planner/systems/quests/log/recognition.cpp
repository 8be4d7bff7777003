#include "planner/systems/quests/log/recognition.hpp"

#include <algorithm>
#include <utility>

namespace agley::quests {
namespace {

// Takes each variable's value from the object in its place. Whether the two really are alike is checked afterwards.
void bind_from(const pddl::Formula& pattern, const pddl::Formula& instance, world::Values& bindings) {
  const bool is_open = pattern.kind == pddl::Kind::Variable && pattern.index < bindings.size() &&
                       bindings[pattern.index] == world::kUnbound;
  if (is_open && instance.kind == pddl::Kind::Object) bindings[pattern.index] = instance.index;
  for (std::size_t part = 0; part < std::min(pattern.parts.size(), instance.parts.size()); ++part) {
    bind_from(pattern.parts[part], instance.parts[part], bindings);
  }
}

std::optional<Goal::Part> as_instance(const TurnTransaction& game, world::ObjectId giver, const Wish& wish,
                                      const pddl::Formula& formula) {
  const world::Symbols& symbols = game.symbols();
  const pddl::Description& description = symbols.description();
  const auto is_in = [&](const json::Group& group) { return group.includes(description, giver); };
  if (wish.giver ? !is_in(*wish.giver) : std::ranges::none_of(config_of(game.loaded()).givers, is_in))
    return std::nullopt;

  world::Values bindings{giver, game.player()};
  bindings.resize(wish.scope.size(), world::kUnbound);
  bind_from(wish.goal, formula, bindings);
  std::vector<pddl::Variable> unseen;  // those that only `when` or the text has
  for (const pddl::Variable& variable : wish.own_variables()) {
    if (bindings[variable.slot] == world::kUnbound) {
      unseen.push_back(variable);
    } else if (!symbols.is_of_type(bindings[variable.slot], variable.type)) {
      return std::nullopt;
    }
  }
  if (description.show(symbols.substitute(wish.goal, world::view(bindings)), wish.scope) != description.show(formula)) {
    return std::nullopt;
  }
  const std::vector<world::Values> legal =
      game.now().believed_by(giver).matches(unseen, wish.when.value_or(pddl::Formula{}), world::view(bindings));
  if (legal.empty()) return std::nullopt;
  return Goal::Part{formula, &wish, legal.front()};
}

bool add_instance(const TurnTransaction& game, world::ObjectId giver, const pddl::Formula& formula, Goal& goal) {
  return std::ranges::any_of(config_of(game.loaded()).templates, [&](const Wish& wish) {
    if (std::ranges::count(goal.parts, &wish, &Goal::Part::wish) > 0) return false;
    auto part = as_instance(game, giver, wish, formula);
    if (part) goal.parts.push_back(std::move(*part));
    return part.has_value();
  });
}

}  // namespace

std::optional<Goal> recognise(const TurnTransaction& game, world::ObjectId giver, const pddl::Formula& formula) {
  const OfferConfig& config = config_of(game.loaded());
  Goal goal{.formula = formula, .text = game.description().show(formula)};
  const Goals own(game.now(), config, giver, game.player(), 0);
  const auto listed = std::ranges::find(own.listed(), goal.text, &Goal::text);
  if (listed != own.listed().end()) return *listed;
  if (add_instance(game, giver, formula, goal)) return goal;

  const bool is_joined =
      formula.kind == pddl::Kind::And && formula.parts.size() > 1 && formula.parts.size() <= config.max_facts;
  const auto is_instance = [&](const pddl::Formula& part) { return add_instance(game, giver, part, goal); };
  return is_joined && std::ranges::all_of(formula.parts, is_instance) ? std::optional(goal) : std::nullopt;
}

}  // namespace agley::quests
