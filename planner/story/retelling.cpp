#include "planner/story/retelling.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "planner/story/goal_pattern.hpp"

namespace agley::story {

std::vector<IntendedWorld> intended_from(std::uint32_t cut, Story& story) {
  const auto length = static_cast<std::uint32_t>(story.steps.size());
  std::vector<IntendedWorld> worlds = std::move(story.intended);
  const Step& first_cut = story.steps[cut];
  if (first_cut.before.may_be_mistaken()) {
    // Someone who was to act only later never imagined the steps between.
    std::erase_if(worlds, [&](const IntendedWorld& world) {
      const auto is_its = [&](const Step& step) {
        return step.before.symbols->involves(step.action, world.believers.front());
      };
      return world.after > cut && !world.believers.empty() &&
             std::ranges::none_of(std::span(story.steps).first(cut + 1), is_its);
    });
    if (!first_cut.reasons.empty() &&
        std::ranges::none_of(worlds, [&](const IntendedWorld& world) { return world.after > cut; }))
      worlds.push_back({.after = cut + 1, .believers = {first_cut.reasons.front().character}});
  } else if (std::ranges::count(worlds, length, &IntendedWorld::after) == 0) {
    worlds.push_back({.after = length});
  }
  for (IntendedWorld& world : worlds) {
    while (world.after > cut) world.steps.insert(world.steps.begin(), story.steps[--world.after].action);
  }
  return worlds;
}

Rank rank_as_told(const Story& story, const Direction& direction) {
  const world::Symbols& symbols = *story.steps.front().before.symbols;
  const auto counts = [&](world::Intention each) {
    return first_match(direction.avoid, symbols, each) == direction.avoid.size();
  };
  const auto achieves = [](const Step& step, world::Intention each) {
    return !step.before.is_met(each) && step.after.is_met(each);
  };
  std::set<world::Intention> achieved;
  std::set<world::Intention> attempted;
  for (const Step& step : story.steps) {
    if (step.by_player || !step.witnessed) continue;
    attempted.insert(step.reasons.begin(), step.reasons.end());
    for (const world::ObjectId agent : symbols.agents(step.action)) {
      std::ranges::copy_if(step.before.intentions(agent), std::inserter(achieved, achieved.end()),
                           [&](world::Intention each) { return counts(each) && achieves(step, each); });
    }
  }
  std::erase_if(attempted, [&](world::Intention each) {
    return !counts(each) || story.steps.back().after.is_met(each) ||
           std::ranges::any_of(story.steps, [&](const Step& step) { return achieves(step, each); });
  });
  return {static_cast<std::uint32_t>(achieved.size()),
          static_cast<std::uint32_t>(std::ranges::count(story.steps, true, &Step::by_player)),
          static_cast<std::uint32_t>(story.steps.size()), static_cast<std::uint32_t>(attempted.size())};
}

}  // namespace agley::story
