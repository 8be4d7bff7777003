#include "planner/game/explore/players.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "planner/game/play/menu.hpp"
#include "planner/world/stepper.hpp"

namespace agley::game {
namespace {

constexpr std::int32_t kLessonPrice = 3 * kStepPrice;
constexpr std::int32_t kDislikePrice = 2 * kStepPrice;
constexpr int kSchemesTried = 6;
constexpr int kWanderingsTried = 4;
constexpr std::size_t kMostDetours = 3;
constexpr std::int64_t kDetourNodes = 500;

}  // namespace

std::vector<std::string> step_texts(const world::Grounding& grounding, const Steps& steps) {
  std::vector<std::string> texts;
  texts.reserve(steps.size());
  for (const world::ActionId step : steps) texts.push_back(grounding.action_text(step));
  return texts;
}

SimulatedPlayer::SimulatedPlayer(PlayerKind kind, std::uint64_t seed, const Playthrough& game, Searches& searches)
    : kind_(kind), random_(seed), game_(game), searches_(searches), player_(game.loaded().story.player) {
  const bool is_rogue = kind == PlayerKind::Rogue || (kind != PlayerKind::Honest && draw(2) == 0);
  taste_ = is_rogue ? kRogue : kHonest;
  if (kind != PlayerKind::Resender && kind != PlayerKind::Wanderer && draw(2) == 0) pick_dislike();
}

Steps SimulatedPlayer::make_plan() {
  Steps plan;
  if (kind_ == PlayerKind::Resender) plan = resend();
  if (kind_ == PlayerKind::Schemer) plan = scheme();
  // Less with each plan, so that they do get home.
  if (kind_ == PlayerKind::Wanderer && draw(game_.tally().plans + 1) == 0) plan = wander();
  if (plan.empty()) plan = plan_to_taste();
  return plan.empty() ? wander() : plan;
}

void SimulatedPlayer::learn_from(const story::Thwarting& story) {
  if (!story.thwarted || kind_ == PlayerKind::Resender || kind_ == PlayerKind::Wanderer) return;
  bool is_last = true;
  for (const story::Step& step : std::views::reverse(story.story.steps)) {
    if (!step.by_player) continue;
    if (is_last || provokes(grounding(), step.action)) lessons_.insert(grounding().action_text(step.action));
    is_last = false;
  }
}

bool SimulatedPlayer::is_playable(const Steps& plan) const {
  if (plan.empty()) return false;
  try {
    return rehearse(game_.loaded(), game_.situation(), step_texts(grounding(), plan)).reaches_goal;
  } catch (const world::Refusal&) {
    return false;
  }
}

// Something on the obvious way, or it would make no difference.
void SimulatedPlayer::pick_dislike() {
  const Steps obvious = plan_to_taste();
  if (obvious.empty()) return;
  const world::Values& arguments = grounding().symbols().actions[obvious[draw(obvious.size())]].arguments;
  if (arguments.empty()) return;
  const world::Value argument = arguments[draw(arguments.size())];
  if (argument != player_ && !world::is_expression(argument)) dislike_ = argument;
}

// Or, where that takes too much mana or thought, the shortest.
Steps SimulatedPlayer::plan_to_taste() {
  std::vector<search::PricedAction> prices = price_steps(grounding(), player_, taste_);
  for (search::PricedAction& priced : prices) {
    const world::Values& arguments = grounding().symbols().actions[priced.action].arguments;
    if (dislike_ && std::ranges::find(arguments, *dislike_) != arguments.end()) priced.cost += kDislikePrice;
    if (lessons_.empty()) continue;
    priced.cost += kLessonPrice * static_cast<std::int32_t>(lessons_.count(grounding().action_text(priced.action)));
  }
  Steps plan = searches_.plan_to_goal(game_.situation(), prices);
  if (is_playable(plan)) return plan;
  plan = searches_.plan_to_goal(game_.situation(), price_steps(grounding(), player_, {}));
  return is_playable(plan) ? plan : Steps{};
}

Steps SimulatedPlayer::resend() const {
  Steps plan;
  for (const std::string& text : rest_) {
    const auto action = grounding().find_action(pddl::read_call(grounding().description(), text));
    if (!action) return {};
    plan.push_back(*action);
  }
  return is_playable(plan) ? plan : Steps{};
}

// The first plan that would succeed, or else the shortest that they tried.
Steps SimulatedPlayer::scheme() {
  Steps shortest;
  for (int tried = 0; tried < kSchemesTried; ++tried) {
    Steps plan = plan_to_taste();
    if (plan.empty()) break;
    const story::Thwarting story = searches_.story_for(game_, plan);
    if (!story.thwarted) return plan;
    learn_from(story);
    if (shortest.empty() || plan.size() < shortest.size()) shortest = std::move(plan);
  }
  return shortest;
}

Steps SimulatedPlayer::wander() {
  for (int tried = 0; tried < kWanderingsTried; ++tried) {
    world::Situation situation = game_.situation();
    Steps plan;
    for (std::size_t detours = 1 + draw(kMostDetours); detours > 0; --detours) add_detour(situation, plan);
    if (plan.size() > game_.loaded().rules.mana) continue;
    const Steps home = searches_.plan_to_goal(situation, price_steps(grounding(), player_, taste_));
    plan.insert(plan.end(), home.begin(), home.end());
    if (is_playable(plan)) return plan;
  }
  return {};
}

// Goes and takes one step at random. Every kind of action is as likely, however few its instances.
void SimulatedPlayer::add_detour(world::Situation& situation, Steps& plan) {
  const world::Task& task = grounding().task();
  const std::vector<search::PricedAction> prices = price_steps(grounding(), player_, taste_);
  std::map<pddl::SchemaId, Steps> by_schema;
  for (const search::PricedAction& priced : prices) {
    by_schema[grounding().symbols().actions[priced.action].head].push_back(priced.action);
  }
  if (by_schema.empty()) return;
  const Steps& instances = std::next(by_schema.begin(), static_cast<std::ptrdiff_t>(draw(by_schema.size())))->second;
  const world::ActionId whim = instances[draw(instances.size())];

  search::Budget budget(kDetourNodes);
  search::Plan way = search::cheapest_plan(grounding(), situation.state, task.rules[whim].condition, prices, budget,
                                           search::Thrift::Cheap);
  if (way.outcome != search::Outcome::Solved) return;
  way.steps.push_back(whim);
  world::Stepper stepper(task);
  try {
    for (const world::ActionId step : way.steps) stepper.apply(task.rules[step], situation.state);
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::BadRequest, "/world", grounding().never_settles(error.axiom));
  }
  plan.insert(plan.end(), way.steps.begin(), way.steps.end());
}

}  // namespace agley::game
