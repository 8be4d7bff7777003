#include "planner/play/live/deliberation.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/search/planner.hpp"
#include "planner/story/goal_pattern.hpp"
#include "planner/story/solve.hpp"

namespace agley::play {
namespace {

constexpr std::int64_t kNodesForAnErrand = 500;
constexpr std::size_t kMostStepsShunned = 4;

}  // namespace

std::optional<world::Intention> goal_reached_by(const world::Situation& situation, world::ObjectId agent,
                                                const world::Action& step) {
  const BelievedSituation believed(situation, agent);
  std::optional<world::Situation> after;
  for (const world::Intention intention : believed->intentions(agent)) {
    if (believed->is_met(intention)) continue;
    if (!after) after = believed->after(step);
    if (after->is_met(intention)) return intention;
  }
  return std::nullopt;
}

std::vector<pddl::Formula> mistakes_behind(const world::Situation& truth, world::ObjectId character,
                                           std::span<const world::Action> steps) {
  const world::Situation believed = truth.believed_by(character).without_beliefs();
  const std::size_t possible = steps_that_run(believed, steps);
  std::vector<pddl::Formula> mistakes;
  for (const world::Assignment& correction : believed.state.changes_to(truth.state)) {
    const world::Head head = correction.atom.head;
    if (world::is_function(head) || truth.symbols->rules().readers(head).empty()) continue;
    world::Situation corrected = believed;
    corrected.state.assign({&correction, 1});
    if (steps_that_run(std::move(corrected), steps) >= possible) continue;
    const pddl::Formula fact = truth.symbols->formula(correction.atom);
    mistakes.push_back(correction.content ? pddl::negation(fact) : fact);
  }
  return mistakes;
}

Deliberation::Deliberation(LiveContext& context, search::LiftedPlanner& planner, world::ObjectId character)
    : context_(context), planner_(planner), character_(character), believed_(context.footing(), character) {
  for (const world::Intention intention : believed_->intentions(character)) {
    goals_.push_back({intention,
                      story::first_match(context.settings.believability.priorities, context.symbols(), intention),
                      believed_->is_met(intention)});
  }
  if (!std::ranges::is_sorted(goals_, {}, &Goal::rank)) std::ranges::stable_sort(goals_, {}, &Goal::rank);
}

const Deliberation::Goal* Deliberation::find(const std::string& goal) const {
  const auto found = std::ranges::find_if(
      goals_, [&](const Goal& each) { return context_.symbols().text(each.intention.goal) == goal; });
  return found == goals_.end() ? nullptr : &*found;
}

bool Deliberation::wants_anything() const { return !std::ranges::all_of(goals_, &Goal::is_met); }

std::optional<Errand> Deliberation::choose(Effort effort, std::size_t rank) {
  std::optional<Errand> best;
  for (const Goal& goal : goals_) {
    if (goal.rank >= rank) break;
    std::optional<Errand> errand = goal.is_met ? std::nullopt : plan_for(goal, effort);
    if (!errand || (best && best->steps.size() <= errand->steps.size())) continue;
    best = std::move(errand);
    rank = goal.rank + 1;
  }
  return best;
}

std::optional<Errand> Deliberation::plan_for(const Goal& goal, Effort effort) {
  auto path = find_path(goal, effort);
  shunned_.clear();
  if (path) return errand_of(goal, std::move(*path));
  return effort == Effort::Thorough ? delegate(goal) : std::nullopt;
}

// Foresight is too dear to ask of every step that a planner tries. So a plan is checked whole, and the next one goes
// round the step that failed.
std::optional<search::LiftedPlanner::Path> Deliberation::find_path(const Goal& goal, Effort effort) {
  while (shunned_.size() <= kMostStepsShunned) {
    auto path = planner_.plan({*believed_, character_, context_.symbols().expression(goal.intention.goal),
                               [&](const world::Action& step) { return allows(step); },
                               [&](const world::Situation& situation) { return tolerates(goal, situation); },
                               effort == Effort::OneStep ? 1 : search::LiftedPlanner::kMostSteps});
    if (!path && effort == Effort::Thorough) path = search_task(goal);
    std::optional<world::Action> deterred = path ? first_deterred(path->steps, goal) : std::nullopt;
    if (!deterred) return path;
    shunned_.push_back(std::move(*deterred));
  }
  return std::nullopt;
}

// The steps must run.
std::optional<world::Action> Deliberation::first_deterred(std::span<const world::Action> steps,
                                                          const Goal& goal) const {
  if (!context_.foresight.has_more_to_lose(*believed_, goal.intention)) return std::nullopt;
  world::Situation now = *believed_;
  for (const world::Action& step : steps) {
    const world::Situation before = std::exchange(now, now.after(step));
    if (context_.foresight.deterrent(before, now, goal.intention)) return step;
  }
  return std::nullopt;
}

bool Deliberation::allows(const world::Action& step) const {
  if (context_.is_barred(step) || std::ranges::count(shunned_, step) > 0) return false;
  if (context_.symbols().schema(step).agents.size() == 1) return true;
  return std::ranges::all_of(context_.symbols().agents(step), [&](world::ObjectId agent) {
    return agent == character_ || (!context_.party.has(agent) && goal_reached_by(*believed_, agent, step));
  });
}

bool Deliberation::tolerates(const Goal& goal, const world::Situation& situation) const {
  const world::Symbols& symbols = context_.symbols();
  for (const Goal& higher : goals_) {
    if (higher.rank >= goal.rank) break;
    if (higher.is_met && !situation.is_met(higher.intention)) return false;
    for (const world::Intention other : situation.intentions(character_)) {
      const bool is_opposed =
          story::are_opposed(symbols.expression(higher.intention.goal), symbols.expression(other.goal));
      if (is_opposed && !believed_->is_held(other)) return false;
    }
  }
  return true;
}

std::optional<world::Situation> Deliberation::outcome_of(std::span<const world::Action> steps, const Goal& goal) const {
  std::optional<world::Situation> end = end_of(steps, goal);
  return end && !first_deterred(steps, goal) ? end : std::nullopt;
}

std::optional<world::Situation> Deliberation::end_of(std::span<const world::Action> steps, const Goal& goal) const {
  world::Situation situation = *believed_;
  try {
    for (const world::Action& step : steps) {
      if (!situation.can_run(step) || !allows(step)) return std::nullopt;
      situation.apply(step);
      if (!tolerates(goal, situation)) return std::nullopt;
    }
  } catch (const world::UnsettledAxioms&) {
    return std::nullopt;
  }
  return situation;
}

std::optional<search::LiftedPlanner::Path> Deliberation::search_task(const Goal& goal) {
  search::Budget share = context_.budget.share(kNodesForAnErrand);
  const auto price = [&](const world::Action& step) { return allows(step) ? std::optional(1) : std::nullopt; };
  search::Plan plan =
      search::Planner(*believed_, character_)
          .plan(context_.symbols().expression(goal.intention.goal), share, price, search::Optimality::Cheap);
  context_.budget.charge(share);
  std::optional<world::Situation> end = plan.steps.empty() ? std::nullopt : end_of(plan.steps, goal);
  if (!end) return std::nullopt;
  return search::LiftedPlanner::Path{std::move(plan.steps), std::move(*end)};
}

// The character's own steps at the start of the shortest story that reaches the goal, up to handing it to someone else.
std::optional<Errand> Deliberation::delegate(const Goal& goal) {
  const world::Symbols& symbols = context_.symbols();
  if (symbols.rules().writers(world::predicate_head(pddl::kDelegated)).empty()) return std::nullopt;
  search::Budget share = context_.budget.share(kNodesForAnErrand);
  const story::Solution solution =
      story::solve(*believed_, symbols.expression(goal.intention.goal),
                   {.aim = story::Aim::Shortest, .believability = context_.settings.believability}, share);
  context_.budget.charge(share);
  if (solution.stories.empty()) return std::nullopt;

  const std::vector<story::Step>& story = solution.stories.front().steps;
  Errand errand{goal.intention, {}, story.back().after.holds(context_.stakes), true};
  for (const story::Step& step : story) {
    if (!symbols.involves(step.action, character_)) break;
    errand.steps.push_back(step.action);
  }
  if (errand.steps.empty() || (errand.is_hostile && context_.shows_mercy) || !outcome_of(errand.steps, goal))
    return std::nullopt;
  return errand;
}

// Two goals that exclude each other would have a character pace between them, so one that it has left for the other is
// taken up again only if that costs it nothing.
std::optional<Errand> Deliberation::errand_of(const Goal& goal, search::LiftedPlanner::Path path) const {
  Errand errand{goal.intention, std::move(path.steps), path.end.holds(context_.stakes)};
  if (errand.is_hostile && context_.shows_mercy) return std::nullopt;
  for (const Goal& other : goals_) {
    if (other.rank == goal.rank && other.is_met && !path.end.is_met(other.intention))
      errand.gives_up.push_back(other.intention);
  }
  const auto life = context_.memory.lives.find(character_);
  const bool was_left = life != context_.memory.lives.end() &&
                        std::ranges::count(life->second.left, context_.symbols().text(goal.intention.goal)) > 0;
  return was_left && !errand.gives_up.empty() ? std::nullopt : std::optional(std::move(errand));
}

}  // namespace agley::play
