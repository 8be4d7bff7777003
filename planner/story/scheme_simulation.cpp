#include "planner/story/scheme_simulation.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "planner/pddl/formula_builder.hpp"

namespace agley::story {
namespace {

using world::Action;
using world::Situation;

constexpr std::size_t kMostMoments = 96;
constexpr std::size_t kMostErrands = 9;
constexpr std::uint32_t kMostInOneScheme = 3;  // characters
constexpr std::uint32_t kLongestPlanOfOne = 2 * kWindowSteps;

std::uint32_t pace_of(const Direction& direction) {
  return std::min(direction.max_steps_each, direction.max_others_in_a_row.value_or(kLoosestPace));
}

// Those whose goals the step may have changed, or would have if they had seen it.
std::set<world::ObjectId> affected_by(const Action& step, const Situation& before, const Situation& after) {
  const std::vector<world::ObjectId> observers = before.observers(step);
  std::set<world::ObjectId> affected(observers.begin(), observers.end());
  for (const auto& [fact, content] : before.state.changes_to(after.state)) {
    if (fact.head == world::predicate_head(pddl::kIntends) && content) affected.insert(fact.arguments[0]);
  }
  return affected;
}

}  // namespace

SchemeSimulation::SchemeSimulation(const StoryProblem& problem, CandidatePlanner& candidates,
                                   std::span<const Situation> alone, std::function<void(std::uint32_t)> aim_at)
    : problem_(problem),
      candidates_(candidates),
      alone_(alone),
      aim_at_(std::move(aim_at)),
      pace_(pace_of(problem.settings->direction)),
      best_position_(static_cast<std::uint32_t>(
          std::lround(problem.settings->direction.plan_share * static_cast<double>(problem.plan.size())))) {}

// Whoever would have a goal, had they seen the player's step, may come to see it on some other errand.
void SchemeSimulation::start(std::uint32_t first, std::span<const world::Intention> suspects,
                             const Neighbourhood& neighbourhood) {
  for (const world::Intention intention : suspects) open({alone_[first], intention, first, pace_});
  std::set<std::pair<std::uint32_t, world::Intention>> errands;
  for (std::uint32_t position = 1; position < std::min(alone_.size(), problem_.plan.size()); ++position) {
    const Situation& now = alone_[position];
    for (const world::ObjectId character : affected_by(problem_.plan[position - 1], alone_[position - 1], now)) {
      if (problem_.party().has(character)) continue;
      open_new_intentions(alone_[position - 1], {now, {character}, position, pace_}, character);
      const std::vector<world::Intention> held = now.believed_by(character).intentions(character);
      if (held == now.intentions(character)) continue;
      for (const world::Intention intention : held) errands.emplace(neighbourhood.distance(character), intention);
    }
  }
  for (const auto& [distance, intention] : errands | std::views::take(kMostErrands))
    open({alone_[first], intention, first, pace_});
}

void SchemeSimulation::open(Moment moment) {
  const auto is_same = [&](const Moment& other) {
    return other.intention == moment.intention && other.position == moment.position &&
           other.now.state.has_facts_of(moment.now.state);
  };
  if (opened_.size() == kMostMoments || !problem_.may_act(moment.intention.character) ||
      std::ranges::any_of(opened_, is_same))
    return;
  opened_.push_back({moment.now, moment.intention, moment.position});
  open_.push_back(std::move(moment));
}

std::vector<Action> SchemeSimulation::next() {
  proposed_.clear();
  while (proposed_.empty() && !open_.empty() && !candidates_.is_spent()) {
    Moment moment = std::move(open_.front());
    open_.pop_front();
    latest_blow_ = 0;
    // A blow that comes too early may as well come later, if its dealer keeps up with the player.
    for (std::size_t waiting = open_.size();; open_.pop_back()) {
      const std::size_t known = proposed_.size();
      pursue(moment);
      if (proposed_.size() == known || latest_blow_ >= best_position_ || open_.size() == waiting) break;
      moment = std::move(open_.back());
      waiting = open_.size() - 1;
    }
  }
  return proposed_;
}

void SchemeSimulation::pursue(const Moment& moment) {
  const Situation believed = moment.now.believed_by(moment.intention.character);
  if (!believed.is_held(moment.intention) || believed.is_met(moment.intention)) return;
  const CandidatePlanner::Candidates found = plans_for(moment, believed);
  const std::size_t known = proposed_.size();
  if (!found.thwarting.empty()) follow(moment, found.thwarting.front(), true);
  if (proposed_.size() > known) return;
  if (!found.direct.empty() && (found.thwarting.empty() || found.direct.front().steps != found.thwarting.front().steps))
    follow(moment, found.direct.front(), false);
  if (found.thwarting.empty() && found.direct.empty()) wait(moment, {}, false);
}

// Looking for a way to the author's goal costs most, so it is done only where there is a sign of one.
CandidatePlanner::Candidates SchemeSimulation::plans_for(const Moment& moment, const Situation& believed) {
  aim_at_(moment.position);
  const auto gaps = static_cast<std::uint32_t>(problem_.plan.size()) - moment.position;
  CandidatePlanner::Query query{believed, moment.intention, std::min(pace_ * gaps, kLongestPlanOfOne), 1};
  if (moment.is_chasing) {
    if (CandidatePlanner::Candidates near = candidates_.find(query); !near.thwarting.empty()) return near;
  }
  query.width = kNarrowWidth;
  std::set<world::ObjectId> at_stake;
  pddl::add_named_objects(problem_.goal, at_stake);
  const auto touches_it = [&](const Action& step) {
    return std::ranges::any_of(step.arguments, [&](world::Value each) { return at_stake.contains(each); });
  };
  std::optional<CandidatePlan> errand = candidates_.errand(query);
  CandidatePlanner::Candidates found;
  if (!errand || at_stake.empty() || std::ranges::any_of(errand->steps, touches_it)) found = candidates_.find(query);
  // One that affects nobody may still lead to where something can be seen.
  if (errand && found.direct.empty()) found.direct.push_back(std::move(*errand));
  return found;
}

void SchemeSimulation::follow(Moment moment, const CandidatePlan& plan, bool thwarts) {
  moment.steps.insert(moment.steps.end(), plan.steps.begin(), plan.steps.end());
  for (std::span<const Action> intended = plan.steps; intended.size() > plan.steps.size() - plan.executed;) {
    wait(moment, intended, thwarts);
    if (moment.spare == 0 && !let_player_move(moment)) return;
    const Action& step = intended.front();
    if (!moment.now.can_run(step) || !moment.now.believed_by(moment.intention.character).can_run(step)) return;
    const Situation before = moment.now;
    moment.now.apply(step);
    --moment.spare;
    intended = intended.subspan(1);
    if (is_thwarted(moment)) {
      proposed_.insert(proposed_.end(), moment.steps.begin(), moment.steps.end());
      latest_blow_ = moment.position;
      return;
    }
    for (const world::ObjectId character : affected_by(step, before, moment.now))
      open_new_intentions(before, moment, character);
    // They may have noticed something on the way.
    if (before.symbols->rules().beliefs().settling_mentions_them && !still_works(moment, intended)) {
      open(std::move(moment));
      return;
    }
  }
  wait(std::move(moment), {}, false);
}

// Until the character sees the player do something that calls for another plan.
void SchemeSimulation::wait(Moment moment, std::span<const Action> intended, bool thwarts) {
  const world::ObjectId character = moment.intention.character;
  // Most steps go unseen, and that can be told without anyone's beliefs.
  Situation facts = moment.now.without_beliefs();
  for (std::uint32_t position = moment.position; position + 1 < problem_.plan.size(); ++position) {
    const Action& step = problem_.plan[position];
    if (!facts.can_run(step)) return;
    const bool sees = std::ranges::binary_search(facts.observers(step), character);
    facts.apply(step);
    if (!sees) continue;
    const Situation before = moment.now;
    while (moment.position <= position) {
      if (!let_player_move(moment)) return;
    }
    open_new_intentions(before, moment, character);
    if (thwarts || !still_works(moment, intended)) {
      moment.is_chasing = thwarts;
      open(std::move(moment));
      return;
    }
  }
}

bool SchemeSimulation::is_thwarted(const Moment& moment) const {
  aim_at_(moment.position);
  return moment.now.holds(problem_.goal);
}

// False if nobody could act after that step.
bool SchemeSimulation::let_player_move(Moment& moment) const {
  if (moment.position + 1 >= problem_.plan.size() || !moment.now.can_run(problem_.plan[moment.position])) return false;
  moment.now.apply(problem_.plan[moment.position++]);
  moment.spare = pace_;
  return !is_thwarted(moment);
}

bool SchemeSimulation::still_works(const Moment& moment, std::span<const Action> intended) {
  Situation believed = moment.now.believed_by(moment.intention.character);
  for (const Action& step : intended) {
    if (!believed.can_run(step)) return false;
    believed.apply(step);
  }
  return believed.is_met(moment.intention);
}

void SchemeSimulation::open_new_intentions(const Situation& before, const Moment& after, world::ObjectId character) {
  const bool is_another = character != after.intention.character;
  if (problem_.party().has(character) || (is_another && after.cast == kMostInOneScheme)) return;
  const Situation earlier = before.believed_by(character);
  for (const world::Intention intention : after.now.believed_by(character).intentions(character)) {
    if (earlier.is_held(intention)) continue;
    open({after.now, intention, after.position, is_another ? pace_ : after.spare, after.cast + (is_another ? 1 : 0),
          after.steps});
  }
}

}  // namespace agley::story
