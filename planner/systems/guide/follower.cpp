#include "planner/systems/guide/follower.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "planner/pddl/formula_builder.hpp"
#include "planner/search/planner.hpp"
#include "planner/systems/guide/notes.hpp"
#include "planner/systems/guide/system.hpp"

namespace agley::guide {
namespace {

constexpr double kFollowingAppeal = 12;
constexpr double kNormBreakingAppeal = 0.5;
constexpr double kGivingUpAppeal = 0.3;
constexpr std::int32_t kOffPlanPrice = 20;  // of a step with themes that the plan does not ask for; others cost 1
constexpr std::int64_t kFollowerNodes = 2000;

// That some step of this action, with the character among its agents, can run.
pddl::Formula can_take(const pddl::Schema& action, world::ObjectId character) {
  pddl::Formulas ways;
  for (const pddl::Formula& agent : action.agents) {
    const pddl::Formula is_agent = pddl::equality(agent, pddl::object_term(character));
    ways.push_back(pddl::exists(action.parameters, pddl::conjunction({is_agent, action.condition})));
  }
  return pddl::disjunction(std::move(ways));
}

// Finds the player's next step in one leaf.
class Follower {
 public:
  Follower(const TurnTransaction& game, const GuideState& state)
      : game_(game),
        state_(state),
        leaf_(config_of(game.loaded()).tree.plans[state.path.back()]),
        planner_(game.now(), game.player()) {}

  // The plan's actions that the way to its end would leave out come first.
  std::optional<world::Action> next_step() {
    const auto& end = leaf_.done ? leaf_.done : config_of(game_.loaded()).tree.goals[leaf_.goal].done;
    const std::vector<world::Action> way = end ? way_to(*end) : std::vector<world::Action>();
    for (const pddl::SchemaId action : leaf_.actions) {
      if (state_.taken.contains(action) || std::ranges::count(way, action, &world::Action::schema) > 0) continue;
      if (auto step = step_towards(action)) return step;
    }
    return first_of(way);
  }

 private:
  static std::optional<world::Action> first_of(const std::vector<world::Action>& steps) {
    return steps.empty() ? std::nullopt : std::optional(steps.front());
  }

  std::vector<world::Action> way_to(const pddl::Formula& end) {
    const search::Prices prices = [this](const world::Action& step) {
      const bool in_keeping = std::ranges::count(leaf_.actions, step.schema) > 0 ||
                              config_of(game_.loaded()).themes_of(step.schema).empty();
      return in_keeping ? 1 : kOffPlanPrice;
    };
    search::Budget budget(kFollowerNodes);
    return planner_.plan(end, budget, prices).steps;
  }

  std::optional<world::Action> step_towards(pddl::SchemaId action) {
    const std::vector<world::Action> ready = game_.now().actions_of(game_.player(), action);
    return first_of(ready.empty() ? way_to(can_take(game_.description().actions[action], game_.player())) : ready);
  }

  const TurnTransaction& game_;
  const GuideState& state_;
  const Plan& leaf_;
  search::Planner planner_;
};

play::PlayerOption option_to_take(const TurnTransaction& game, const world::Action& step, double appeal) {
  return {game.symbols().text(step), appeal, [step](TurnTransaction& turn) { turn.perform(step); }};
}

void add_norm_breaking(const TurnTransaction& game, std::vector<play::PlayerOption>& options) {
  std::set<world::Action> steps;
  for (const Norm& norm : policy_in_force(game).norms) {
    if (norm.duty != Duty::Prohibit) continue;
    std::ranges::copy_if(
        game.now().actions_of(game.player(), norm.about.action), std::inserter(steps, steps.end()),
        [&](const world::Action& step) { return norm.about.matches(game.symbols(), game.party(), step); });
  }
  for (const world::Action& step : steps) {
    options.push_back(option_to_take(game, step, kNormBreakingAppeal / static_cast<double>(steps.size())));
  }
}

}  // namespace

void add_followers_options(const TurnTransaction& game, std::vector<play::PlayerOption>& options) {
  add_norm_breaking(game, options);
  const GuideState state = recall_state(game);
  if (state.path.empty()) return;
  if (const auto step = Follower(game, state).next_step()) {
    options.push_back(option_to_take(game, *step, kFollowingAppeal));
  }
  options.push_back(
      {"give_up " + config_of(game.loaded()).tree.plans[state.path.back()].name, kGivingUpAppeal, give_up_plan});
}

}  // namespace agley::guide
