#include "planner/play/live/goal_recognition.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/saves/digest.hpp"
#include "planner/search/lifted_planner.hpp"
#include "planner/search/planner.hpp"

namespace agley::play {
namespace {

constexpr std::size_t kMostBranches = 8;
constexpr std::size_t kMostPossibleGoals = 16;
constexpr std::int64_t kNodesForADistance = 100;
constexpr std::int64_t kStrayingOfAStep = 100;
constexpr std::int64_t kPercentRemembered = 75;  // at each step

enum class GoalSource : std::uint8_t { System, Game, Intention };

struct PossibleGoal {
  pddl::Formula condition;
  GoalSource source = GoalSource::Game;
  GoalGuess guess;
  std::optional<std::int64_t> distance;  // nothing if no way was found
};

// The terms of its disjunctive normal form, as far as `and` and `or` go. It stops once there are too many.
void add_branches(const pddl::Formula& goal, pddl::Formulas& branches) {
  const auto is_choice = [](const pddl::Formula& part) { return part.kind == pddl::Kind::Or && !part.parts.empty(); };
  pddl::Formulas parts = pddl::conjuncts_of(goal);
  const auto choice = std::ranges::find_if(parts, is_choice);
  if (choice == parts.end()) {
    branches.push_back(goal);
    return;
  }
  const std::vector<pddl::Formula> options = std::move(choice->parts);
  for (const pddl::Formula& option : options) {
    if (branches.size() > kMostBranches) return;
    *choice = option;
    add_branches(parts.size() == 1 ? option : pddl::conjunction(parts), branches);
  }
}

std::vector<PossibleGoal> possible_goals(const LiveContext& context, const std::optional<pddl::Formula>& games) {
  const world::Situation& now = context.game.situation();
  std::vector<PossibleGoal> goals;
  const auto add = [&](const pddl::Formula& condition, GoalSource source) {
    if (goals.size() == kMostPossibleGoals || now.holds(condition)) return;
    GoalGuess guess{digest(now.description().show(condition))};
    if (std::ranges::any_of(goals, [&](const PossibleGoal& each) { return each.guess.goal == guess.goal; })) return;
    const auto known = std::ranges::find(context.memory.guesses, guess.goal, &GoalGuess::goal);
    goals.push_back({condition, source, known == context.memory.guesses.end() ? guess : *known});
  };
  pddl::Formulas branches;
  if (games) add_branches(*games, branches);
  if (branches.size() > kMostBranches) branches = {*games};
  for (const pddl::Formula& branch : branches) add(branch, GoalSource::Game);

  pddl::Formulas asked;
  const TurnTransaction game = context.game.view();
  for (const System* system : context.loaded().systems.used()) system->add_player_goals(game, asked);
  for (const pddl::Formula& condition : asked) add(condition, GoalSource::System);
  for (const world::Intention intention : now.intentions(context.settings.player))
    add(context.symbols().expression(intention.goal), GoalSource::Intention);
  return goals;
}

// In the player's own steps, from one situation.
class GoalDistances {
 public:
  GoalDistances(LiveContext& context, search::LiftedPlanner& quick, const world::Situation& from)
      : context_(context), quick_(quick), from_(from) {}

  std::optional<std::int64_t> to(const pddl::Formula& goal) {
    const auto any = [](const auto& /*step_or_situation*/) { return true; };
    if (const auto path = quick_.plan({from_, context_.settings.player, goal, any, any}))
      return std::ssize(path->steps);
    if (context_.is_large()) return std::nullopt;
    if (!thorough_) thorough_.emplace(from_, context_.settings.player);
    search::Budget share = context_.budget.share(kNodesForADistance);
    const search::Plan plan = thorough_->plan(goal, share, {}, search::Optimality::Cheap);
    context_.budget.charge(share);
    return plan.outcome == search::Outcome::Solved ? std::optional(std::ssize(plan.steps)) : std::nullopt;
  }

 private:
  LiveContext& context_;
  search::LiftedPlanner& quick_;
  const world::Situation& from_;
  std::optional<search::Planner> thorough_;
};

// Only the differences between the goals count, so a step that serves none of them says nothing.
void note_straying(std::vector<PossibleGoal>& goals, GoalDistances before, std::int64_t steps) {
  std::vector<std::int64_t> strayed;
  strayed.reserve(goals.size());
  for (const PossibleGoal& goal : goals) {
    const std::optional<std::int64_t> earlier = goal.distance ? before.to(goal.condition) : std::nullopt;
    strayed.push_back(earlier ? std::clamp<std::int64_t>(steps + *goal.distance - *earlier, 0, 2 * steps) : steps);
  }
  const std::int64_t least = std::ranges::min(strayed);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    std::int64_t& sum = goals[index].guess.strayed;
    for (std::int64_t step = 0; step < steps; ++step) sum = sum * kPercentRemembered / 100;
    sum += (strayed[index] - least) * kStrayingOfAStep;
  }
}

}  // namespace

std::optional<pddl::Formula> recognise_goal(LiveContext& context, std::span<const PerformedStep> performed,
                                            bool is_news) {
  if (std::optional<pddl::Formula> heading = context.game.heading()) return heading;
  std::optional<pddl::Formula> games = context.game.goal();
  std::vector<PossibleGoal> goals = possible_goals(context, games);
  std::vector<GoalGuess>& guesses = context.memory.guesses;
  if (goals.size() <= 1) {
    guesses.clear();
    return goals.empty() ? games : goals.front().condition;
  }
  for (const PossibleGoal& goal : goals) {
    if (!is_news && !guesses.empty() && goal.guess.goal == guesses.front().goal) return goal.condition;
  }

  search::LiftedPlanner quick(context.game.situation());
  GoalDistances from_here(context, quick, context.game.situation());
  for (PossibleGoal& goal : goals) goal.distance = from_here.to(goal.condition);
  const auto is_players = [&](const PerformedStep& step) {
    return context.symbols().involves(step.action, context.settings.player);
  };
  if (const auto first = std::ranges::find_if(performed, is_players); first != performed.end())
    note_straying(goals, {context, quick, first->before}, std::ranges::count_if(performed, is_players));

  std::ranges::stable_sort(goals, {}, [](const PossibleGoal& goal) {
    return std::tuple(!goal.distance, goal.guess.strayed, goal.source, goal.distance);
  });
  guesses.clear();
  if (!goals.front().distance) return games ? games : goals.front().condition;
  for (const PossibleGoal& goal : goals) guesses.push_back(goal.guess);
  return goals.front().condition;
}

}  // namespace agley::play
