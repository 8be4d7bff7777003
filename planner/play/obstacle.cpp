#include "planner/play/obstacle.hpp"

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/saves/fit.hpp"

namespace agley::play {

std::optional<Obstacle> obstacle_to(const text::Narrator& narrator, const world::Situation& situation,
                                    const std::string& step) {
  const world::Symbols& symbols = *situation.symbols;
  const auto action = read_saved_action(symbols, step);
  if (!action || situation.can_run(*action)) return std::nullopt;

  Obstacle obstacle{symbols.text(*action), situation.unmet(*action)};
  const auto agents = symbols.agents(*action);
  std::string words =
      agents.empty() ? narrator.cannot_happen(symbols) : narrator.cannot(situation, *action, agents.front()).text;
  for (const std::string& need : obstacle.unmet) {
    try {
      const pddl::Formula condition = pddl::read_condition(symbols.description(), need);
      words += ' ' + narrator.goal(symbols, pddl::negation(condition)).text;
    } catch (const pddl::InputError&) {
      continue;  // it is listed, but not put into words
    }
  }
  obstacle.text = {std::move(words), "blocked", {{"action", obstacle.action}}};
  return obstacle;
}

}  // namespace agley::play
