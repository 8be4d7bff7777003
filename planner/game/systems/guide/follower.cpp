#include "planner/game/systems/guide/follower.hpp"

#include <algorithm>

#include "planner/game/play/menu.hpp"
#include "planner/game/systems/guide/guide.hpp"
#include "planner/game/systems/guide/memory.hpp"
#include "planner/search/cheapest_plan.hpp"

namespace agley::game {
namespace {

constexpr double kFollowingAppeal = 12;
constexpr double kNormBreakingAppeal = 0.5;
constexpr double kGivingUpAppeal = 0.3;
constexpr std::int32_t kOffPlanPrice = 20;  // of a step with themes that the plan does not ask for; others cost 1
constexpr std::int64_t kFollowerNodes = 2000;

// Finds the player's next step in one leaf.
class Follower {
 public:
  Follower(const Draft& game, const guide::Progress& progress)
      : game_(game), progress_(progress), leaf_(game.loaded().guide.tree.plans[progress.path.back()]) {
    const std::span<const world::Rule> actions = game.grounding().task().actions();
    for (world::ActionId step = 0; step < actions.size(); ++step) {
      if (!actions[step].involves(game.player())) continue;
      const bool in_keeping =
          std::ranges::count(leaf_.actions, schema(step)) > 0 || game.loaded().guide.themes_of(schema(step)).empty();
      prices_.push_back({step, in_keeping ? 1 : kOffPlanPrice});
    }
  }

  // The plan's actions that the way to its end would leave out come first.
  std::optional<world::ActionId> next_step() const {
    const auto& end = leaf_.done ? leaf_.done : game_.loaded().guide.tree.goals[leaf_.goal].done;
    const std::vector<world::ActionId> way =
        end ? way_to(game_.grounding().compile(*end)) : std::vector<world::ActionId>();
    for (const pddl::SchemaId action : leaf_.actions) {
      const auto is_it = [&](world::ActionId step) { return schema(step) == action; };
      if (progress_.taken.contains(action) || std::ranges::any_of(way, is_it)) continue;
      if (const auto step = step_towards(action)) return step;
    }
    return way.empty() ? std::nullopt : std::optional(way.front());
  }

 private:
  pddl::SchemaId schema(world::ActionId step) const { return game_.grounding().symbols().actions[step].head; }

  std::vector<world::ActionId> way_to(const world::Condition& end) const {
    search::Budget budget(kFollowerNodes);
    return search::cheapest_plan(game_.grounding(), game_.now().state, end, prices_, budget).steps;
  }

  std::optional<world::ActionId> step_towards(pddl::SchemaId action) const {
    world::Choice ready;
    for (const search::PricedAction& priced : prices_) {
      if (schema(priced.action) != action) continue;
      const world::Condition& condition = game_.grounding().task().rules[priced.action].condition;
      if (holds(condition, game_.now().state)) return priced.action;
      offer(ready, condition);
    }
    world::Condition end;
    require(end, std::move(ready));
    const std::vector<world::ActionId> way = way_to(end);
    return way.empty() ? std::nullopt : std::optional(way.front());
  }

  const Draft& game_;
  const guide::Progress& progress_;
  const guide::Plan& leaf_;
  std::vector<search::PricedAction> prices_;
};

Option option_to_take(const Draft& game, world::ActionId step, double appeal) {
  return {game.grounding().action_text(step), appeal, [step](Draft& draft) { draft.perform(step); }};
}

void add_norm_breaking(const Draft& game, std::vector<Option>& options) {
  const std::vector<guide::Norm> norms = policy_in_force(game).norms;
  std::vector<world::ActionId> steps = available_actions(game.now(), game.player());
  std::erase_if(steps, [&](world::ActionId step) {
    return std::ranges::none_of(norms, [&](const guide::Norm& norm) {
      return norm.duty == guide::Duty::Prohibit && norm.action == game.grounding().symbols().actions[step].head;
    });
  });
  for (const world::ActionId step : steps) {
    options.push_back(option_to_take(game, step, kNormBreakingAppeal / static_cast<double>(steps.size())));
  }
}

}  // namespace

void add_followers_options(const Draft& game, std::vector<Option>& options) {
  add_norm_breaking(game, options);
  const guide::Progress progress = recall_progress(game);
  if (progress.path.empty()) return;
  if (const auto step = Follower(game, progress).next_step()) {
    options.push_back(option_to_take(game, *step, kFollowingAppeal));
  }
  options.push_back(
      {"give_up " + game.loaded().guide.tree.plans[progress.path.back()].name, kGivingUpAppeal, give_up_plan});
}

}  // namespace agley::game
