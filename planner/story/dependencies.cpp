#include <algorithm>
#include <boost/dynamic_bitset.hpp>

#include "planner/story/ground_story.hpp"

namespace agley::story {
namespace {

using task::Literal;

// The facts that decide what a step does, whether they were true or false, and those that it sets.
struct Access {
  std::vector<Literal> reads;
  std::vector<Literal> writes;
};

// An update that a bound reduces to nothing would not be nothing in another order.
void add_updated(const task::Task& task, const task::Rule& rule, std::vector<Literal>& writes) {
  for (const task::Effect& effect : rule.effects) {
    for (const task::Update& update : effect.updates) writes.emplace_back(task.fluents[update.fluent].movement, true);
  }
}

Access access_of(const GroundStory& ground, std::size_t index, const Step& step, task::StateView ever_true) {
  const task::Task& task = ground.grounding.task();
  const Footprint& print = ground.prints[index];
  Access access{.writes = {print.cuts.begin(), print.cuts.end()}};
  add_read(task.rules[ground.steps[index]], access.reads);
  add_updated(task, task.rules[ground.steps[index]], access.writes);
  for (const world::Intention reason : step.reasons)
    access.reads.push_back(task.intentions[ground.grounding.find(reason).value()].held);
  for (const Literal asserted : print.asserted) {
    access.writes.push_back(asserted);
    for (const task::Waking& waking : task.woken[asserted.index()]) {
      if (!ever_true.holds(waking.guard)) continue;
      const task::Rule& axiom = task.rules[waking.rule];
      if (!std::ranges::all_of(axiom.condition.literals, [&](Literal literal) { return ever_true.holds(literal); }))
        continue;
      add_read(axiom, access.reads);
      add_updated(task, axiom, access.writes);
      for (const task::Effect& effect : axiom.effects) {
        access.reads.insert(access.reads.end(), effect.literals.begin(), effect.literals.end());
      }
    }
  }
  return access;
}

bool share_a_fact(std::span<const Literal> some, std::span<const Literal> others) {
  return std::ranges::any_of(some,
                             [&](Literal one) { return std::ranges::count(others, one.fact(), &Literal::fact) > 0; });
}

}  // namespace

void add_dependencies(const GroundStory& ground, std::vector<Step>& steps) {
  // Any other order might change who sees what.
  if (ground.grounding.situation().may_be_mistaken()) {
    for (std::uint32_t later = 1; later < steps.size(); ++later) steps[later].depends_on = {later - 1};
    return;
  }
  const task::Task& task = ground.grounding.task();
  const std::span<const task::Word> start = task::StateView(ground.states.front()).words();
  std::vector<task::Word> ever_true(start.begin(), start.end());
  for (const Footprint& print : ground.prints) {
    for (const Literal literal : print.asserted) {
      ever_true[literal.index() / task::kWordBits] |= task::Word{1} << (literal.index() % task::kWordBits);
    }
  }
  std::vector<Access> accesses;
  accesses.reserve(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    accesses.push_back(access_of(ground, index, steps[index], task::StateView(ever_true)));
  }
  const auto must_follow = [&](std::size_t earlier, std::size_t later) {
    const task::Rule& rule = task.rules[ground.steps[earlier]];
    const Access& first = accesses[earlier];
    const Access& second = accesses[later];
    return std::ranges::any_of(task.rules[ground.steps[later]].agents,
                               [&](auto agent) { return rule.involves(agent); }) ||
           share_a_fact(first.writes, second.reads) || share_a_fact(second.writes, first.reads) ||
           share_a_fact(first.writes, second.writes);
  };

  // Only the nearest are listed: a step that one of those waits for goes without saying.
  std::vector<boost::dynamic_bitset<>> waits_for(steps.size(), boost::dynamic_bitset<>(steps.size()));
  for (std::uint32_t later = 0; later < steps.size(); ++later) {
    for (std::uint32_t earlier = later; earlier-- > 0;) {
      if (waits_for[later][earlier] || !must_follow(earlier, later)) continue;
      steps[later].depends_on.push_back(earlier);
      waits_for[later] |= waits_for[earlier];
      waits_for[later].set(earlier);
    }
    std::ranges::reverse(steps[later].depends_on);
  }
}

}  // namespace agley::story
