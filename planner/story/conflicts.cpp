#include <algorithm>

#include "planner/story/ground_story.hpp"

namespace agley::story {
namespace {

using task::ActionId;
using task::Literal;
using world::ObjectId;

class ConflictFinder {
 public:
  ConflictFinder(const GroundStory& ground, const Story& story)
      : ground_(ground), grounding_(ground.grounding), task_(grounding_.task()), story_(story), stepper_(task_) {}

  void examine_plan(std::span<const ActionId> plan, const world::Party& party) {
    const auto executed = static_cast<std::size_t>(std::ranges::count(story_.steps, true, &Step::by_player));
    if (executed == plan.size()) return;
    task::State state = grounding_.start();
    for (const ActionId action : plan.first(executed)) stepper_.apply(action, state);
    for_each_need(state, plan.subspan(executed), [&](std::size_t offset, Literal need) {
      const std::optional<std::uint32_t> culprit = last_to_deny(need, 0);
      if (!culprit) return;
      const std::size_t index = executed + offset;
      const ObjectId player = *std::ranges::find_first_of(task_.rules[plan[index]].agents, party.members);
      add({*culprit, blame(*culprit, player), player, grounding_.action(plan[index]), static_cast<std::uint32_t>(index),
           std::nullopt, grounding_.text(need)});
    });
  }

  void examine_world(std::uint32_t index, const world::Party& party) {
    const IntendedWorld& world = story_.intended[index];
    if (world.after == story_.steps.size() || world.believers.size() > 1) return;
    const std::vector<ActionId> steps = grounding_.find_all(world.steps);
    for_each_need(ground_.states[world.after], steps, [&](std::size_t offset, Literal need) {
      const task::Rule& rule = task_.rules[steps[offset]];
      const std::optional<std::uint32_t> culprit = last_to_deny(need, world.after);
      if (!culprit || party.has_any(rule.agents)) return;
      for (const ObjectId owner : rule.agents) {
        // A character who merely goes another way has thwarted nobody.
        if (task_.rules[ground_.steps[*culprit]].involves(owner) ||
            goes_on(owner, std::span(steps).subspan(offset), world.after))
          continue;
        add({*culprit, blame(*culprit, owner), owner, world.steps[offset], std::nullopt, index, grounding_.text(need)});
      }
    });
  }

  std::vector<Conflict> take() {
    std::ranges::stable_sort(conflicts_, {}, &Conflict::step);
    return std::move(conflicts_);
  }

 private:
  // Visits what each step relies on and no earlier one of these steps provides.
  template <typename Visit>
  void for_each_need(task::State state, std::span<const ActionId> steps, Visit visit) {
    Footprint::Set provided;
    for (std::size_t offset = 0; offset < steps.size(); ++offset) {
      // Nobody thwarted the rest of a plan that rested on a mistake, and no state could follow from it.
      if (task_.beliefs && !holds(task_.rules[steps[offset]].condition, state)) return;
      stepper_.apply(steps[offset], state, &trace_);
      for (const Literal need : trace_[0].needs) {
        if (!Footprint::has(provided, need)) visit(offset, need);
      }
      for (std::size_t event = 0; event < trace_.size(); ++event) {
        provided.insert(provided.end(), trace_[event].gives.begin(), trace_[event].gives.end());
      }
    }
  }

  // The step from `first` on that left the literal false for good.
  std::optional<std::uint32_t> last_to_deny(Literal literal, std::uint32_t first) const {
    for (auto index = static_cast<std::uint32_t>(ground_.prints.size()); index-- > first;) {
      if (Footprint::has(ground_.prints[index].gives, literal)) break;
      const bool mattered = task_.is_movement(literal.fact()) || ground_.states[index].holds(literal);
      if (mattered && Footprint::has(ground_.prints[index].gives, !literal)) return index;
    }
    return std::nullopt;
  }

  // Whether the story has one of the owner's steps among those intended, from `after` on.
  bool goes_on(ObjectId owner, std::span<const ActionId> intended, std::uint32_t after) const {
    return std::ranges::any_of(intended, [&](ActionId action) {
      return task_.rules[action].involves(owner) &&
             std::ranges::count(std::span(ground_.steps).subspan(after), action) > 0;
    });
  }

  std::optional<ObjectId> blame(std::uint32_t step, ObjectId victim) const {
    const world::Agents& agents = task_.rules[ground_.steps[step]].agents;
    if (agents.empty()) return std::nullopt;
    return agents.front() == victim ? agents.back() : agents.front();
  }

  // One step thwarts one character once, at the first step that it blocks.
  void add(const Conflict& conflict) {
    const auto same = [&](const Conflict& other) {
      return other.step == conflict.step && other.thwarted == conflict.thwarted;
    };
    if (std::ranges::none_of(conflicts_, same)) conflicts_.push_back(conflict);
  }

  const GroundStory& ground_;
  const task::Grounding& grounding_;
  const task::Task& task_;
  const Story& story_;
  task::Stepper stepper_;
  task::Trace trace_;
  std::vector<Conflict> conflicts_;
};

}  // namespace

std::vector<Conflict> find_conflicts(const GroundStory& ground, std::span<const ActionId> plan,
                                     const world::Party& party, const Story& story) {
  ConflictFinder finder(ground, story);
  finder.examine_plan(plan, party);
  for (std::uint32_t index = 0; index < story.intended.size(); ++index) {
    finder.examine_world(index, plan.empty() ? world::Party() : party);
  }
  return finder.take();
}

}  // namespace agley::story
