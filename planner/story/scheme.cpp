#include "planner/story/scheme.hpp"

#include <algorithm>
#include <span>

namespace agley::story {
namespace {

// The step that gave the character this goal, as a rumour may. No causal link shows that.
std::optional<std::size_t> source_of(world::Intention goal, std::span<const Step> earlier) {
  for (std::size_t index = earlier.size(); index-- > 0;) {
    if (!earlier[index].before.believed_by(goal.character).is_held(goal)) return index;
  }
  return std::nullopt;
}

// By step. A story that ends at a step of the player's may do so because an earlier one has spoiled their next.
std::vector<bool> causes_of_ending(const Story& story) {
  std::vector<bool> is_cause(story.steps.size(), false);
  is_cause.back() = true;
  for (const Conflict& conflict : story.conflicts) {
    if (conflict.plan_index && story.steps.back().by_player) is_cause[conflict.step] = true;
  }
  for (std::size_t index = story.steps.size(); index-- > 0;) {
    if (!is_cause[index]) continue;
    for (const CausalLink& link : story.links) {
      if (link.to == index) is_cause[link.from] = true;
    }
    for (const world::Intention reason : story.steps[index].reasons) {
      if (const auto source = source_of(reason, std::span(story.steps).first(index))) is_cause[*source] = true;
    }
  }
  return is_cause;
}

void add_agents(const world::Symbols& symbols, const world::Action& action, std::vector<world::ObjectId>& cast) {
  for (const world::ObjectId agent : symbols.agents(action)) {
    if (std::ranges::count(cast, agent) == 0) cast.push_back(agent);
  }
}

// A plan that one of them has a part in may count on others.
void add_those_counted_on(const world::Symbols& symbols, const Story& story, std::vector<world::ObjectId>& cast) {
  const auto is_theirs = [&](const world::Action& action) {
    return std::ranges::any_of(cast, [&](world::ObjectId member) { return symbols.involves(action, member); });
  };
  for (const IntendedWorld& world : story.intended) {
    if (std::ranges::none_of(world.steps, is_theirs)) continue;
    for (const world::Action& action : world.steps) add_agents(symbols, action, cast);
  }
}

}  // namespace

Scheme scheme_of(const Story& story) {
  Scheme scheme;
  const std::vector<bool> is_cause = causes_of_ending(story);
  for (std::uint32_t index = 0; index < story.steps.size(); ++index) {
    const Step& step = story.steps[index];
    if (!is_cause[index] || step.by_player) continue;
    scheme.blow = index;
    if (!step.reasons.empty()) scheme.motive = step.reasons.front();
  }
  if (scheme.motive) scheme.cast.push_back(scheme.motive->character);
  const world::Symbols& symbols = *story.steps.back().after.symbols;
  for (std::uint32_t index = 0; scheme.blow && index <= *scheme.blow; ++index) {
    const Step& step = story.steps[index];
    const bool shares_motive = scheme.motive && std::ranges::count(step.reasons, *scheme.motive) > 0;
    if (step.by_player || (!is_cause[index] && !shares_motive)) continue;
    scheme.steps.push_back(index);
    add_agents(symbols, step.action, scheme.cast);
  }
  add_those_counted_on(symbols, story, scheme.cast);
  return scheme;
}

void mark_foreshadowing(const Scheme& scheme, Story& story) {
  for (const std::uint32_t index : scheme.steps)
    story.steps[index].foreshadows = index != scheme.blow && story.steps[index].witnessed;
}

}  // namespace agley::story
