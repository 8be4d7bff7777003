#include <fmt/format.h>

#include "planner/story/thwart.hpp"

namespace agley::story {

std::vector<world::Action> read_player_plan(const world::Situation& situation, const StorySettings& settings,
                                            std::span<const std::string> steps,
                                            const std::function<world::Situation(const world::Action&)>& take) {
  using Code = world::Refusal::Code;
  if (steps.empty()) throw world::Refusal(Code::PlanInvalid, "/plan", "the plan has no steps");
  if (steps.size() > settings.max_plan_steps) {
    throw world::Refusal(
        Code::PlanInvalid, "/plan",
        fmt::format("the plan has {} steps, and this world allows {}", steps.size(), settings.max_plan_steps));
  }
  const world::Symbols& symbols = *situation.symbols;
  const world::Party party = settings.party();
  world::Situation now = situation;
  std::vector<world::Action> plan;
  plan.reserve(steps.size());
  for (const std::string& text : steps) {
    const auto where = [&] { return fmt::format("/plan/{}", plan.size()); };
    world::Action action = symbols.action(
        read_or_refuse(Code::PlanInvalid, where, [&] { return pddl::read_call(symbols.description(), text); }));
    if (!party.takes(symbols, action)) {
      std::vector<std::string> names;
      for (const world::ObjectId player : party.members) names.push_back(symbols.text(player));
      throw world::Refusal(Code::PlanInvalid, where(),
                           fmt::format("{} is not a step of {} player, {}", symbols.text(action),
                                       names.size() == 1 ? "the" : "a", fmt::join(names, " or ")));
    }
    if (!now.can_run(action)) {
      std::vector<std::string> unmet = now.unmet(action);
      const std::string message =
          fmt::format("{} cannot run: it needs {}", symbols.text(action), fmt::join(unmet, " and "));
      throw world::Refusal(Code::PlanInvalid, where(), message, std::move(unmet));
    }
    try {
      now = take ? take(action) : now.after(action);
    } catch (const world::UnsettledAxioms& error) {
      throw error.refusal(Code::PlanInvalid, where());
    }
    plan.push_back(std::move(action));
  }
  return plan;
}

}  // namespace agley::story
