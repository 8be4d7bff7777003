#include "planner/systems/quests/generation/errand.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::quests {
namespace {

world::Situation after_errand(const Giver& giver, std::span<const world::Action> steps) {
  world::Situation end = giver.situation();
  for (const world::Action& step : steps) end.apply(step);
  return end;
}

// The part that the plan ends with is what the quest is for. The others are done on the way.
const Goal::Part& last_reached(const Giver& giver, const Goal& goal, std::span<const world::Action> steps) {
  if (goal.parts.size() == 1) return goal.parts.front();
  const world::Situation nearly = after_errand(giver, steps.first(steps.size() - 1));
  const auto open =
      std::ranges::find_if(goal.parts, [&](const Goal::Part& part) { return !nearly.holds(part.formula); });
  return open == goal.parts.end() ? goal.parts.back() : *open;
}

}  // namespace

std::vector<std::string_view> verbs_of(const OfferConfig& config, std::span<const world::Action> steps) {
  std::vector<std::string_view> verbs;
  verbs.reserve(steps.size());
  for (const world::Action& step : steps) {
    verbs.push_back(step.schema < config.verbs.size() ? config.verbs[step.schema] : std::string_view());
  }
  return verbs;
}

ErrandPlanner::ErrandPlanner(const OfferConfig& config, const text::Narrator& narrator, world::ObjectId player,
                             world::Deadline deadline)
    : config_(config), narrator_(narrator), player_(player), deadline_(std::move(deadline)) {}

// The goals that a giver could come to intend are too many to list, so each grudge is ruled out once a plan causes it.
search::Plan ErrandPlanner::plan(const Giver& giver, const pddl::Formula& goal, search::Budget& budget) {
  pddl::Formula wanted = giver.sacred();
  wanted.parts.insert(wanted.parts.begin(), goal);
  for (;;) {
    search::Plan found = plan_at_prices(giver, wanted, budget);
    const std::optional<world::Intention> grudge = giver.grudge(after_errand(giver, found.steps));
    if (!grudge) return found;
    wanted.parts.push_back(pddl::negation(giver.situation().symbols->formula(grudge->atom())));
  }
}

search::Plan ErrandPlanner::plan_again(const Giver& giver, const pddl::Formula& goal, search::Budget& budget) {
  if (giver.situation().holds(goal)) return {.outcome = search::Outcome::Solved};
  search::Budget half = budget.share((budget.left() + 1) / 2);
  search::Plan sparing = plan(giver, goal, half);
  budget.charge(half);
  if (sparing.outcome == search::Outcome::Solved) return sparing;
  return plan_at_prices(giver, pddl::conjunction({goal, giver.survival()}), budget);
}

search::Plan ErrandPlanner::plan_at_prices(const Giver& giver, const pddl::Formula& goal, search::Budget& budget) {
  std::vector<std::int32_t> costs(giver.situation().description().actions.size());
  for (pddl::SchemaId action = 0; action < costs.size(); ++action) {
    costs[action] = price_to(giver.situation().description(), config_, giver.self(), action);
  }
  const world::Situation& start = giver.situation();
  search::Planner& planner = planners_.try_emplace(start.viewpoint.owner, start, player_).first->second;
  return planner.plan(goal, budget, [&](const world::Action& action) { return std::optional(costs[action.schema]); });
}

bool ErrandPlanner::dashes_hopes(const Giver& giver, std::span<const world::Action> steps) {
  const world::Situation end = after_errand(giver, steps);
  return std::ranges::any_of(giver.hopes(end), [&](const Literal& hope) {
    const pddl::Formula goal = hope.formula(*giver.situation().symbols);
    return !search::may_reach(end, goal, deadline_).value_or(true) &&
           search::may_reach(giver.situation(), goal, deadline_).value_or(false);
  });
}

bool ErrandPlanner::can_lapse(const Giver& giver, const pddl::Formula& goal) {
  return search::may_reach(giver.situation(), pddl::negation(goal), deadline_).value_or(true);
}

Offer ErrandPlanner::errand(const Giver& giver, const Goal& goal, const search::Plan& plan) const {
  Offer offer = ask(giver, goal, false);
  offer.steps = plan.steps;
  offer.cost = plan.cost;
  const Wish* wish = last_reached(giver, goal, plan.steps).wish;
  offer.motivation = wish != nullptr && wish->motivation ? *wish->motivation
                                                         : classify(config_.classifier, verbs_of(config_, offer.steps));
  return offer;
}

Offer ErrandPlanner::vigil(const Giver& giver, const Goal& goal) const {
  const Wish& wish = *goal.parts.front().wish;
  Offer offer = ask(giver, goal, true);
  offer.keep_turns = wish.keep->turns;
  offer.motivation = wish.motivation.value_or("protection");
  return offer;
}

text::Text request_for(const text::Narrator& narrator, const world::Situation& situation, const Goal::Part& part,
                       const Asking& asking) {
  const auto speak = [&](const text::Template& words, std::string key) {
    return narrator.line(situation, words, std::move(key), part.wish->scope, world::view(part.bindings),
                         asking.wording);
  };
  if (part.wish != nullptr && asking.is_to_keep && part.wish->keep)
    return speak(part.wish->keep->text, part.wish->key + ".keep");
  if (part.wish != nullptr && part.wish->text) return speak(*part.wish->text, part.wish->key);
  return narrator.request(*situation.symbols, part.formula, asking.giver, asking.player, asking.wording);
}

Offer ErrandPlanner::ask(const Giver& giver, const Goal& goal, bool to_keep) const {
  Offer offer{.giver = giver.self(), .goal = goal.text, .formula = goal.formula};
  std::string sentences;
  for (const Goal::Part& part : goal.parts) {
    OfferPart& asked = offer.parts.emplace_back();
    asked.goal = giver.situation().description().show(part.formula);
    asked.source = part.wish != nullptr ? part.wish->key : "intention";
    asked.request = request_for(narrator_, giver.situation(), part, {giver.self(), player_, to_keep});
    asked.bindings = part.bindings;
    sentences.append(sentences.empty() ? "" : " ").append(asked.request.text);
  }
  offer.request = goal.parts.size() == 1
                      ? offer.parts.front().request
                      : narrator_.request(*giver.situation().symbols, goal.formula, giver.self(), player_);
  offer.request.text = std::move(sentences);
  return offer;
}

}  // namespace agley::quests
