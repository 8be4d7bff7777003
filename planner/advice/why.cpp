#include "planner/advice/why.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/advice/motive.hpp"

namespace agley::advice {
namespace {

using Code = world::Refusal::Code;

// Fills in why the step cannot come next, or else gives its id.
std::optional<world::ActionId> admit(const Moment& moment, const pddl::Call& call, StepAnswer& answer) {
  const world::Grounding& grounding = moment.grounding();
  const std::optional<world::ActionId> action = grounding.find_action(call);
  answer = {.action = grounding.call_text(call), .outcome = StepOutcome::CannotRun};
  if (!action || !moment.can_run(*action)) {
    answer.unmet = grounding.unmet(call, moment.situation.state);
    answer.text = say("why.unmet", "{step} cannot run: it needs {unmet}.",
                      {{"step", answer.action}, {"unmet", listed(answer.unmet)}});
  } else if (moment.is_in_turn(*action)) {
    return action;
  } else if (moment.is_players(*action)) {
    answer.text = say("why.off_plan", "{step} cannot run: it is not the next step of the player's plan.",
                      {{"step", answer.action}});
  } else {
    answer.text = say("why.player_first", "{step} cannot run: the player moves first.", {{"step", answer.action}});
  }
  return std::nullopt;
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
  } else if (std::ranges::count(answer.agents, Missing::Budget, &AgentAnswer::missing) > 0) {
    answer.outcome = StepOutcome::OutOfBudget;
    answer.text = say("why.out_of_budget", "The budget ended before {step} was decided.", {{"step", answer.action}});
  } else {
    answer.outcome = StepOutcome::Explained;
    answer.text = say("why.explained", "{step} is explained.", {{"step", answer.action}});
  }
}

}  // namespace

Moment after_steps(Moment moment, std::span<const std::string> steps) {
  if (steps.size() > kMostStepsBefore) {
    throw world::Refusal(Code::TooLarge, "/before", fmt::format("at most {} steps may come before", kMostStepsBefore));
  }
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto where = [&] { return fmt::format("/before/{}", index); };
    const pddl::Call call = read_or_refuse(
        Code::ActionInvalid, where, [&] { return pddl::read_call(moment.grounding().description(), steps[index]); });
    StepAnswer refusal;
    const std::optional<world::ActionId> action = admit(moment, call, refusal);
    if (!action) {
      refusal.text.text.pop_back();  // an error's message has no full stop
      throw world::Refusal(Code::ActionInvalid, where(), refusal.text.text, refusal.unmet);
    }
    moment.take(*action);
  }
  return moment;
}

StepAnswer why(const Moment& moment, const std::string& step, Allowance& allowance) {
  const pddl::Call call = read_or_refuse(
      Code::BadRequest, [] { return "/step"; },
      [&] { return pddl::read_call(moment.grounding().description(), step); });
  StepAnswer refusal;
  const std::optional<world::ActionId> action = admit(moment, call, refusal);
  return action ? why(moment, *action, allowance) : refusal;
}

StepAnswer why(const Moment& moment, world::ActionId action, Allowance& allowance) {
  StepAnswer answer{.action = moment.grounding().action_text(action), .outcome = StepOutcome::Explained};
  if (moment.is_players(action)) {
    answer.text = say("why.player", "{step} is the player's, so it needs no reason.", {{"step", answer.action}});
  } else if (moment.rule(action).agents.empty()) {
    answer.text = say("why.happening", "{step} has no agents, so it needs no reason.", {{"step", answer.action}});
  } else {
    answer.agents = motives_for(moment, action, allowance);
    sum_up(answer);
  }
  return answer;
}

}  // namespace agley::advice
