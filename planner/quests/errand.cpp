#include "planner/quests/errand.hpp"

#include <algorithm>
#include <utility>

namespace agley::quests {

std::vector<std::string_view> verbs_of(const world::Grounding& grounding, const Settings& settings,
                                       std::span<const OfferStep> steps) {
  std::vector<std::string_view> verbs;
  for (const OfferStep& step : steps) {
    const pddl::SchemaId schema = grounding.symbols().actions[step.action].head;
    verbs.push_back(schema < settings.verbs.size() ? settings.verbs[schema] : std::string_view());
  }
  return verbs;
}

Errands::Errands(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
                 world::ObjectId player)
    : grounding_(*situation.grounding),
      start_(situation.state),
      settings_(settings),
      narrator_(narrator),
      player_(player),
      stepper_(grounding_.task()) {
  const auto actions = grounding_.task().actions();
  for (world::ActionId action = 0; action < actions.size(); ++action) {
    if (actions[action].involves(player)) allowed_.push_back({.action = action});
  }
}

search::Plan Errands::plan(const Giver& giver, world::Condition goal, const world::Condition& also,
                           search::Budget& budget) {
  std::vector<std::int32_t> costs(grounding_.description().actions.size(), kUsualCost);
  for (const Preference& preference : settings_.preferences) {
    if (preference.who.includes(grounding_.description(), giver.self())) costs[preference.action] = preference.cost;
  }
  for (search::PricedAction& priced : allowed_) priced.cost = costs[grounding_.symbols().actions[priced.action].head];
  require(goal, also);
  return search::cheapest_plan(grounding_, start_, goal, allowed_, budget);
}

bool Errands::dashes_hopes(const Giver& giver, std::span<const world::ActionId> steps) {
  world::State end(start_);
  for (const world::ActionId action : steps) stepper_.apply(grounding_.task().rules[action], end);
  std::vector<world::Literal> hopes;
  for (const world::IntentionId id : giver.intentions()) {
    const world::Intention& intention = grounding_.task().intentions[id];
    if (!end.holds(intention.held)) continue;
    std::ranges::copy_if(intention.goal.literals, std::back_inserter(hopes),
                         [&](world::Literal literal) { return !end.holds(literal); });
  }
  if (hopes.empty()) return false;
  if (!reachable_) reachable_.emplace(reach_from(start_));
  const search::Reach afterwards = reach_from(end);
  return std::ranges::any_of(
      hopes, [&](world::Literal hope) { return reachable_->reached(hope) && !afterwards.reached(hope); });
}

search::Reach Errands::reach_from(world::StateView state) const {
  search::Reach reach(grounding_, state);
  for (world::ActionId action = 0; action < grounding_.task().actions().size(); ++action) reach.allow(action);
  return reach;
}

std::vector<OfferStep> Errands::orders(std::span<const world::ActionId> steps) {
  std::vector<OfferStep> told;
  world::State state(start_);
  for (const world::ActionId action : steps) {
    told.push_back({action, narrator_.order(grounding_, action, state, player_)});
    stepper_.apply(grounding_.task().rules[action], state);
  }
  return told;
}

Offer Errands::errand(const Giver& giver, const Goal& goal, const search::Plan& plan) {
  Offer offer = ask(giver, goal, false);
  offer.steps = orders(plan.steps);
  offer.cost = plan.cost;
  const Wish* wish = last_reached(goal, plan.steps).wish;
  offer.motivation = wish != nullptr && wish->motivation
                         ? *wish->motivation
                         : classify(settings_.classifier, verbs_of(grounding_, settings_, offer.steps));
  return offer;
}

Offer Errands::vigil(const Giver& giver, const Goal& goal) const {
  const Wish& wish = *goal.parts.front().wish;
  Offer offer = ask(giver, goal, true);
  offer.keep_turns = wish.keep->turns;
  offer.motivation = wish.motivation.value_or("protection");
  return offer;
}

// The part that the plan ends with is what the quest is for. The others are done on the way.
const Goal::Part& Errands::last_reached(const Goal& goal, std::span<const world::ActionId> steps) {
  if (goal.parts.size() == 1) return goal.parts.front();
  world::State state(start_);
  for (const world::ActionId action : steps.first(steps.size() - 1))
    stepper_.apply(grounding_.task().rules[action], state);
  const auto open = std::ranges::find_if(
      goal.parts, [&](const Goal::Part& part) { return !holds(grounding_.compile(part.formula), state); });
  return open == goal.parts.end() ? goal.parts.back() : *open;
}

world::Text Errands::speak(const Goal::Part& part, const world::text::Template& words, std::string key) const {
  return narrator_.line(grounding_, start_, words, std::move(key), part.wish->scope, world::view(part.bindings));
}

Offer Errands::ask(const Giver& giver, const Goal& goal, bool to_keep) const {
  Offer offer{.giver = giver.self(), .goal = goal.text, .formula = goal.formula};
  std::string sentences;
  for (const Goal::Part& part : goal.parts) {
    OfferPart& asked = offer.parts.emplace_back();
    asked.goal = grounding_.description().show(part.formula);
    asked.source = part.wish != nullptr ? part.wish->key : "intention";
    if (to_keep) {
      asked.request = speak(part, part.wish->keep->text, part.wish->key + ".keep");
    } else if (part.wish != nullptr && part.wish->text) {
      asked.request = speak(part, *part.wish->text, part.wish->key);
    } else {
      asked.request = narrator_.request(grounding_, part.formula, giver.self(), player_);
    }
    sentences.append(sentences.empty() ? "" : " ").append(asked.request.text);
  }
  offer.request = goal.parts.size() == 1 ? offer.parts.front().request
                                         : narrator_.request(grounding_, goal.formula, giver.self(), player_);
  offer.request.text = std::move(sentences);
  return offer;
}

Replan plan_again(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
                  world::ObjectId player, world::ObjectId giver, const pddl::Formula& goal, search::Budget& budget) {
  const world::Condition wanted = situation.grounding->compile(goal);
  if (holds(wanted, situation.state)) return {.outcome = search::Outcome::Solved};
  const Giver asker(situation, settings, giver, player, intentions_by_character(*situation.grounding)[giver]);
  Errands errands(situation, settings, narrator, player);
  search::Budget half = budget.share((budget.left() + 1) / 2);
  search::Plan plan = errands.plan(asker, wanted, asker.sacred(), half);
  budget.charge(half);
  if (plan.outcome != search::Outcome::Solved) plan = errands.plan(asker, wanted, asker.survival(), budget);
  return {plan.outcome, errands.orders(plan.steps), plan.cost};
}

}  // namespace agley::quests
