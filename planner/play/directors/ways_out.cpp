#include "planner/play/directors/ways_out.hpp"

#include <algorithm>
#include <ranges>

#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/play/directors/persistence.hpp"
#include "planner/play/directors/replanner.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/play/saves/fit.hpp"

namespace agley::play {
namespace {

using ActionList = std::vector<world::Action>;

constexpr int kPlansForAFirstStep = 4;
constexpr int kMostPlansMade = 24;
constexpr std::int64_t kNodesForACheck = 400;

// The game's, if the plan was for that. Otherwise it served a quest, or there is none, and its last step is the aim.
pddl::Formula aim_of(const TurnTransaction& game, const world::Situation& start, std::span<const world::Action> plan) {
  world::Situation before = start;
  for (const world::Action& step : plan.first(plan.size() - 1)) before.apply(step);
  const world::Situation end = before.after(plan.back());
  if (auto goal = player_goal(game.loaded(), start, game.notes()); goal && end.holds(*goal)) return *goal;
  pddl::Formula aim{.kind = pddl::Kind::And};
  for (const std::string& fact : world::difference(before, end, 0).add) {
    std::optional<pddl::Formula> condition = read_saved_condition(start.description(), fact);
    if (condition && condition->kind == pddl::Kind::Atom && condition->index != pddl::kIntends)
      aim.parts.push_back(std::move(*condition));
  }
  return aim;
}

class WayOutSearch {
 public:
  WayOutSearch(const TurnTransaction& game, const DirectorInput& input, std::span<const world::Action> plan,
               const story::ThwartResult& told, bool rewinds, search::Budget& budget)
      : game_(game),
        scheme_(*told.scheme),
        last_(told.story.steps.back()),
        start_(rewinds ? last_.before : last_.after),
        facts_(start_.without_beliefs()),
        stakes_(start_.holds(input.goal) ? stakes(game.loaded(), start_) : input.goal),
        input_{start_, input.settings, stakes_, input.script},
        rest_(plan.subspan(told.rank.plan_executed - (rewinds && last_.by_player ? 1 : 0))),
        is_poised_(rewinds && !last_.by_player && last_.after.holds(input.goal)),
        aim_(aim_of(game, input.situation, plan)),
        replanner_(start_, input.settings, aim_, rest_, budget),
        budget_(budget) {}

  story::WaysOut run(std::size_t most) {
    story::WaysOut found{start_};
    for (const world::Action& first : start_.actions_of(input_.settings.player)) {
      if (found.plans.size() == most || plans_made_ >= kMostPlansMade || budget_.ended()) break;
      ActionList plan = way_beginning_with(first);
      const auto is_a_sequel = [&](const ActionList& other) {
        return std::ranges::equal(plan | std::views::drop(1), other);
      };
      if (plan.empty() || std::ranges::any_of(found.plans, is_a_sequel)) continue;
      // A step that only comes before another way out is no way of its own.
      std::erase_if(found.plans,
                    [&](const ActionList& other) { return std::ranges::equal(other | std::views::drop(1), plan); });
      found.plans.push_back(std::move(plan));
    }
    std::ranges::stable_sort(found.plans, {}, &ActionList::size);
    return found;
  }

 private:
  // Whether the very same blow would land here. That saves most searches.
  bool is_exposed(const world::Situation& now) const {
    if (now.holds(stakes_)) return true;
    if (!is_poised_ || !now.can_run(last_.action)) return false;
    const auto still_wants = [&](world::Intention reason) { return now.believed_by(reason.character).is_held(reason); };
    return std::ranges::all_of(last_.reasons, still_wants) && now.after(last_.action).holds(stakes_);
  }

  // Empty if none is found.
  ActionList way_beginning_with(const world::Action& first) {
    const world::Situation next = start_.after(first);
    if (next.holds(stakes_) || (!next.holds(aim_) && is_exposed(next))) return {};
    std::vector<world::Atom> shunned;
    for (int tried = 0; tried < kPlansForAFirstStep && ++plans_made_ <= kMostPlansMade; ++tried) {
      std::optional<ActionList> plan = replanner_.plan(next, shunned, game_.loaded().rules.mana - 1);
      if (!plan) return {};
      plan->insert(plan->begin(), first);
      const std::optional<std::size_t> fatal = fatal_step(*plan);
      if (!fatal) return std::move(*plan);
      if (*fatal == 0) return {};
      for (const world::Assignment& effect : facts_.asserted((*plan)[*fatal])) {
        if (effect.content) shunned.push_back(effect.atom);
      }
    }
    return {};
  }

  // The index of the step that leads the plan into the scheme, or nothing if it is safe.
  std::optional<std::size_t> fatal_step(const ActionList& plan) {
    if (is_poised_ && repeats(rest_, plan)) return plan.size() > 1 ? 1 : 0;
    world::Situation now = start_;
    for (std::size_t index = 0; index < plan.size(); ++index) {
      now.apply(plan[index]);
      if (index + 1 < plan.size() ? is_exposed(now) : now.holds(stakes_)) return index;
    }
    search::Budget part = budget_.share(kNodesForACheck);
    const std::optional<std::uint32_t> struck = steps_until_struck(input_, scheme_.cast, plan, part);
    budget_.charge(part);
    if (struck) return std::max(*struck, 1U) - 1;
    return part.ended() ? std::optional<std::size_t>(0) : std::nullopt;
  }

  const TurnTransaction& game_;
  const story::Scheme& scheme_;
  const story::Step& last_;
  const world::Situation& start_;
  world::Situation facts_;
  pddl::Formula stakes_;
  DirectorInput input_;
  std::span<const world::Action> rest_;
  bool is_poised_;  // whether the rewind leaves the blow about to fall
  pddl::Formula aim_;
  Replanner replanner_;
  search::Budget& budget_;
  int plans_made_ = 0;
};

}  // namespace

story::StorySettings settings_for_cast(story::StorySettings settings, std::span<const world::ObjectId> cast) {
  settings.casting.only.emplace(cast.begin(), cast.end());
  settings.direction.ambient = false;
  return settings;
}

std::optional<std::uint32_t> steps_until_struck(const DirectorInput& input, std::span<const world::ObjectId> cast,
                                                std::span<const world::Action> plan, search::Budget& budget) {
  story::StorySettings settings = settings_for_cast(input.settings, cast);
  settings.takes_any_story = true;
  settings.seed = 0;  // so that the answer is the same when the plan is committed
  plan = plan.first(steps_that_run(input.situation, plan));  // the rest may count on a system
  const story::ThwartResult result =
      direct(Director::Planner, {input.situation, settings, input.goal, input.script}, plan, budget);
  return result.thwarted ? std::optional(result.rank.plan_executed) : std::nullopt;
}

story::WaysOut find_ways_out(const TurnTransaction& game, const DirectorInput& input,
                             std::span<const world::Action> plan, const story::ThwartResult& told,
                             search::Budget& budget, std::size_t most) {
  const Outcome outcome = outcome_in(game.loaded(), told.story.steps.back().after, game.notes());
  const bool rewinds = asks_rewind(game.loaded().rules, outcome);
  if (!rewinds && outcome.status != Status::Playing) return {};
  return WayOutSearch(game, input, plan, told, rewinds, budget).run(most);
}

}  // namespace agley::play
