#include "planner/story/windows.hpp"

#include <algorithm>

#include "planner/story/causality.hpp"

namespace agley::story {
namespace {

constexpr std::size_t kStride = kWindowSteps / 2;
constexpr double kLeadUp = 0.75 * kWindowSteps;  // how many of a window's steps come before the blow, if it can choose

// Where each window opens, in the order to try them.
std::vector<std::size_t> window_starts(std::size_t steps, double aim) {
  const std::size_t last = steps - std::min<std::size_t>(steps, kWindowSteps);
  const auto first = static_cast<std::size_t>(std::clamp(aim - kLeadUp, 0.0, static_cast<double>(last)));
  std::vector<std::size_t> starts{first};
  for (std::size_t earlier = first, later = first; earlier > 0 || later < last;) {
    if (later < last) starts.push_back(later = std::min(later + kStride, last));
    if (earlier > 0) starts.push_back(earlier -= std::min(earlier, kStride));
  }
  return starts;
}

// The window's story with the player's steps round it, up to the one that `end` counts.
ThwartResult within_plan(ThwartResult window, std::span<const world::Action> plan, std::size_t start, std::size_t end) {
  Story story{.intended = std::move(window.story.intended)};
  const auto add_players = [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) story.steps.push_back({.action = plan[from], .by_player = true});
  };
  add_players(0, start);
  for (Step& step : window.story.steps) story.steps.emplace_back(std::move(step)).depends_on.clear();
  add_players(start + window.rank.plan_executed, end);
  for (IntendedWorld& world : story.intended) world.after += static_cast<std::uint32_t>(start);
  window.rank.plan_executed = static_cast<std::uint32_t>(end);
  window.rank.length = static_cast<std::uint32_t>(story.steps.size());
  return {window.thwarted, false, std::move(story), window.rank};
}

bool runs_unopposed(world::Situation now, const Story& story, const pddl::Formula& goal) {
  return std::ranges::all_of(story.steps, [&](const Step& step) {
    if (!now.can_run(step.action)) return false;
    now.apply(step.action);
    return !now.holds(goal);
  });
}

}  // namespace

ThwartResult thwart_by_windows(const world::Situation& situation, const StorySettings& settings,
                               std::span<const world::Action> plan, const pddl::Formula& goal, search::Budget& budget) {
  // The plan may be the player's undoing with nobody's help.
  std::vector<world::Situation> after{situation};
  while (after.size() <= plan.size() && !after.back().holds(goal))
    after.push_back(after.back().after(plan[after.size() - 1]));
  const std::size_t steps = after.size() - 1;
  ThwartResult best = within_plan({.thwarted = after.back().holds(goal)}, plan, 0, steps);

  const double aim = settings.direction.plan_share * static_cast<double>(plan.size());
  const std::vector<std::size_t> starts = window_starts(steps, aim);
  StorySettings own = settings;
  for (std::size_t tried = 0; tried < starts.size() && budget.in_time(); ++tried) {
    const std::size_t start = starts[tried];
    const auto window = plan.subspan(start, std::min<std::size_t>(steps - start, kWindowSteps));
    own.direction.first = start == 0 ? settings.direction.first : First::Any;
    own.direction.ambient = settings.direction.ambient && start == 0;
    own.direction.plan_share =
        std::clamp((aim - static_cast<double>(start)) / static_cast<double>(window.size()), 0.0, 1.0);
    search::Budget part = budget.share(tried + 1 == starts.size() ? budget.left() : budget.left() / 2);
    ThwartResult found = thwart(after[start], own, window, goal, part);
    budget.charge(part);
    const std::size_t end = found.thwarted ? start + found.rank.plan_executed : steps;
    found = within_plan(std::move(found), plan, start, end);
    const bool is_lively = (own.direction.ambient || has_rescue(found.story)) && !best.thwarted &&
                           !has_rescue(best.story) && runs_unopposed(situation, found.story, goal);
    if (!found.thwarted && !is_lively) continue;
    best = std::move(found);
    if (best.thwarted) break;
  }
  complete_story(situation, &settings, plan, goal, best.story);
  return best;
}

}  // namespace agley::story
