#include "planner/story/action_selector.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "planner/pddl/formula_builder.hpp"
#include "planner/story/witness.hpp"

namespace agley::story {
namespace {

using world::Action;
using world::Intention;
using world::Situation;

constexpr std::size_t kNarrowPositions = 4;
constexpr std::size_t kSuspectsForOneWidth = 3;
constexpr std::size_t kSchemesProposed = 2;
constexpr std::uint32_t kLongestCandidate = 2 * kWindowSteps;  // all that the default pace allows
constexpr std::uint32_t kLongestErrand = 16;
constexpr std::uint32_t kLongestSubplot = 6;
constexpr std::uint32_t kMostCandidatesInARow = 3;
constexpr std::uint32_t kWeightOfTheGoal = 3;  // in nearness: the character will come to it
constexpr std::size_t kNeighbours = 400;

}  // namespace

ActionSelector::ActionSelector(const StoryProblem& problem, search::Budget& budget, std::int64_t rules)
    : authors_goal_(problem.goal),
      aim_(problem.goal),
      problem_{problem.situation, aim_, problem.believability, problem.settings, problem.plan, problem.required},
      candidates_(problem_, budget, rules),
      situations_{problem.situation} {
  pddl::add_named_objects(problem.goal, at_stake_);
  for (const Action& step : problem.plan) {
    if (!situations_.back().can_run(step)) break;
    Situation next = situations_.back().after(step);
    if (problem.required.empty() && next.holds(problem.goal)) break;
    for (const world::Assignment& change : situations_.back().state.changes_to(next.state)) {
      std::ranges::remove_copy_if(change.atom.arguments, std::inserter(at_stake_, at_stake_.end()),
                                  world::is_expression);
    }
    situations_.push_back(std::move(next));
  }
  if (problem.ends_if_spoiled() && problem.required.empty()) needs_ = needs_of_plan(situations_, problem.plan);
  for (const PlanNeed& need : needs_) pddl::add_named_objects(need.condition, at_stake_);
  const auto has_observers = [](const pddl::Schema& action) { return action.observers.has_value(); };
  const bool is_simulated =
      problem.settings != nullptr && problem.required.empty() && problem.situation.may_be_mistaken() &&
      (problem.hides_plan() || std::ranges::any_of(problem.situation.description().actions, has_observers));
  if (is_simulated) start_simulation();
  if (!is_simulated || !problem.hides_plan()) plan_rounds();
}

void ActionSelector::aim_at(std::uint32_t position) {
  if (!needs_.empty()) aim_ = goal_or_spoiled(authors_goal_, needs_, position);
}

void ActionSelector::start_simulation() {
  pddl::Formulas aims{authors_goal_};
  for (const PlanNeed& need : needs_) aims.push_back(need.denial());
  // What the players carry may be coveted, though the plan does nothing with it.
  std::set<world::ObjectId> at_stake = at_stake_;
  const world::Party party = problem_.party();
  const Neighbourhood near(problem_.situation, {party.members.begin(), party.members.end()}, party.members.size() + 1);
  std::ranges::copy(near.objects(), std::inserter(at_stake, at_stake.end()));
  simulation_.emplace(problem_, candidates_, situations_,
                      Threats(problem_.situation, pddl::disjunction(std::move(aims)), std::move(at_stake)),
                      [this](std::uint32_t position) { aim_at(position); });
  simulation_->start([this]() -> const Neighbourhood& { return neighbourhood(); });
}

// The positions that rank best come first. The last has a round of its own, since it leaves the others the most time.
void ActionSelector::plan_rounds() {
  std::vector<std::uint32_t> positions(std::clamp<std::size_t>(problem_.plan.size(), 1, situations_.size()));
  std::iota(positions.begin(), positions.end(), 0);
  if (problem_.settings != nullptr && problem_.settings->direction.first == First::Player)
    positions.erase(positions.begin());
  if (positions.empty()) return;
  const std::uint32_t last = positions.back();
  if (problem_.settings != nullptr && problem_.required.empty()) {
    const double aim = problem_.settings->direction.plan_share * static_cast<double>(problem_.plan.size());
    std::ranges::reverse(positions);
    std::ranges::stable_sort(positions, {}, [&](std::uint32_t position) { return std::abs(position - aim); });
  }
  const auto others = positions.begin() + static_cast<std::ptrdiff_t>(std::min(kNarrowPositions, positions.size()));
  // The rules to ground may run out, so the others are sampled at doubling distances before the gaps are filled.
  const std::uint32_t best = positions.front();
  std::stable_partition(others, positions.end(), [&](std::uint32_t position) {
    return std::has_single_bit(std::max(position, best) - std::min(position, best));
  });
  std::stable_partition(others, positions.end(), [&](std::uint32_t position) { return position == last; });
  for (std::size_t index = 0; index < positions.size(); ++index) {
    rounds_.push_back({positions[index], kNarrowWidth});
    if (index == 0) rounds_.push_back({positions[0], kWideWidth});
    if (index == std::min(kNarrowPositions, positions.size() - 1))
      rounds_.push_back({positions[0], kNarrowWidth, true});
  }
}

std::vector<Action> ActionSelector::next() {
  // An unopposed plan must have its ambient steps however soon the time ends, so they are asked for first.
  const bool wants_errands =
      problem_.settings != nullptr && problem_.settings->direction.ambient && problem_.required.empty();
  std::vector<Action> actions;
  if (wants_errands && !std::exchange(has_offered_errands_, true)) {
    actions = errands();
    if (simulation_) std::ranges::move(simulation_->next(), std::back_inserter(actions));
    if (next_round_ < rounds_.size()) std::ranges::move(propose(rounds_[next_round_++]), std::back_inserter(actions));
  }
  if (actions.empty() && simulation_) actions = simulation_->next();
  while (actions.empty() && next_round_ < rounds_.size() && !candidates_.is_spent())
    actions = propose(rounds_[next_round_++]);
  return actions;
}

std::vector<Action> ActionSelector::propose(const Round& round) {
  const Situation& situation = situations_[round.position];
  aim_at(round.position);
  std::vector<Action> actions = for_required(round);
  if (situation.holds(problem_.goal)) return actions;
  schemes_.clear();
  for (const CandidatePlan& candidate : candidates_.mishaps(situation, kLongestCandidate, round.width))
    follow(candidate, situation, round, {});
  const std::size_t most = kSuspectsForOneWidth * (round.asks_bystanders ? kWideWidth : round.width);
  for (const Intention intention : suspects(situation, round.asks_bystanders, most))
    pursue(situation, intention, round, {});
  std::ranges::stable_sort(schemes_, {}, &Scheme::executed);
  for (std::size_t index = 0; index < schemes_.size(); ++index) {
    const auto is_alike = [&](const Scheme& other) { return other.cast == schemes_[index].cast; };
    if (std::cmp_greater_equal(std::ranges::count_if(std::span(schemes_).first(index), is_alike), kSchemesProposed))
      continue;
    actions.insert(actions.end(), schemes_[index].steps.begin(), schemes_[index].steps.end());
  }
  return actions;
}

std::vector<Action> ActionSelector::for_required(const Round& round) {
  std::vector<Action> actions;
  if (round.asks_bystanders) return actions;
  const Situation& situation = situations_[round.position];
  for (const Action& step : problem_.required) {
    for (const world::ObjectId agent : situation.symbols->agents(step)) {
      for (const Intention intention : situation.believed_by(agent).intentions(agent)) {
        if (!is_open(situation, intention)) continue;
        for (const CandidatePlan& candidate :
             candidates_.through({situation, intention, kLongestCandidate, round.width}, step)) {
          actions.insert(actions.end(), candidate.steps.begin(), candidate.steps.end());
        }
      }
    }
  }
  return actions;
}

// What the nearest few characters would be doing anyway.
std::vector<Action> ActionSelector::errands() {
  std::vector<Action> actions;
  std::vector<world::ObjectId> cast;
  for (const Intention intention : suspects(problem_.situation, true, kSuspectsForOneWidth * kNarrowWidth)) {
    if (cast.size() == std::min(problem_.settings->direction.max_cast, kNarrowWidth)) break;
    if (std::ranges::count(cast, intention.character) > 0) continue;
    const std::optional<CandidatePlan> candidate =
        candidates_.errand({problem_.situation, intention, kLongestErrand, 1});
    if (!candidate) continue;
    cast.push_back(intention.character);
    actions.insert(actions.end(), candidate->steps.begin(), candidate->steps.end());
  }
  return actions;
}

std::vector<Action> ActionSelector::subplots(const Story& story) {
  std::set<world::ObjectId> cast;
  for (const Step& step : story.steps) {
    for (const Intention reason : step.reasons) cast.insert(reason.character);
  }
  const auto played = static_cast<std::uint32_t>(std::ranges::count(story.steps, true, &Step::by_player));
  const auto last = std::min(played, static_cast<std::uint32_t>(situations_.size() - 1));
  const std::size_t most = std::min<std::size_t>(problem_.settings->direction.max_cast, cast.size() + kNarrowWidth);
  std::vector<Action> actions;
  for (const Intention intention : suspects(problem_.situation, true, kSuspectsForOneWidth * kNarrowWidth)) {
    if (cast.size() >= most) break;
    if (cast.contains(intention.character)) continue;
    const std::uint32_t depth = std::min(steps_allowed(intention, last), kLongestSubplot);
    const std::optional<CandidatePlan> errand = candidates_.errand({problem_.situation, intention, depth, 0});
    if (!errand || !can_be_seen(*errand, intention, last)) continue;
    cast.insert(intention.character);
    actions.insert(actions.end(), errand->steps.begin(), errand->steps.end());
  }
  return actions;
}

bool ActionSelector::can_be_seen(const CandidatePlan& errand, Intention intention, std::uint32_t last) const {
  const StorySettings& settings = *problem_.settings;
  const std::vector<world::Assignment> changes = problem_.situation.state.changes_to(errand.end.state);
  for (std::uint32_t position = last; position > 0 && steps_allowed(intention, position) >= errand.executed;
       --position) {
    Situation then = situations_[position];
    then.state.assign(changes);
    if (is_in_sight(settings, intention.character, then)) return true;
  }
  return false;
}

std::vector<Intention> ActionSelector::suspects(const Situation& situation, bool bystanders, std::size_t most) {
  const world::Symbols& symbols = *situation.symbols;
  std::vector<std::pair<std::uint32_t, Intention>> found;
  const auto consider = [&](world::Arguments fact) {
    if (fact.size() != 2 || world::is_expression(fact[0]) || !world::is_expression(fact[1])) return true;
    const Intention intention{fact[0], fact[1]};
    if (bystanders && neighbourhood().distance(intention.character) == Neighbourhood::kFar) return true;
    const bool is_concerned = this->is_concerned(symbols.expression(intention.goal));
    if (is_concerned != bystanders && is_open(situation, intention)) found.emplace_back(0, intention);
    return true;
  };
  constexpr world::Head kIntends = world::predicate_head(pddl::kIntends);
  situation.state.for_each(situation.state.candidates(kIntends, {}), consider);
  for (const world::State::Mind& mind : situation.state.minds()) {
    for (const world::Atom& fact :
         mind.state->matching(kIntends, world::bindings_of(mind.character, world::kUnbound))) {
      if (!situation.state.get(fact)) consider(world::view(fact.arguments));
    }
  }
  if (bystanders || found.size() > most) {
    for (auto& [distance, intention] : found) {
      distance = neighbourhood().distance(intention.character) +
                 kWeightOfTheGoal * neighbourhood().distance(symbols.expression(intention.goal), intention.character);
    }
  }
  std::ranges::sort(found);
  std::ranges::stable_sort(
      found, {}, [&](const auto& each) { return std::pair(each.first, problem_.lot_of(each.second.character)); });
  std::vector<Intention> nearest(std::min(found.size(), most));
  for (std::size_t index = 0; index < nearest.size(); ++index) nearest[index] = found[index].second;
  return nearest;
}

void ActionSelector::pursue(const Situation& situation, Intention intention, const Round& round, Scheme so_far) {
  const CandidatePlanner::Candidates candidates =
      candidates_.find({situation, intention, steps_allowed(intention, round.position), round.width});
  if (so_far.cast == 0 && !candidates.thwarting.empty())
    so_far.steps = chase(intention, candidates.thwarting[0], round);
  for (const CandidatePlan& candidate :
       std::span(candidates.thwarting).first(std::min(candidates.thwarting.size(), kSchemesProposed))) {
    follow(candidate, situation, round, so_far);
  }
  for (const CandidatePlan& candidate : candidates.direct) {
    if (!candidate.end.holds(problem_.goal) || candidates.thwarting.empty())
      follow(candidate, situation, round, so_far);
  }
}

// If a plan ends in more blows than the pace allows at once, they must be dealt along the player's way. These are the
// steps that come up to the player so many positions earlier, and then keep up.
std::vector<Action> ActionSelector::chase(Intention intention, const CandidatePlan& plan, const Round& round) {
  std::vector<Action> actions;
  if (problem_.settings == nullptr) return actions;
  const auto blows = static_cast<std::uint32_t>(
      std::ranges::count(std::span(plan.steps).first(plan.executed), plan.steps[plan.executed - 1]));
  const std::uint32_t pace = problem_.settings->direction.max_steps_each;
  if (blows <= pace || round.position <= 1) return actions;
  std::uint32_t position = round.position - std::min(blows - pace, round.position - 1);
  for (Situation now = situations_[position];; now.apply(problem_.plan[position++])) {
    const std::vector<CandidatePlan> found =
        candidates_.find({now, intention, kLongestCandidate, round.width}).thwarting;
    if (found.empty()) break;
    const std::vector<Action>& steps = found[0].steps;
    actions.insert(actions.end(), steps.begin(), steps.end());
    for (auto step = steps.begin(); *step != steps[found[0].executed - 1]; ++step) now.apply(*step);
    if (position == round.position || !now.can_run(problem_.plan[position])) break;
  }
  return actions;
}

void ActionSelector::follow(const CandidatePlan& candidate, const Situation& before, const Round& round,
                            Scheme scheme) {
  scheme.steps.insert(scheme.steps.end(), candidate.steps.begin(), candidate.steps.end());
  scheme.executed += candidate.executed;
  ++scheme.cast;
  if (candidate.end.holds(problem_.goal)) {
    schemes_.push_back(std::move(scheme));
    return;
  }
  if (scheme.cast == kMostCandidatesInARow) return;
  // A goal of several parts may need several characters. Otherwise only a new intention can take it further.
  const bool is_nearer =
      problem_.goal.kind == pddl::Kind::And && std::ranges::any_of(problem_.goal.parts, [&](const auto& part) {
        return candidate.end.holds(part) && !before.holds(part);
      });
  for (const Intention intention : suspects(candidate.end, false, kSuspectsForOneWidth * round.width)) {
    if (is_nearer || !before.is_held(intention)) pursue(candidate.end, intention, round, scheme);
  }
}

bool ActionSelector::is_open(const Situation& situation, Intention intention) const {
  if (problem_.party().has(intention.character) || !problem_.may_act(intention.character)) return false;
  if (situation.state.believed_by(intention.character) == nullptr) return !situation.is_met(intention);
  const Situation believed = situation.believed_by(intention.character);
  return believed.is_held(intention) && !believed.is_met(intention);
}

bool ActionSelector::is_concerned(const pddl::Formula& goal) const {
  if (goal.kind == pddl::Kind::Object) return at_stake_.contains(goal.index);
  if (goal.kind == pddl::Kind::Atom && goal.parts.empty()) return true;
  return std::ranges::any_of(goal.parts, [&](const pddl::Formula& part) { return is_concerned(part); });
}

// By the pace, from when the intention is first held until the position.
std::uint32_t ActionSelector::steps_allowed(Intention intention, std::uint32_t position) const {
  if (problem_.settings == nullptr) return kLongestCandidate;
  const Direction& direction = problem_.settings->direction;
  std::uint32_t first = direction.first == First::Player ? 1 : 0;
  if (situations_[position].is_held(intention)) {
    while (first < position && !situations_[first].is_held(intention)) ++first;
  }
  const std::uint32_t pace = std::min(direction.max_steps_each, direction.max_others_in_a_row.value_or(kLoosestPace));
  return std::min(pace * (position + 1 - first), kLongestCandidate);
}

const Neighbourhood& ActionSelector::neighbourhood() {
  if (!neighbourhood_)
    neighbourhood_.emplace(problem_.situation, std::vector(at_stake_.begin(), at_stake_.end()), kNeighbours);
  return *neighbourhood_;
}

}  // namespace agley::story
