#include "planner/story/causality.hpp"

#include <boost/dynamic_bitset.hpp>

#include "planner/story/conflicts.hpp"

namespace agley::story {
namespace {

using world::Literal;

void add_links(std::span<const Footprint> prints, std::vector<CausalLink>& links) {
  for (std::uint32_t to = 0; to < prints.size(); ++to) {
    for (const Literal need : prints[to].needs) {
      for (std::uint32_t from = to; from-- > 0;) {
        if (Footprint::has(prints[from].gives, need)) links.push_back({from, to, need});
        if (Footprint::has(prints[from].cuts, need)) break;
      }
    }
  }
}

// Whether showing the later step first, or both at once, would make no sense.
bool must_follow(const world::Task& task, const Step& earlier, const Footprint& first, const Step& later,
                 const Footprint& second) {
  const world::Rule& rule = task.rules[earlier.action];
  const auto interferes = [&](Literal literal) {
    return Footprint::has(first.needs, !literal) || Footprint::has(first.gives, !literal);
  };
  return std::ranges::any_of(task.rules[later.action].agents,
                             [&](world::ObjectId agent) { return rule.involves(agent); }) ||
         std::ranges::any_of(second.needs, [&](Literal need) { return Footprint::has(first.gives, need); }) ||
         std::ranges::any_of(second.gives, interferes) ||
         std::ranges::any_of(later.reasons, [&](world::IntentionId reason) {
           return Footprint::has(first.gives, task.intentions[reason].held);
         });
}

// Lists only the nearest: a step that one of those already waits for goes without saying.
void add_dependencies(const world::Task& task, std::span<const Footprint> prints, std::vector<Step>& steps) {
  std::vector<boost::dynamic_bitset<>> waits_for(steps.size(), boost::dynamic_bitset<>(steps.size()));
  for (std::uint32_t later = 0; later < steps.size(); ++later) {
    for (std::uint32_t earlier = later; earlier-- > 0;) {
      if (waits_for[later][earlier] ||
          !must_follow(task, steps[earlier], prints[earlier], steps[later], prints[later])) {
        continue;
      }
      steps[later].depends_on.push_back(earlier);
      waits_for[later] |= waits_for[earlier];
    }
    for (const std::uint32_t earlier : steps[later].depends_on) waits_for[later].set(earlier);
    std::ranges::reverse(steps[later].depends_on);
  }
}

}  // namespace

void trace_causes(const world::Situation& situation, std::span<const world::ActionId> plan, world::ObjectId player,
                  Story& story) {
  const world::Task& task = situation.grounding->task();
  world::Stepper stepper(task);
  world::Trace trace;
  std::vector<Footprint> prints;
  prints.reserve(story.steps.size());
  const world::State* state = &situation.state;
  for (Step& step : story.steps) {
    step.before = step.after = *state;
    stepper.apply(task.rules[step.action], step.after, &trace);
    prints.emplace_back(trace);
    state = &step.after;
  }
  add_links(prints, story.links);
  add_dependencies(task, prints, story.steps);
  story.conflicts = find_conflicts(situation, plan, player, story, prints);
}

}  // namespace agley::story
