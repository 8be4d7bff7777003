#include "planner/analysis/why.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/analysis/delegation.hpp"
#include "planner/analysis/motive.hpp"

namespace agley::analysis {
namespace {

using Code = world::Refusal::Code;

// Whether the step can come next. If not, fills in why.
bool admit(const StoryState& state, const world::Action& action, StepAnswer& answer) {
  answer = {.action = state.symbols().text(action), .outcome = StepOutcome::CannotRun};
  if (!state.situation.can_run(action)) {
    answer.unmet = state.situation.unmet(action);
    answer.text = say("why.unmet", "{step} cannot run: it needs {unmet}.",
                      {{"step", answer.action}, {"unmet", listed(answer.unmet)}});
  } else if (state.is_in_turn(action)) {
    return true;
  } else if (state.is_players(action)) {
    answer.text = say("why.off_plan", "{step} cannot run: it is not the next step of the player's plan.",
                      {{"step", answer.action}});
  } else {
    answer.text = say("why.player_first", "{step} cannot run: the player moves first.", {{"step", answer.action}});
  }
  return false;
}

void sum_up(StepAnswer& answer) {
  std::vector<std::string> unwilling;
  for (const AgentAnswer& agent : answer.agents) {
    if (agent.is_refuted()) unwilling.push_back(agent.character);
  }
  if (!unwilling.empty()) {
    answer.outcome = StepOutcome::Unexplained;
    answer.text = say("why.unexplained", "{step} is not explained for {characters}.",
                      {{"step", answer.action}, {"characters", listed(unwilling)}});
  } else if (std::ranges::any_of(answer.agents, &AgentAnswer::too_large)) {
    answer.outcome = StepOutcome::OutOfBudget;
    answer.text =
        say("why.too_large", "No explanation of {step} was found, but the world is too large to rule one out.",
            {{"step", answer.action}});
  } else if (std::ranges::count(answer.agents, Missing::Budget, &AgentAnswer::missing) > 0) {
    answer.outcome = StepOutcome::OutOfBudget;
    answer.text = say("why.out_of_budget", "The budget ended before {step} was decided.", {{"step", answer.action}});
  } else {
    answer.outcome = StepOutcome::Explained;
    answer.text = say("why.explained", "{step} is explained.", {{"step", answer.action}});
  }
}

}  // namespace

StoryState after_steps(StoryState state, std::span<const std::string> steps) {
  if (steps.size() > kMostStepsBefore) {
    throw world::Refusal(Code::TooLarge, "/before", fmt::format("at most {} steps may come before", kMostStepsBefore));
  }
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto where = [&] { return fmt::format("/before/{}", index); };
    const pddl::Call call =
        read_or_refuse(Code::ActionInvalid, where, [&] { return pddl::read_call(state.description(), steps[index]); });
    StepAnswer refusal;
    const world::Action action = state.symbols().action(call);
    if (!admit(state, action, refusal)) {
      refusal.text.text.pop_back();  // an error's message has no full stop
      throw world::Refusal(Code::ActionInvalid, where(), refusal.text.text, refusal.unmet);
    }
    state.take(action);
  }
  return state;
}

StepAnswer why(const StoryState& state, const std::string& step, BudgetPool& pool) {
  const pddl::Call call = read_or_refuse(
      Code::BadRequest, [] { return "/step"; }, [&] { return pddl::read_call(state.description(), step); });
  StepAnswer refusal;
  const world::Action action = state.symbols().action(call);
  if (!admit(state, action, refusal)) return refusal;
  StepAnswer answer = why(state, action, pool);
  for (AgentAnswer& agent : answer.agents) suggest_delegation(state, action, agent, pool);
  return answer;
}

StepAnswer why(const StoryState& state, const world::Action& action, BudgetPool& pool) {
  StepAnswer answer{.action = state.symbols().text(action), .outcome = StepOutcome::Explained};
  if (state.is_players(action)) {
    answer.text = say("why.player", "{step} is the player's, so it needs no reason.", {{"step", answer.action}});
  } else if (state.symbols().agents(action).empty()) {
    answer.text = say("why.happening", "{step} has no agents, so it needs no reason.", {{"step", answer.action}});
  } else {
    answer.agents = motives_for(state, action, pool);
    sum_up(answer);
  }
  return answer;
}

}  // namespace agley::analysis
