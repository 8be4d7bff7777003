#include "planner/story/causality.hpp"

#include "planner/story/ground_story.hpp"
#include "planner/story/witness.hpp"

namespace agley::story {
namespace {

using task::Literal;

void add_links(const GroundStory& ground, std::vector<CausalLink>& links) {
  const std::vector<Footprint>& prints = ground.prints;
  for (std::uint32_t to = 0; to < prints.size(); ++to) {
    for (const Literal need : prints[to].needs) {
      for (std::uint32_t from = to; from-- > 0;) {
        if (Footprint::has(prints[from].gives, need)) links.push_back({from, to, ground.grounding.text(need)});
        if (Footprint::has(prints[from].cuts, need)) break;
      }
    }
  }
}

std::optional<std::uint32_t> ending_of(const pddl::Formula& goal, const world::Situation& end) {
  for (std::uint32_t branch = 0; goal.kind == pddl::Kind::Or && branch < goal.parts.size(); ++branch) {
    if (end.holds(goal.parts[branch])) return branch;
  }
  return std::nullopt;
}

}  // namespace

void complete_story(const world::Situation& start, const StorySettings* settings, std::span<const world::Action> plan,
                    const pddl::Formula& goal, Story& story) {
  std::vector<world::Action> steps(plan.begin(), plan.end());
  for (const Step& step : story.steps) steps.push_back(step.action);
  for (const IntendedWorld& world : story.intended) steps.insert(steps.end(), world.steps.begin(), world.steps.end());
  complete_story(task::Grounding::of_steps(start, std::move(steps)), settings, plan, goal, story);
}

void complete_story(const task::Grounding& grounding, const StorySettings* settings,
                    std::span<const world::Action> plan, const pddl::Formula& goal, Story& story) {
  GroundStory ground{grounding, {}, {grounding.start()}};
  ground.states.reserve(story.steps.size() + 1);
  ground.prints.reserve(story.steps.size());
  task::Stepper stepper(grounding.task());
  task::Trace trace;
  // A problem of Sabre's is settled and stepped only in its task.
  std::optional<world::Situation> settled;
  if (grounding.situation().description().utilities) settled = grounding.situation_at(grounding.start());
  const world::Situation* now = settled ? &*settled : &grounding.situation();
  for (Step& step : story.steps) {
    const task::State& before = ground.states.back();
    task::State& after = ground.states.emplace_back(before);
    stepper.apply(ground.steps.emplace_back(grounding.find(step.action).value()), after, &trace);
    ground.prints.emplace_back(trace);
    step.before = *now;
    if (settled) {
      step.after = grounding.situation_at(after);
    } else {
      // The task has only some characters' beliefs.
      step.after = now->may_be_mistaken() ? now->after(step.action) : grounding.follow(*now, before, after);
    }
    step.witnessed = settings == nullptr || is_witnessed(*settings, step.action, step.before, step.after);
    now = &step.after;
  }
  add_links(ground, story.links);
  add_dependencies(ground, story.steps);
  story.conflicts =
      find_conflicts(ground, grounding.find_all(plan), settings == nullptr ? world::Party() : settings->party(), story);
  story.ending = ending_of(goal, *now);
}

}  // namespace agley::story
