#include "planner/play/live/errands.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "planner/story/goal_pattern.hpp"

namespace agley::play {
namespace {

using Effort = Deliberation::Effort;

constexpr std::int64_t kTurnsBetweenSearches = kLongestHold + 1;
constexpr std::int64_t kTurnsBetweenReviews = 16;  // of a whole plan, in a large world
constexpr std::size_t kShortPlan = 2;              // which is always reviewed whole
constexpr std::int64_t kWorkForOneRequest = 50'000;
constexpr std::int64_t kWorkWorthCompacting = 1500;

// Grounding a task takes milliseconds where there are so many objects, and soon far longer.
constexpr std::size_t kMostObjectsToGround = 64;
constexpr int kMostThoroughSearches = 6;
constexpr int kMostMistakesAtOnce = 4;

}  // namespace

Errands::Errands(LiveContext& context, bool is_news)
    : context_(context), is_news_(is_news), planner_(context.game.situation()) {}

bool Errands::is_due(world::ObjectId character, std::int64_t period) const {
  return (context_.memory.turn + character) % period == 0;
}

bool Errands::is_tiny() const {
  return !context_.is_large() && context_.symbols().description().objects.size() <= kMostObjectsToGround;
}

bool Errands::has_work_left() const {
  return planner_.work() <= kWorkForOneRequest && !context_.budget.deadline().passed();
}

// Its step was offered earlier in this turn. The game may be showing it, so it stands for as long as it can run.
bool Errands::is_under_way(world::ObjectId character, const Life& life) const {
  return !is_news_ && !life.steps.empty() && !life.has_finished && !life.waiting_since &&
         !context_.memory.taken.characters.contains(character);
}

std::vector<world::ObjectId> Errands::characters() const {
  const world::Situation& now = context_.game.situation();
  std::vector<world::ObjectId> found;
  if (now.may_be_mistaken()) {
    // An intention may be held in belief alone.
    std::ranges::copy_if(context_.symbols().objects_of(pddl::kObjectType), std::back_inserter(found),
                         [&](world::ObjectId each) { return !now.believed_by(each).intentions(each).empty(); });
  } else {
    const std::array anyones{world::kUnbound, world::kUnbound};
    now.state.for_each(now.state.candidates(world::predicate_head(pddl::kIntends), anyones),
                       [&](world::Arguments fact) {
                         if (!world::is_expression(fact[0])) found.emplace_back(fact[0]);
                         return true;
                       });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
  }
  std::erase_if(found, [&](world::ObjectId each) { return context_.party.has(each); });
  return found;
}

void Errands::review() {
  for (auto& [character, life] : context_.memory.lives) {
    if (!life.steps.empty() && !keeps_plan(character, life)) life.drop_plan();
  }
}

bool Errands::keeps_plan(world::ObjectId character, Life& life) {
  const Deliberation mind(context_, planner_, character);
  const Deliberation::Goal* goal = mind.find(life.goal);
  if (goal == nullptr || goal->is_met || context_.party.has(character) || (life.is_hostile && context_.shows_mercy))
    return false;
  const std::optional<world::Action> step = context_.read(life.steps.front());
  if (!step || context_.is_barred(*step) || !mind.believed().can_run(*step)) return false;
  if (!context_.game.situation().can_run(*step)) {
    context_.bar(*step, true);
    return false;
  }
  if (context_.foresight.deterrent(mind.believed(), *step, goal->intention)) return false;
  const bool is_review_due = !context_.is_large() || life.is_hostile || life.has_strayed ||
                             life.steps.size() <= kShortPlan || (is_news_ && is_due(character, kTurnsBetweenReviews));
  // What it has just seen or been told may leave even a step that is under way without a point.
  if (is_review_due && (!is_under_way(character, life) || context_.game.situation().may_be_mistaken())) {
    const auto steps = context_.read(life.steps);
    const std::optional<world::Situation> end = steps ? mind.outcome_of(*steps, *goal) : std::nullopt;
    if (!end || !(life.is_partial || end->is_met(goal->intention))) return false;
  }
  next_[character] = {goal->intention, *step, life.is_hostile, life.steps.size(), is_under_way(character, life)};
  return true;
}

Effort Errands::effort_for(world::ObjectId character, const Life& life) {
  const bool is_time = life.has_finished || (is_news_ && is_due(character, kTurnsBetweenSearches));
  return is_tiny() && is_time && thorough_searches_++ < kMostThoroughSearches ? Effort::Thorough : Effort::Quick;
}

// A first step that is possible only in the character's belief is tried and found wanting on the spot.
std::optional<Errand> Errands::choose(Deliberation& mind, Effort effort, std::size_t rank) {
  for (int mistakes = 0; mistakes < kMostMistakesAtOnce; ++mistakes) {
    std::optional<Errand> errand = mind.choose(effort, rank);
    if (!errand || context_.game.situation().can_run(errand->steps.front())) return errand;
    context_.bar(errand->steps.front(), true);
  }
  return std::nullopt;
}

void Errands::adopt(const Errand& errand) {
  const world::Symbols& symbols = context_.symbols();
  Life& life = context_.memory.lives[errand.intention.character];
  life.goal = symbols.text(errand.intention.goal);
  life.steps = symbols.texts(errand.steps);
  life.is_hostile = errand.is_hostile;
  life.is_partial = errand.is_partial;
  std::erase(life.left, life.goal);
  for (const world::Intention lost : errand.gives_up) {
    if (std::ranges::count(life.left, symbols.text(lost.goal)) == 0) life.left.push_back(symbols.text(lost.goal));
  }
  next_[errand.intention.character] = {errand.intention, errand.steps.front(), errand.is_hostile, errand.steps.size()};
}

void Errands::resume(const std::set<world::ObjectId>& schemers) {
  for (auto& [character, life] : context_.memory.lives) {
    if (!life.steps.empty() || life.goal.empty() || schemers.contains(character)) continue;
    if (!has_work_left()) return;
    if (planner_.work() > kWorkWorthCompacting) context_.compact_footing();
    Deliberation mind(context_, planner_, character);
    const Deliberation::Goal* goal = mind.find(std::exchange(life.goal, {}));
    life.has_finished = true;
    if (goal == nullptr || goal->is_met || context_.party.has(character)) continue;
    const std::optional<Errand> errand = mind.plan_for(*goal, effort_for(character, life));
    if (errand && context_.game.situation().can_run(errand->steps.front())) adopt(*errand);
  }
}

bool Errands::breaks_away(world::ObjectId character, const world::Action* schemed) {
  const world::Situation& now = context_.game.situation();
  if (context_.memory.taken.characters.contains(character)) return false;
  if (schemed != nullptr && now.can_run(*schemed) && goal_reached_by(now, character, *schemed)) return false;
  const Life& life = context_.memory.lives[character];
  Deliberation mind(context_, planner_, character);
  std::optional<Errand> errand = choose(mind, Effort::OneStep, SIZE_MAX);
  if (!errand && schemed == nullptr && is_overdue(character))
    errand = choose(mind, effort_for(character, life), SIZE_MAX);
  if (errand) adopt(*errand);
  return errand.has_value();
}

void Errands::plan(const std::set<world::ObjectId>& schemers) {
  std::vector<world::ObjectId> everyone = characters();
  if (everyone.empty()) return;
  // If the work runs out, someone else comes first in the next turn.
  constexpr std::size_t kStride = 61;
  const auto first = static_cast<std::size_t>(context_.memory.turn) * kStride % everyone.size();
  std::ranges::rotate(everyone, everyone.begin() + static_cast<std::ptrdiff_t>(first));
  for (const world::ObjectId character : everyone) {
    if (!has_work_left()) return;
    if (planner_.work() > kWorkWorthCompacting) context_.compact_footing();
    const auto life = context_.memory.lives.find(character);
    const bool has_finished = life != context_.memory.lives.end() && life->second.has_finished;
    if (schemers.contains(character) || (!has_finished && context_.memory.taken.characters.contains(character)))
      continue;
    if (!context_.is_large() || has_finished || is_due(character, kTurnsBetweenSearches)) think(character);
  }
}

void Errands::think(world::ObjectId character) {
  Deliberation mind(context_, planner_, character);
  const auto known = context_.memory.lives.find(character);
  if (known != context_.memory.lives.end()) {
    std::erase_if(known->second.left, [&](const std::string& goal) { return mind.find(goal) == nullptr; });
  }
  static const Life idle;
  const Life& life = known == context_.memory.lives.end() ? idle : known->second;
  if (!mind.wants_anything() || is_under_way(character, life)) return;
  const Deliberation::Goal* current = life.steps.empty() ? nullptr : mind.find(life.goal);
  const std::size_t rank = current == nullptr ? SIZE_MAX : current->rank;
  const bool wants_more = std::ranges::any_of(
      mind.goals(), [&](const Deliberation::Goal& goal) { return !goal.is_met && goal.rank < rank; });
  if (const auto errand = wants_more ? choose(mind, effort_for(character, life), rank) : std::nullopt) {
    adopt(*errand);
  } else if (current != nullptr) {
    seize_chance(life, *current, mind);
  }
}

// A goal that one step would reach need not wait for the plan to end, if the plan survives that step.
void Errands::seize_chance(const Life& life, const Deliberation::Goal& current, Deliberation& mind) {
  if (life.steps.size() == 1) return;
  for (const Deliberation::Goal& goal : mind.goals()) {
    const std::optional<Errand> chance = goal.is_met ? std::nullopt : mind.plan_for(goal, Effort::OneStep);
    if (!chance || !context_.game.situation().can_run(chance->steps.front())) continue;
    if (&goal == &current) {
      adopt(*chance);
      return;
    }
    std::vector<world::Action> steps = context_.read(life.steps).value_or(std::vector<world::Action>());
    steps.insert(steps.begin(), chance->steps.front());
    const std::optional<world::Situation> end = mind.outcome_of(steps, current);
    if (!end || !end->is_met(goal.intention) || !(life.is_partial || end->is_met(current.intention))) continue;
    next_[goal.intention.character] = {goal.intention, steps.front(), chance->is_hostile};
    return;
  }
}

std::vector<Errands::NextStep> Errands::next_steps() const {
  const LiveMemory& memory = context_.memory;
  std::vector<std::pair<std::pair<std::int64_t, std::size_t>, const NextStep*>> order;
  for (const auto& [character, step] : next_) {
    if (memory.taken.characters.contains(character)) continue;
    order.push_back({{memory.lives.at(character).waiting_since.value_or(memory.turn), step.steps_left}, &step});
  }
  std::ranges::stable_sort(order, {}, [](const auto& each) { return each.first; });
  std::vector<NextStep> steps;
  steps.reserve(order.size());
  for (const auto& each : order) steps.push_back(*each.second);
  return steps;
}

bool Errands::is_overdue(world::ObjectId character) const {
  const LiveMemory& memory = context_.memory;
  const auto life = memory.lives.find(character);
  return life != memory.lives.end() && memory.turn - life->second.waiting_since.value_or(memory.turn) >= kLongestHold;
}

bool Errands::would_set_out(world::ObjectId character) {
  if (!is_overdue(character) || context_.memory.taken.characters.contains(character)) return false;
  return Deliberation(context_, planner_, character).choose(Effort::Quick).has_value();
}

bool Errands::would_take_up(world::Intention intention) const {
  const auto current = next_.find(intention.character);
  if (current == next_.end()) return true;
  const auto rank_of = [&](world::Intention each) {
    return story::first_match(context_.settings.believability.priorities, context_.symbols(), each);
  };
  return rank_of(intention) < rank_of(current->second.intention);
}

void Errands::give_way(world::Intention intention) {
  next_.erase(intention.character);
  Life& life = context_.memory.lives[intention.character];
  life.drop_plan();
  life.goal = context_.symbols().text(intention.goal);
}

bool Errands::has_a_way(world::ObjectId character) {
  Deliberation mind(context_, planner_, character);
  const std::optional<Errand> errand = mind.choose(is_tiny() ? Effort::Thorough : Effort::Quick);
  return errand && context_.game.situation().can_run(errand->steps.front());
}

}  // namespace agley::play
