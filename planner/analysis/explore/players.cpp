#include "planner/analysis/explore/players.hpp"

#include <ranges>

#include "planner/analysis/explore/random_steps.hpp"
#include "planner/play/menu.hpp"

namespace agley::analysis {
namespace {

constexpr int kSchemesTried = 6;
constexpr int kWanderingsTried = 4;
constexpr int kStepsDrawn = 8;
constexpr std::size_t kMostDetours = 3;
constexpr std::int64_t kDetourNodes = 500;

}  // namespace

SimulatedPlayer::SimulatedPlayer(PlayerKind kind, std::uint64_t seed, const play::Playthrough& game,
                                 SearchCache& searches)
    : kind_(kind), random_(seed), game_(game), searches_(searches), player_(game.loaded().story.player) {
  const bool is_rogue = kind == PlayerKind::Rogue || (kind != PlayerKind::Honest && draw(2) == 0);
  costs_.step_costs = is_rogue ? play::kRogue : play::kHonest;
  if (kind != PlayerKind::Resender && kind != PlayerKind::Wanderer && kind != PlayerKind::Bystander && draw(2) == 0)
    pick_dislike();
}

Steps SimulatedPlayer::make_plan() {
  Steps plan;
  if (kind_ == PlayerKind::Resender) plan = resend();
  if (kind_ == PlayerKind::Schemer) plan = scheme();
  // Less with each plan, so that they do get home.
  if (kind_ == PlayerKind::Wanderer && draw(game_.tally().plans + 1) == 0) plan = wander();
  if (plan.empty()) plan = preferred_plan();
  return plan.empty() ? wander() : plan;
}

void SimulatedPlayer::learn_from(const story::ThwartResult& story, const Steps& plan) {
  if (!story.thwarted || kind_ == PlayerKind::Resender || kind_ == PlayerKind::Wanderer) return;
  const play::Provocations provocations(game_.situation());
  bool is_last = true;
  for (const story::Step& step : std::views::reverse(story.story.steps)) {
    if (!step.by_player) continue;
    if (is_last || provocations.provokes(step.action)) costs_.lessons.insert(symbols().text(step.action));
    is_last = false;
  }
  if (is_last) costs_.lessons.insert(symbols().text(plan.front()));
}

bool SimulatedPlayer::is_playable(const Steps& plan) const {
  if (plan.empty()) return false;
  try {
    return play::preview_plan(game_.view(), symbols().texts(plan), game_.party()).reaches_goal;
  } catch (const world::Refusal&) {
    return false;
  }
}

search::Planner& SimulatedPlayer::planner() {
  const world::Situation& now = game_.situation();
  if (now.symbols != planned_from_.symbols || now.state != planned_from_.state) {
    planned_from_ = now;
    planner_.emplace(now, player_);
  }
  return *planner_;
}

// Something on the obvious way, or it would make no difference.
void SimulatedPlayer::pick_dislike() {
  const Steps obvious = preferred_plan();
  if (obvious.empty()) return;
  const world::Values& arguments = obvious[draw(obvious.size())].arguments;
  if (arguments.empty()) return;
  const world::Value argument = arguments[draw(arguments.size())];
  if (argument != player_ && !world::is_expression(argument)) costs_.dislike = argument;
}

// Or, where that takes too much mana or thought, the shortest.
Steps SimulatedPlayer::preferred_plan() {
  Steps plan = searches_.plan_to_goal(game_, game_.situation(), costs_, planner());
  if (is_playable(plan)) return plan;
  plan = searches_.plan_to_goal(game_, game_.situation(), {}, planner());
  return is_playable(plan) ? plan : Steps{};
}

Steps SimulatedPlayer::resend() const {
  Steps plan;
  plan.reserve(rest_.size());
  for (const std::string& text : rest_)
    plan.push_back(symbols().action(pddl::read_call(symbols().description(), text)));
  return is_playable(plan) ? plan : Steps{};
}

// The first plan that would succeed, or else the shortest that they tried.
Steps SimulatedPlayer::scheme() {
  Steps shortest;
  for (int tried = 0; tried < kSchemesTried; ++tried) {
    Steps plan = preferred_plan();
    if (plan.empty()) break;
    const story::ThwartResult story = searches_.story_for(game_, plan);
    if (!story.thwarted) return plan;
    learn_from(story, plan);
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
    const Steps home = searches_.plan_to_goal(game_, situation, {costs_.step_costs});
    plan.insert(plan.end(), home.begin(), home.end());
    if (is_playable(plan)) return plan;
  }
  return {};
}

// Goes and takes one step at random. Every kind of action is as likely, however few its instances.
void SimulatedPlayer::add_detour(world::Situation& situation, Steps& plan) {
  Steps parts;
  for (pddl::SchemaId schema = 0; schema < symbols().description().actions.size(); ++schema) {
    const Steps own = parts_in(symbols(), schema, player_);
    if (!own.empty()) parts.push_back(own[draw(own.size())]);
  }
  if (parts.empty()) return;
  const world::Action& part = parts[draw(parts.size())];
  std::optional<world::Action> drawn;
  for (int tried = 0; tried < kStepsDrawn && !drawn; ++tried) drawn = draw_step(situation, part, random_);
  if (!drawn) return;

  search::Planner planner(situation, player_);
  const CostModel usual{costs_.step_costs};
  for (const world::Action& step : way_to_take(planner, situation, *drawn, usual.prices(situation), kDetourNodes)) {
    situation.apply(step);
    plan.push_back(step);
  }
}

}  // namespace agley::analysis
